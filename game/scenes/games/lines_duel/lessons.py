"""The rules of Lines Duel, in pictures."""

from pygame import FRect

from game.rules.lines.pieces import STONE
from game.scenes.games.lines import art
from game.scenes.games.lines.lessons import picture
from game.scenes.shell.kind import Lesson
from game.ui import theme
from game.ui.context import Ui
from game.ui.i18n import _
from game.ui.layout import Stack, around, inset
from game.ui.motion import between


def draw_example(ui: Ui, rect: FRect) -> None:
    """A line on one board, and its stones on their way to the other."""
    side = rect.width * 0.6
    far = art.draw_diagram(
        ui, FRect(rect.right - side, rect.top, side, side), ("....4", "...#.", "...3.", "...#5", "..12.")
    )
    near = FRect(rect.left, rect.bottom - side, side, side)
    picture("4.... ..... 11111 ..... .3..2", "..... ..... ooooo")(ui, near)
    art.draw_warning(ui, far, (2, 0))
    for share in (0.45, 0.75):
        x, y = between(near.center, far.centre((2, 0)), share)
        art.draw_ball(
            ui, (x - side * 1.6 * share * (1 - share), y - side * 0.2 * share), far.cell * art.BALL, STONE
        )


def _draw_fall(ui: Ui, rect: FRect) -> None:
    place = art.draw_diagram(ui, rect, ("....4", ".....", ".#...", "22222", "....."))
    art.draw_selection(ui, place, (1, 2), theme.ACCENT)
    art.draw_ball(ui, place.centre((1, 2)), place.cell * art.BALL, STONE)
    for cell in ((0, 0), (3, 1)):
        art.draw_warning(ui, place, cell)


def _draw_fuse(ui: Ui, rect: FRect) -> None:
    fuse = inset(Stack(rect).bottom(8), rect.width * 0.08, 0)
    board = Stack(rect).top(rect.height - 16)
    place = art.draw_diagram(
        ui, around(board.center, board.height), ("1...3", "..4..", ".2...", "...5.", "3....")
    )
    for cell, colour in (((1, 0), 5), ((4, 2), 1), ((2, 4), 2)):
        art.draw_ball(ui, place.centre(cell), place.cell * art.PREVIEW, colour)
    ui.box(fuse, theme.CONTROL, 4)
    ui.box(around(fuse.center, fuse.width / 4, fuse.height), theme.BAD, 4)


def lessons() -> list[Lesson]:
    return [
        Lesson(
            _("Send stones"),
            _("Both play at once. A line of five sends a stone; longer lines and combos send more."),
            draw_example,
        ),
        Lesson(
            _("Break stones"),
            _("They fall on the marked cells with your next balls. A line beside a stone breaks it."),
            _draw_fall,
        ),
        Lesson(_("Keep moving!"), _("When the bar runs out, new balls come without a move."), _draw_fuse),
        Lesson(
            _("Five minutes"),
            _("A full board loses at once. When the time is up, the higher score wins."),
            picture("14#23 2#451 #3421 51#32 3425#"),
        ),
    ]
