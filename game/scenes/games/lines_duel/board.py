"""A board in a duel: stones are announced on it, fall on it, and fly from it."""

from dataclasses import dataclass

from game.core.grid import Cell
from game.rules.lines import Arrived, Cleared
from game.rules.lines.pieces import STONE
from game.rules.lines_duel import SideView, stones_for
from game.scenes.games.lines import art
from game.scenes.games.lines.board import LinesBoard
from game.ui.board import Placement
from game.ui.context import Ui
from game.ui.layout import Point
from game.ui.motion import between, ease_in_out

_FLIGHT_SECONDS, _FLIGHT_GAP = 0.6, 0.09
_FALL = 2.2
"""In cells."""


@dataclass
class _Flight:
    start: Cell
    age: float
    """Below zero while it waits for the stone before it."""


class DuelBoard(LinesBoard):
    def __init__(self, ui: Ui, side: SideView, seat: int, is_own: bool) -> None:
        super().__init__(ui, side.lines, scored=True, key=str(seat))
        self._is_own = is_own
        self._flights: list[_Flight] = []

    @property
    def sending(self) -> int:
        """The stones of the last move that have not yet been seen to reach the rival."""
        return stones_for(self._events) + len(self._flights)

    def follow(self, side: SideView, animate: bool) -> None:
        """A ball that is picked stays so: the player did not make this move."""
        picked, carried = self.selected, self.carried
        self.show(side.lines, animate)
        if picked and side.board[self._grid.offset(picked)]:
            self.selected, self.carried = picked, carried

    def update(self, dt: float, fast: bool = False) -> None:
        if self.busy or self._flights:
            self._ui.redraw()
        super().update(dt, fast)
        for flight in self._flights:
            flight.age += dt
        if any(flight.age >= _FLIGHT_SECONDS for flight in self._flights):
            self._flights = [flight for flight in self._flights if flight.age < _FLIGHT_SECONDS]
            self._ui.audio.play("stone")

    def draw_flights(self, ui: Ui, place: Placement, goal: Point) -> None:
        for flight in () if ui.reduce_motion else self._flights:
            if flight.age >= 0:
                share = ease_in_out(flight.age / _FLIGHT_SECONDS)
                x, y = between(place.centre(flight.start), goal, share)
                art.draw_ball(ui, (x, y - 6 * place.cell * share * (1 - share)), place.cell * art.BALL, STONE)

    def _sound(self, effect: str) -> None:
        """Of the rival's board, only what matters to the player is heard."""
        if self._is_own:
            super()._sound(effect)
        elif effect.startswith(("clear", "combo", "thump")):
            super()._sound("ship-drop" if effect == "thump" else "fire")

    def _finish_event(self) -> None:
        event = self._events[0]
        if isinstance(event, Cleared):
            cells = event.lines[0].cells
            for index in range(stones_for([event])):
                self._flights.append(_Flight(cells[(index + 2) % len(cells)], -index * _FLIGHT_GAP))
        elif isinstance(event, Arrived) and (
            fallen := [ball for ball in event.balls if ball.colour == STONE]
        ):
            self.effects.thump(fallen)
            self._sound("thump")
        super()._finish_event()

    def _draw_play(self, ui: Ui, place: Placement, aimed: Cell | None) -> None:
        for cell, piece in self._previews.items():
            if piece == STONE and not self.balls[self._grid.offset(cell)]:
                art.draw_warning(ui, place, cell)
        super()._draw_play(ui, place, aimed)

    def _draw_arrival(self, ui: Ui, place: Placement, cell: Cell, piece: int) -> None:
        if piece != STONE or ui.reduce_motion:
            super()._draw_arrival(ui, place, cell, piece)
        else:
            above = (cell[0], cell[1] - _FALL * (1 - self._share**2))
            art.draw_ball(ui, place.centre(above), place.cell * art.BALL, STONE, min(1, 3 * self._share))
