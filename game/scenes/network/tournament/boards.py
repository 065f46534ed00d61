"""The games of a round, side by side as they are played."""

import math
from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.net.messages import LIVE_BOARDS, Pairing
from game.net.tournament_news import LiveBoard, TournamentNews
from game.rules.catalogue import rules_for
from game.scenes.network.tournament import wording
from game.scenes.shell.kind import GameKind
from game.scenes.wording import shown_name, time_text
from game.ui import theme
from game.ui.context import Ui
from game.ui.i18n import _
from game.ui.layout import Stack, around, columns, inset
from game.ui.regions import Region

_GAP, _EDGE, _LINE = 14, 10, 22
_STYLE = theme.STRONG.sized(15)


def draw_boards(
    ui: Ui, rect: FRect, news: TournamentNews, kind: GameKind, watch: Callable[[int], None] | None
) -> None:
    assert news.tournament is not None
    pairings = [pairing for pairing in news.tournament.pairings[:LIVE_BOARDS] if len(pairing.players) == 2]
    for index, (pairing, tile) in enumerate(zip(pairings, _tiles(rect, len(pairings), kind), strict=True)):
        key = f"board {index}"
        if watch and pairing.room:
            ui.add(Region(key, tile, click=partial(watch, pairing.room)))
        ui.box(tile, theme.mix(theme.CARD, theme.CONTROL, ui.glow(key)), 14, theme.CARD_EDGE, 1.4)
        ui.focus_ring(key, tile, 14)
        _draw_game(ui, inset(tile, _EDGE), pairing, news.boards.get(index), kind)


def _tiles(rect: FRect, count: int, kind: GameKind) -> list[FRect]:
    """In as many columns as make the boards largest."""
    frame = (2 * _EDGE + _GAP, 2 * _EDGE + 2 * _LINE + 6 + _GAP)

    def side(across: int) -> float:
        wide = ((rect.width + _GAP) / across - frame[0]) / kind.boards_across
        return min(wide, (rect.height + _GAP) / math.ceil(count / across) - frame[1])

    if not count:
        return []
    across = max(range(1, count + 1), key=side)
    width, height = side(across) * kind.boards_across + frame[0], side(across) + frame[1]
    width = max(width, min(190, (rect.width + _GAP) / across))  # Room for the names.
    left = rect.centerx - (across * width - _GAP) / 2
    top = rect.centery - (math.ceil(count / across) * height - _GAP) / 2
    corners = ((left + index % across * width, top + index // across * height) for index in range(count))
    return [FRect(corner, (width - _GAP, height - _GAP)) for corner in corners]


def _draw_game(ui: Ui, rect: FRect, pairing: Pairing, board: LiveBoard | None, kind: GameKind) -> None:
    rows = Stack(rect)
    _draw_players(ui, rows.top(2 * _LINE), pairing, board, kind)
    rows.top(6)
    place = around(rows.rest.center, rows.rest.height * kind.boards_across, rows.rest.height)
    if board:
        key = ("live board", kind.name, bytes(board.state.view))
        ui.still(key, place, lambda rect: kind.draw_position(ui, rect, board.view))
    else:
        ui.box(rows.rest, theme.WELL, 10)
        text = (
            _("Waiting…")
            if not pairing.marks
            else _("Not played")
            if "absent" in pairing.marks
            else _("The game is over.")
        )
        ui.text(text, inset(rows.rest, 4), theme.NOTE, "centre")


def _draw_players(ui: Ui, rect: FRect, pairing: Pairing, board: LiveBoard | None, kind: GameKind) -> None:
    """Over one board they stand in two rows; over two, each over their own."""
    rows, limit = Stack(inset(rect, 2, 0)), rules_for(kind.name).time_limit
    upper, lower = rows.top(_LINE), rows.rest
    for seat, name in enumerate(map(shown_name, pairing.players)):
        note, ink = _note(pairing, board, seat, limit)
        if kind.boards_across == 1:
            row = Stack(lower if seat else upper)
            ui.text(note, row.right(ui.text_width(note, _STYLE) + 1, 6), _STYLE.tinted(ink), "right")
            ui.text(name, row.rest, _STYLE)
            continue
        ui.text(name, columns(lower, 2, 8)[seat], _STYLE, "centre")
        if not limit or pairing.marks:
            ui.text(note, columns(upper, 2, 8)[seat], _STYLE.tinted(ink), "centre")
        elif seat == 0:  # A race has one clock.
            ui.text(note, upper, _STYLE.tinted(ink), "centre")


def _note(
    pairing: Pairing, board: LiveBoard | None, seat: int, limit: int | None
) -> tuple[str, theme.Colour]:
    """A seat's result, or until then its clock."""
    if pairing.marks:
        mark = pairing.marks[seat]
        return wording.SIGNS.get(mark, ""), theme.GOOD if mark in ("won", "walkover") else theme.QUIET
    if not (board and board.clocks):
        return "", theme.QUIET
    seconds = math.ceil(min(board.clocks.seconds(seat), limit or math.inf))
    return time_text(seconds), theme.ACCENT if seat in board.state.to_act else theme.QUIET
