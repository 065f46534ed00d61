"""Tic-tac-toe in the arcade: its card, its set-up and its rules in pictures."""

from functools import partial
from types import MappingProxyType

from pygame import FRect

from game.core.colour import Colour
from game.rules.in_a_row import LARGEST_SIDE, TIC_TAC_TOE
from game.scenes.games.in_a_row.board import draw_sketch
from game.scenes.games.in_a_row.kind import RowChoices, RowKind, RowSetup
from game.scenes.games.in_a_row.names import LENGTH_NAMES
from game.scenes.games.in_a_row.paper import Paper
from game.scenes.play.opponent import Level
from game.scenes.shell.dialogs import Dialog
from game.scenes.shell.kind import Lesson, Mode
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.form import Form
from game.ui.i18n import N_, _
from game.ui.layout import Stack, columns, inset

_SHEETS = {"big": (19, 19, 5), "classic": (3, 3, 3)}
_SHEET_NAMES = {"big": N_("Big sheet"), "classic": N_("Classic"), "custom": N_("Custom")}
_PICTURES = {
    "classic": (("OXX", ".O.", "X.O"), [(0, 0), (1, 1), (2, 2)]),
    "big": (
        (
            "...........",
            "...........",
            "...O....X..",
            "....X.OX...",
            "...OOXX....",
            "....OXO....",
            "..X.XOO....",
            "......X....",
            "...........",
            "...........",
            "...........",
        ),
        [(4, 6), (5, 5), (6, 4), (7, 3), (8, 2)],
    ),
}
"""A won game on each sheet: its rows, and its line."""
_SIDES = range(3, LARGEST_SIDE + 1)
_LEVELS = {
    "easy": Level(N_("Beginner"), N_("Overlooks a lot. A child can win.")),
    "scanner": Level(N_("Scanner"), N_("Blocks your longest lines, but never looks ahead.")),
    "strong": Level(N_("Expert"), N_("Looks a few moves ahead.")),
    "master": Level(N_("Master"), N_("Full strength. Never loses on 3×3.")),
}


class TicTacToeSetup(RowSetup):
    levels = MappingProxyType(_LEVELS)

    def draw_options(self, form: Form) -> None:
        choices = self.choices
        shape = (choices.width, choices.height, choices.length)
        sheet = next((name for name in _SHEETS if _SHEETS[name] == shape and not choices.custom), "custom")
        names = {sheet: _(name) for sheet, name in _SHEET_NAMES.items()}
        form.choice("sheet", _("Sheet"), names, sheet, self.choose_sheet)
        form.note(f"{choices.width}×{choices.height} · {_(LENGTH_NAMES[choices.length])}")

    def draw_more(self, form: Form) -> None:
        choices = self.choices
        form.slider("width", _("Width"), str(choices.width), choices.width, _SIDES, self.setter("width"))
        form.slider("height", _("Height"), str(choices.height), choices.height, _SIDES, self.setter("height"))
        lengths = {length: str(length) for length in LENGTH_NAMES}
        form.choice("length", _("In a row to win"), lengths, choices.length, self.setter("length"))
        self.draw_turns(form)

    def choose_sheet(self, sheet: str) -> None:
        if sheet in _SHEETS:
            width, height, length = _SHEETS[sheet]
            self.set(width=width, height=height, length=length, custom=False)
        else:
            self.set(custom=True)
            self.showing_more = True

    def play_sheet(self, sheet: str) -> None:
        self.choose_sheet(sheet)
        self.play()


class SheetDialog(Dialog):
    """Before the first game: a child expects 3×3, and may not know that there is more."""

    width = 640.0

    def __init__(self, setup: TicTacToeSetup) -> None:
        super().__init__(setup.shell)
        self._setup = setup

    @property
    def title(self) -> str:
        return _("Choose a sheet")

    def draw_body(self, ui: Ui, body: Stack) -> None:
        for sheet, card in zip(_PICTURES, columns(body.top(346), 2, 16), strict=True):
            ui.box(card, theme.CONTROL, 9)
            widgets.list_row(
                ui, f"sheet {sheet}", card, partial(self._play, sheet), default=sheet == "classic"
            )
            rows, (width, height, length) = Stack(inset(card, 14)), _SHEETS[sheet]
            draw_sketch(ui, rows.top(rows.rest.width, 10), self._setup.kind.look, *_PICTURES[sheet])
            ui.text(_(_SHEET_NAMES[sheet]), rows.top(28), theme.SUBHEADING, "centre")
            ui.text(f"{width}×{height} · {_(LENGTH_NAMES[length])}", rows.top(22), theme.NOTE, "centre")

    def _play(self, sheet: str) -> None:
        self.close()
        self._setup.play_sheet(sheet)


class TicTacToe(RowKind):
    name = TIC_TAC_TOE.game
    look = Paper()
    invitation = N_("From 3×3 to a whole sheet")

    @property
    def title(self) -> str:
        return _("Tic-tac-toe")

    def draw_art(self, ui: Ui, rect: FRect) -> None:
        draw_sketch(ui, rect, self.look, ("......", ".X..O.", "..XO..", "..OX..", ".O..X.", "......"))

    def setup(self) -> TicTacToeSetup:
        return TicTacToeSetup(self.shell, self, RowChoices(width=19, height=19))

    def modes(self) -> list[Mode]:
        titles = {"classic": "3×3", "big": _("Big sheet")}
        return [Mode(sheet, title, partial(self._open, sheet)) for sheet, title in titles.items()]

    def _open(self, sheet: str) -> None:
        self.setup().play_sheet(sheet)

    def invite(self) -> None:
        if self.name in self.shell.settings.setups or self.shell.store.library.tally(self.name).played:
            self.play()
        else:
            self.shell.open(SheetDialog(self.setup()))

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
        draw_sketch(ui, rect, self.look, *_PICTURES["classic"])

    def _draw_fork(self, ui: Ui, rect: FRect) -> None:
        place = draw_sketch(ui, rect, self.look, ("XO.", ".X.", "X.O"))
        for cell in ((0, 1), (2, 0)):
            self.look.draw_mark(ui, place, cell, Colour.BLACK, opacity=0.25)
