"""A board that is only looked at, in a replay or a review: its stone numbers and its forbidden points."""

from pygame import FRect

from game.core.grid import Cell
from game.rules.in_a_row import VARIANTS, RowOptions, RowView
from game.scenes.games.in_a_row.board import Diagram
from game.scenes.games.in_a_row.fouls import next_foul
from game.scenes.library.transport import Transport
from game.scenes.shell.shell import Shell
from game.ui import theme, widgets
from game.ui.board import Placement
from game.ui.context import Ui
from game.ui.i18n import _
from game.ui.keys import Key
from game.ui.layout import around
from game.ui.regions import Press, Region


class Onlooker:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._pointed: Cell | None = None

    def keys(self, options: RowOptions) -> list[tuple[str, str]]:
        fouls = [("F", _("Why a point is forbidden"))] if VARIANTS[options.rule].fouls else []
        return [("N", _("Number the moves")), *fouls]

    def key(self, key: Key, view: RowView) -> bool:
        if key.chord == "n":
            self._toggle_numbers()
        elif key.chord == "f":
            self._pointed = next_foul(view, self._pointed)
            self._shell.ui.regions.by_keyboard = True  # Or the pointer would speak for another point.
        return key.chord in ("n", "f")

    def marked(self, diagram: Diagram) -> Diagram:
        return diagram._replace(numbered=self._shell.settings.replay_numbers, pointed=self._pointed)

    def take_input(self, ui: Ui, rect: FRect, place: Placement, transport: Transport) -> None:
        def press(press: Press) -> None:
            self._pointed = place.cell_at(press.point)

        ui.add(Region("board", rect, press=press, wheel=transport.turn_wheel, focusable=False))

    def draw_numbers_button(self, ui: Ui, rect: FRect) -> None:
        on = self._shell.settings.replay_numbers
        place = around(rect.center, rect.width, 30)
        if on:
            ui.box(place, theme.SELECTED)
        widgets.button(
            ui, "numbers", place, "", self._toggle_numbers, "bare", "numbers", tip=_("Number the moves")
        )

    def _toggle_numbers(self) -> None:
        self._shell.change(replay_numbers=not self._shell.settings.replay_numbers)
