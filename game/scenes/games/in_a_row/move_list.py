"""The card that lists a game's moves while it is played."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.rules.in_a_row import RowView
from game.scenes.exchange import studying
from game.scenes.games.in_a_row.look import Look
from game.scenes.games.in_a_row.opening.names import classical_name
from game.scenes.shell.shell import Shell
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _
from game.ui.layout import Stack, columns, inset
from game.ui.scroll import scroll_area


def toggle_numbers(shell: Shell) -> None:
    shell.change(move_numbers=not shell.settings.move_numbers)


def _entries(view: RowView) -> list[int | None]:
    """Each move's index, or None for a pass."""
    entries: list[int | None] = list(range(len(view.moves)))
    for count in reversed(view.passes):
        entries.insert(count, None)
    return entries


def draw_moves(
    ui: Ui, card: FRect, shell: Shell, look: Look, view: RowView, shown: int, show: Callable[[int], None]
) -> None:
    """The board has so many of the moves on show. A click on a move calls `show` with its number."""
    ui.card(card)
    rows = Stack(inset(card, 22, min(14, card.height / 12)))
    head = Stack(rows.top(30, 8))
    toggle = head.right(ui.text_width(_("Numbers"), theme.NOTE.sized(14)) + 64)
    widgets.switch(ui, "numbers", toggle, "", shell.settings.move_numbers, lambda on: toggle_numbers(shell))
    ui.text(_("Numbers"), toggle, theme.NOTE.sized(14))
    if studying.can_study(shell):
        studying.draw_study_button(ui, head.right(50).inflate(-16, 0), shell)
    widgets.caption(ui, _("Moves"), inset(head.rest, 4, 0))
    if name := classical_name(view):
        ui.text(name, inset(rows.top(20, 4), 4, 0), theme.NOTE.sized(14))
    if not view.moves:
        ui.text(_("No moves yet"), rows.rest, theme.NOTE.tinted(theme.DISABLED), "centre")
    with scroll_area(ui, "moves", inset(rows.rest, 0, 4), follow_end=shown == len(view.moves)) as lines:
        entries = _entries(view)
        for first in range(0, len(entries), 2):
            line = Stack(lines.top(32))
            if not line.rest.colliderect(ui.visible):
                continue
            pair = entries[first : first + 2]
            number = next((str(index + 1) for index in pair if index is not None), "")
            ui.text(number, line.left(30, 6), theme.NOTE, "right")
            for index, rect in zip(pair, columns(line.rest, 2, 6), strict=False):
                if index is None:
                    ui.text(_("Pass"), inset(rect, 10, 0), theme.NOTE)
                    continue
                widgets.list_row(ui, f"move {index + 1}", rect, partial(show, index + 1), index + 1 == shown)
                ui.regions.all[-1].focusable = False  # Page Up and Page Down step through the moves.
                cells = Stack(inset(rect, 10, 0))
                look.draw_badge(ui, cells.left(16, 10).center, 15, view.colour_of_move(index))
                style = theme.BODY.sized(17).tinted(theme.TEXT if index < shown else theme.DISABLED)
                ui.text(view.options.grid.name(view.moves[index]), cells.rest, style)
