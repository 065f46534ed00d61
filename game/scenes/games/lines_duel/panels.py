"""What stands around the two boards: the players, the stones in their queues, and the time."""

import math
from typing import Any, NamedTuple

from pygame import FRect

from game.rules.lines.pieces import STONE
from game.rules.lines_duel import LINES_DUEL
from game.rules.lines_duel.duel import PATIENCE
from game.scenes.games.lines import art
from game.scenes.games.lines.effects import draw_outlined
from game.scenes.play.game_scene import GameScene
from game.scenes.wording import time_text
from game.table.table import Clocks
from game.ui import theme
from game.ui.context import Ui
from game.ui.i18n import _, number
from game.ui.layout import Stack, around, inset
from game.ui.speech import draw_speech, speech_fits

LIMIT = LINES_DUEL.time_limit
_LAST_SECONDS, _LAST_PATIENCE = 30, 3
_MIDDLE, _RESULT = 124, 350
_MOST_IN_QUEUE = 8


class Half(NamedTuple):
    player: FRect
    queue: FRect
    board: FRect
    fuse: FRect


def lay_out(area: FRect, for_result: bool) -> tuple[Half, FRect, Half]:
    """The middle widens for the result, which so covers neither board."""
    is_low = area.height < 600
    room, gap = inset(area, 20, 12 if is_low else 20), 14
    head, queue, fuse = (54, 24, 14) if is_low else (88, 36, 18)
    middle = _RESULT if for_result else _MIDDLE
    side = min(room.height - head - queue - fuse, (room.width - middle) / 2 - gap)
    row = Stack(around(room.center, 2 * (side + gap) + middle, side + head + queue + fuse))
    left, right = (
        Half(rows.top(head), rows.top(queue), rows.top(side), inset(rows.bottom(6), 14, 0))
        for rows in (Stack(row.left(side, gap)), Stack(row.right(side, gap)))
    )
    return left, around(room.center, middle, room.height) if for_result else row.rest, right


def draw_player(ui: Ui, rect: FRect, scene: GameScene[Any], seat: int, score: int, leads: bool) -> None:
    ui.card(rect)
    row = Stack(inset(rect, 8 if rect.height < 60 else 12, 6))
    face = row.left(row.rest.height, 10)
    scene.faces.draw(ui, seat, face.center, face.width)
    style = theme.DISPLAY.sized(30 if rect.height < 60 else 42).tinted(theme.ACCENT if leads else theme.TEXT)
    shown = number(round(ui.ease(f"score {seat}", score, 0.4)))
    row.right(6)
    ui.text(shown, row.right(ui.text_width(shown, style) + 1, 8), style, "right")
    if leads:
        ui.sprite("sprites/crown", around(row.right(26, 8).center, 26))
    speech = "" if scene.snapshot.outcome else scene.faces.line(seat)
    if speech and rect.height > 60 and speech_fits(ui, row.rest, speech):
        draw_speech(ui, row.bottom(48, 2), speech)
    ui.text(scene.player_name(seat), row.rest, theme.SUBHEADING)


def draw_queue(ui: Ui, rect: FRect, count: int) -> None:
    """The stones that wait for cells on the board below."""
    size, shown = rect.height - 6, min(count, _MOST_IN_QUEUE)
    row = Stack(around(rect.center, shown * (size + 2), size))
    if shown:
        ui.box(row.rest.inflate(14, 2), theme.WELL, size / 2, theme.BAD, 1.5)
    for _stone in range(shown):
        art.draw_ball(ui, row.left(size + 2).center, size - 3, STONE)
    if count > shown:
        ui.text(f"+{count - shown}", row.left(50).move(12, 0), theme.STRONG.sized(14).tinted(theme.BAD))


def fuse_tenths(clocks: Clocks, seat: int) -> int:
    """In steps, so that the fuse does not ask for every frame."""
    return math.ceil(10 * min(PATIENCE[0], clocks.wait_seconds(seat)))


def draw_fuse(ui: Ui, rect: FRect, clocks: Clocks, seat: int) -> None:
    """How long it is until new balls come without a move."""
    seconds = fuse_tenths(clocks, seat) / 10
    ui.box(rect, theme.CONTROL, 3)
    if seconds:
        left = around(rect.center, max(rect.height, rect.width * seconds / PATIENCE[0]), rect.height)
        ui.box(left, theme.BAD if seconds <= _LAST_PATIENCE else theme.FOCUS, 3)


def draw_time(ui: Ui, card: FRect, column: FRect, clocks: Clocks) -> None:
    """In figures, and as a column that runs down."""
    seconds = min(LIMIT, math.ceil(clocks.seconds(0)))
    colour = theme.QUIET if clocks.paused else theme.BAD if seconds <= _LAST_SECONDS else theme.ACCENT
    ui.card(card)
    style = theme.DISPLAY.sized(30 if card.height < 60 else 40)
    ui.text(time_text(seconds), card, style if colour == theme.ACCENT else style.tinted(colour), "centre")
    track = around(column.center, 14, column.height)
    ui.box(track, theme.CONTROL, 7)
    if seconds:
        ui.box(Stack(track).bottom(max(14, track.height * seconds / LIMIT)), colour, 7)


def lead_in(clocks: Clocks) -> int | None:
    """The figure of the countdown before the start, and 0 for the first second of the game."""
    count = math.ceil(clocks.seconds(0)) - LIMIT
    return count if count >= 0 and not clocks.paused else None


def draw_lead_in(ui: Ui, board: FRect, count: int) -> None:
    style = theme.DISPLAY.sized(board.width * (0.3 if count else 0.16)).tinted(theme.ACCENT)
    place = around(board.center, board.width, style.size * 1.4)
    draw_outlined(ui, str(count) if count else _("Go!"), place, style, 1)
