"""Tic-tac-toe in the arcade: its card, its set-up and its rules in pictures."""

from types import MappingProxyType

from pygame import FRect

from game.core.colour import Colour
from game.rules.in_a_row import LARGEST_SIDE, TIC_TAC_TOE
from game.scenes.games.in_a_row.board import draw_sketch
from game.scenes.games.in_a_row.kind import RowChoices, RowKind, RowSetup
from game.scenes.games.in_a_row.paper import Paper
from game.scenes.games.in_a_row.scene import LENGTH_NAMES
from game.scenes.play.opponent import Level
from game.scenes.shell.kind import Lesson
from game.ui.context import Ui
from game.ui.form import Form
from game.ui.i18n import N_, _

_SHEETS = {"big": (19, 19, 5), "classic": (3, 3, 3)}
_SIDES = range(3, LARGEST_SIDE + 1)
_LEVELS = {
    "easy": Level(N_("Beginner"), N_("Overlooks a lot. A child can win.")),
    "scanner": Level(N_("Scanner"), N_("Blocks your longest lines, but never looks ahead.")),
    "strong": Level(N_("Expert"), N_("Looks a few moves ahead.")),
    "master": Level(N_("Master"), N_("Full strength. Never loses on 3×3.")),
}


class TicTacToeSetup(RowSetup):
    def draw_options(self, form: Form) -> None:
        choices = self.choices
        shape = (choices.width, choices.height, choices.length)
        sheet = next((name for name in _SHEETS if _SHEETS[name] == shape and not choices.custom), "custom")
        names = {"big": _("Big sheet"), "classic": _("Classic"), "custom": _("Custom")}
        form.choice("sheet", _("Sheet"), names, sheet, self._choose_sheet)
        form.note(f"{choices.width}×{choices.height} · {_(LENGTH_NAMES[choices.length])}")

    def draw_more(self, form: Form) -> None:
        choices = self.choices
        form.slider("width", _("Width"), str(choices.width), choices.width, _SIDES, self.setter("width"))
        form.slider("height", _("Height"), str(choices.height), choices.height, _SIDES, self.setter("height"))
        lengths = {length: str(length) for length in LENGTH_NAMES}
        form.choice("length", _("In a row to win"), lengths, choices.length, self.setter("length"))
        self.draw_turns(form)

    def _choose_sheet(self, sheet: str) -> None:
        if sheet in _SHEETS:
            width, height, length = _SHEETS[sheet]
            self.set(width=width, height=height, length=length, custom=False)
        else:
            self.set(custom=True)
            self.showing_more = True


class TicTacToe(RowKind):
    name = TIC_TAC_TOE.game
    look = Paper()
    levels = MappingProxyType(_LEVELS)
    invitation = N_("From 3×3 to a whole sheet")

    @property
    def title(self) -> str:
        return _("Tic-tac-toe")

    def draw_art(self, ui: Ui, rect: FRect) -> None:
        draw_sketch(ui, rect, self.look, ("......", ".X..O.", "..XO..", "..OX..", ".O..X.", "......"))

    def setup(self) -> TicTacToeSetup:
        return TicTacToeSetup(self.shell, self, RowChoices(level="scanner", width=19, height=19))

    def lessons(self) -> list[Lesson]:
        return [
            Lesson(
                _("Big sheet"),
                _("Take turns to mark a free cell. Five across, down or diagonally wins."),
                self._draw_five,
            ),
            Lesson(
                _("Classic"),
                _("On 3×3, three in a row wins. A full sheet without a line is a draw."),
                self._draw_three,
            ),
            Lesson(
                _("Make a fork"),
                _("One threat is easy to block. Make two at once, and only one can be stopped."),
                self._draw_fork,
            ),
        ]

    def _draw_five(self, ui: Ui, rect: FRect) -> None:
        rows = (".......", "..O....", "...XO..", "..OO...", "OXXXXX.", "...O...", ".......")
        draw_sketch(ui, rect, self.look, rows, [(x, 4) for x in range(1, 6)])

    def _draw_three(self, ui: Ui, rect: FRect) -> None:
        draw_sketch(ui, rect, self.look, ("OXX", ".O.", "X.O"), [(0, 0), (1, 1), (2, 2)])

    def _draw_fork(self, ui: Ui, rect: FRect) -> None:
        place = draw_sketch(ui, rect, self.look, ("XO.", ".X.", "X.O"))
        for cell in ((0, 1), (2, 0)):
            self.look.draw_mark(ui, place, cell, Colour.BLACK, opacity=0.25)
