"""The games of a round, side by side as they are played."""

import math
from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.net.messages import LIVE_BOARDS, Pairing
from game.net.tournament_news import LiveBoard, TournamentNews
from game.scenes.network.tournament import wording
from game.scenes.shell.kind import GameKind
from game.scenes.wording import shown_name, time_text
from game.ui import theme
from game.ui.context import Ui
from game.ui.i18n import _
from game.ui.layout import Stack, around, inset
from game.ui.regions import Region

_GAP, _EDGE, _LINE = 14, 10, 22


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
    for seat, name in enumerate(pairing.players):
        row, style = Stack(inset(rows.top(_LINE), 2, 0)), theme.STRONG.sized(15)
        if pairing.marks:
            ink = theme.GOOD if pairing.marks[seat] in ("won", "walkover") else theme.QUIET
            ui.text(wording.SIGNS.get(pairing.marks[seat], ""), row.right(20), style.tinted(ink), "right")
        elif board and board.clocks:
            clock = time_text(math.ceil(board.clocks.seconds(seat)))
            ink = theme.ACCENT if seat in board.state.to_act else theme.QUIET
            ui.text(clock, row.right(ui.text_width(clock, style) + 1, 6), style.tinted(ink), "right")
        ui.text(shown_name(name), row.rest, style)
    rows.top(6)
    place = around(rows.rest.center, rows.rest.height * kind.boards_across, rows.rest.height)
    if board:
        key = ("live board", kind.name, bytes(board.state.view))
        ui.still(key, place, lambda rect: kind.draw_position(ui, rect, board.view))
    else:
        ui.box(rows.rest, theme.WELL, 10)
        text = _("Waiting…") if not pairing.marks else _("Not played") if "absent" in pairing.marks else ""
        ui.text(text, inset(rows.rest, 4), theme.NOTE, "centre")
