"""The card under the coach's remark: the analysis in progress, and the marked moves."""

from functools import partial
from typing import Protocol

from pygame import FRect

from game.ai.coach.review import Review
from game.core.colour import Colour
from game.scenes.games.in_a_row.look import Look
from game.scenes.games.in_a_row.review import wording
from game.scenes.games.in_a_row.review.card import draw_sign
from game.scenes.games.in_a_row.review.coach import Coach
from game.scenes.library.transport import Transport
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _
from game.ui.layout import Stack, around, inset
from game.ui.motion import clamp
from game.ui.scroll import Scroll, scroll_area

_ROW = 32


class Reviewing(Protocol):
    """What the card needs of its screen."""

    review: Review
    transport: Transport
    coach: Coach
    look: Look
    loser: Colour | None
    analysing: bool

    def go(self, position: int) -> None: ...

    def toggle_analysis(self) -> None: ...


def draw_moments(ui: Ui, rect: FRect, scene: Reviewing) -> None:
    review = scene.review
    ui.card(rect)
    rows = Stack(inset(rect, 18, 14 if rect.height > 4 * _ROW else 8))
    if review.share_done < 1:
        _draw_progress(ui, rows.top(44, 10), scene)
    elif rows.rest.height > 3 * _ROW:
        widgets.caption(ui, _("Key moments"), inset(rows.top(24, 6), 6, 0))
    if review.share_done == 1 and not review.marks:
        ui.text(_("No mistakes were found."), rows.rest, theme.NOTE, "centre")
    if rows.rest.height < _ROW:
        return
    room, scroll = inset(rows.rest, 0, 3), ui.remember("moments", Scroll)
    # Once for each position and length of the list, so that the wheel is free in between.
    ui.remember(
        f"moments {scene.transport.position} {len(review.marks)}", partial(_reveal, scroll, room, scene)
    )
    with scroll_area(ui, "moments", room, scroll) as lines:
        for mark in review.marks.values():
            line, number = lines.top(_ROW), mark.number
            here = number == scene.transport.position
            widgets.list_row(ui, f"moment {number}", line, partial(scene.go, number), selected=here)
            cells = Stack(inset(line, 8, 0))
            draw_sign(ui, cells.right(20, 8).center, 20, wording.TONES[mark.kind])
            ui.text(str(number), cells.left(28, 10), theme.NOTE, "right")
            scene.look.draw_badge(ui, cells.left(16, 8).center, 15, review.mover(mark))
            ui.text(review.options.grid.name(review.moves[number - 1]), cells.left(44))
            ui.text(wording.mark_name(review, mark, scene.loser), cells.rest, theme.NOTE, "right")


def _reveal(scroll: Scroll, room: FRect, scene: Reviewing) -> None:
    numbers = list(scene.review.marks)
    scroll.height = _ROW * len(numbers)
    if scene.transport.position in numbers:
        top = _ROW * numbers.index(scene.transport.position)
        scroll.offset = clamp(scroll.offset, top + _ROW - room.height, top)


def _draw_progress(ui: Ui, rect: FRect, scene: Reviewing) -> None:
    row, working = Stack(rect), scene.analysing
    label = _("Stop") if working else _("Continue")
    button = around(
        row.right(ui.text_width(label, theme.STRONG) + 28, 12).center,
        ui.text_width(label, theme.STRONG) + 28,
        36,
    )
    widgets.button(ui, "analysis", button, label, scene.toggle_analysis)
    status = scene.coach.activity(_("Analysing…")) if working else _("Analysis stopped")
    text = Stack(inset(row.rest, 4, 3))
    ui.text(status, text.top(22, 6), theme.NOTE.sized(14))
    widgets.progress_bar(
        ui, text.top(8), scene.review.share_done, theme.ACCENT if working else theme.DISABLED
    )
