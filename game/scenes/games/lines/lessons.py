"""The rules of each mode of Color Lines, in pictures."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.core.grid import Cell
from game.rules.lines.pieces import SIGNS
from game.scenes.games.lines import art
from game.scenes.games.lines.modes import mode_names
from game.scenes.shell.kind import Lesson
from game.ui import theme
from game.ui.context import Ui
from game.ui.i18n import _
from game.ui.layout import Point, around


def picture(rows: str, lit: str = "", words: str = "", at: Point = (0, 0)) -> Callable[[Ui, FRect], None]:
    """`lit` has the same rows, with o for a cell that vanishes and x for one that is destroyed."""
    return partial(_draw, rows.split(), lit.replace(" ", ""), words, at)


def _draw(rows: Sequence[str], lit: str, words: str, at: Point, ui: Ui, rect: FRect) -> None:
    place = art.draw_diagram(ui, rect, rows)
    for cell, mark, sign in zip(place.grid.cells(), lit, "".join(rows), strict=False):
        if mark != ".":
            art.draw_selection(ui, place, cell, theme.ACCENT if mark == "o" else theme.BAD)
            if SIGNS[sign]:
                art.draw_resting_ball(ui, place.centre(cell), place.cell * art.BALL, SIGNS[sign])
    if words:
        ui.text(words, around(place.centre(at), rect.width / 2), theme.HEADING.tinted(theme.ACCENT), "centre")


def _draw_move(ui: Ui, rect: FRect) -> None:
    place = art.draw_diagram(ui, rect, ("..2..", "..4..", ".67..", ".....", "..5.1"))
    way: list[Cell] = [(0, 1), (0, 2), (0, 3), (1, 3), (2, 3), (3, 3), (3, 2), (3, 1)]
    art.draw_selection(ui, place, way[0])
    art.draw_resting_ball(ui, place.centre(way[0]), place.cell * art.BALL, 3, lift=0.12)
    art.draw_path(ui, place, way)
    art.draw_ball(ui, place.centre(way[-1]), place.cell * art.BALL, 3, 0.45)


def _draw_crowd(ui: Ui, rect: FRect) -> None:
    place = art.draw_diagram(ui, rect, ("14.73", "2.651", "7342.", "5.176", "3625."))
    for cell, colour in (((1, 1), 5), ((4, 2), 1), ((1, 3), 3)):
        art.draw_ball(ui, place.centre(cell), place.cell * art.PREVIEW, colour)


def _classic() -> list[Lesson]:
    return [
        Lesson(
            _("Move a ball"),
            _("Click a ball, then a free cell. It needs a way there through free cells, side to side."),
            _draw_move,
        ),
        Lesson(
            _("Make a line"),
            _(
                "Five or more of a colour vanish, across, down or diagonally. "
                "Five score 10, six 12, seven 18, eight 28, nine 42."
            ),
            picture("....2 ...2. ..2.4 .2... 2..6.", "....o ...o. ..o.. .o... o....", "+10", (0.7, 0.6)),
        ),
        Lesson(
            _("Keep room"),
            _("A move that clears nothing brings three new balls. The game ends when the board is full."),
            _draw_crowd,
        ),
    ]


def _arcade() -> list[Lesson]:
    return [
        Lesson(
            _("Joker"),
            _("It matches any colour, and can serve two lines at once."),
            picture("..3.. ..3.. 11*11 ..3.. ..3..", "..o.. ..o.. ooooo ..o.. ..o.."),
        ),
        Lesson(
            _("Bomb"),
            _("Cleared in a line of its colour, it blows up the eight cells around it, and other bombs."),
            picture("..... .2.#. 44d44 .63.. ....1", "..... .xxx. ooooo .xxx. ....."),
        ),
        Lesson(
            _("Stone"),
            _("It cannot be moved. A line beside it breaks it, and so does a bomb."),
            picture("...#. .#... 22222 ...#. #....", "..... .x... ooooo ...x. ....."),
        ),
        Lesson(
            _("Combos and levels"),
            _("Clear on successive moves to multiply the points. Every five lines bring a harder level."),
            picture("..... ..... 55555 ..... 77777", "..... ..... ooooo ..... ooooo", "×2", (2, 0.5)),
        ),
    ]


def _boards() -> list[Lesson]:
    names = mode_names()
    large = ["." * 13] * 13
    large[1], large[3], large[6] = "..2.......6..", "......4......", "....11111...3"
    large[9], large[11] = ".7.......5...", ".....3.....2."
    return [
        Lesson(
            names["easy"],
            _("A board of 7×7 with five colours. Four in a line are enough."),
            picture(
                ".....2. .3..... ..3...1 ...3... .4..3.. ....... ..5...1",
                "....... .o..... ..o.... ...o... ....o..",
            ),
        ),
        Lesson(
            names["large"],
            _("A board of 13×13. Five new balls come each turn."),
            picture(" ".join(large), "." * (6 * 13 + 4) + "ooooo"),
        ),
        Lesson(
            names["custom"],
            _("Choose the size, the colours and the shape. Each choice has its own top ten."),
            picture("..... .666. ..... 2..1. ..2..", "..... .ooo."),
        ),
    ]


def _shapes() -> list[Lesson]:
    names = mode_names()
    return [
        Lesson(
            names["squares"],
            _("Four of a colour in a square vanish, and lines do not. A larger rectangle scores more."),
            picture("22..4 22... ..... ..111 3.111", "oo... oo... ..... ..ooo ..ooo"),
        ),
        Lesson(
            names["blocks"],
            _("Seven or more of a colour vanish when they touch by their sides, in any shape."),
            picture(".33.1 ..3.. .333. .3..3 4..2.", ".oo.. ..o.. .ooo. .o..."),
        ),
    ]


def _puzzles() -> list[Lesson]:
    return [
        Lesson(
            _("Clear the board"),
            _("No new balls come, and every ball must vanish. The fewest possible moves earn a trophy."),
            picture("..... .2... ..... .2... .22..", "..... .o... .o... .o... .o..."),
        ),
        Lesson(
            _("Leave nobody behind"),
            _("A ball that is left without enough of its colour can never vanish."),
            picture("..... 4444. ..... ...4. .....", "..... oooo. ..... ...x. ....."),
        ),
        Lesson(
            _("Try freely"),
            _("Undo and Start over cost nothing. A hint shows the shortest way, and marks your result."),
            picture("..1.. ..1.. 11.11 ..1.. ....1", "..o.. ..o.. ooooo ..o.. ....."),
        ),
    ]


def lessons() -> list[Lesson]:
    chapters = {"classic": _classic(), "arcade": _arcade(), "easy": _boards(), "squares": _shapes()}
    chapters["puzzles"] = _puzzles()
    return [lesson._replace(chapter=chapter_of(mode)) for mode, part in chapters.items() for lesson in part]


def chapter_of(mode: str) -> str:
    if mode == "puzzles":
        return _("Puzzles")
    if mode in ("squares", "blocks"):
        return _("Shapes")
    return _("Boards") if mode in ("easy", "large", "custom") else mode_names().get(mode, "")
