"""From the player's keys and clicks to an agent's commands, at the pace that the host allows."""

from collections import deque
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from game.core.grid import Cell
from game.rules.lines_together import Agent, TogetherView
from game.rules.lines_together.commands import REACH
from game.rules.lines_together.lattice import (
    PLACES,
    STEPS,
    beside,
    is_corridor,
    place_beside,
    route,
    sides,
    step_aside,
)
from game.table.team import TeamTable
from game.table.team_host import STEPS_A_SECOND

_REPEAT_AFTER = 0.19
"""Longer than a tap, so that a tap is one step."""
_MOST_UNCONFIRMED = 8
_MOST_TAPS = 24


class Errand(NamedTuple):
    cells: Sequence[Cell]
    """It walks to the nearest."""
    place: Cell | None = None
    """And then reaches into this."""
    for_ball: bool = False
    walked: bool = False


class Pilot:
    def __init__(self, table: TeamTable, blocked: Callable[[str, str | None], None]) -> None:
        """`blocked` hears why an order is not given, and its direction if it had one."""
        self._table, self._blocked = table, blocked
        self.errands: deque[Errand] = deque()
        self._taps: deque[tuple[str, bool]] = deque(maxlen=_MOST_TAPS)
        self._held: list[str] = []
        self._held_for = self._rest = 0.0

    def cell(self, agent: Agent) -> Cell:
        """Where the agent will be once the host has heard all that it was told."""
        cell = agent.cell
        for command in self._table.pending if agent.walks else ():
            if command in STEPS and is_corridor(near := beside(cell, command)):
                cell = near
        return cell

    def tap(self, step: str, reach: bool) -> None:
        self.errands.clear()
        turning = bool(self._held) and not reach and self._held_for >= _REPEAT_AFTER
        if not reach:
            self._held_for *= turning
            self._held = [*(held for held in self._held if held != step), step]
        if not turning:
            self._taps.append((step, reach))

    def walk_to(self, cell: Cell) -> None:
        self.stop()
        self.errands.append(Errand((cell,)))

    def visit(self, place: Cell) -> None:
        """A ball and then a place, as in Color Lines, are visited in turn."""
        for_ball = bool(self._table.memory.colour(place))
        first = [errand for errand in list(self.errands)[:1] if errand.for_ball and not for_ball]
        self.stop()
        self.errands.extend([*first, Errand(sides(place), place, for_ball)])

    def stop(self) -> None:
        self.errands.clear()
        self._taps.clear()

    def pass_time(self, dt: float, held: Collection[str]) -> None:
        self._held = [step for step in self._held if step in held]
        self._held_for = self._held_for + dt if self._held else 0
        self._rest = self._rest - dt if self._rest > 0 else 0

    def drive(self, view: TogetherView, agent: Agent) -> None:
        """Give the commands that are due."""
        if not agent.walks:
            self.stop()
            return
        while len(self._table.pending) < _MOST_UNCONFIRMED and self._give_next(view, self.cell(agent)):
            pass

    def _give_next(self, view: TogetherView, cell: Cell) -> bool:
        if self._taps:
            return self._obey_tap(cell)
        if self.errands:
            return self._run_errand(view, cell)
        ways = [step for step in self._held if is_corridor(beside(cell, step))]
        return bool(ways) and self._held_for >= _REPEAT_AFTER and self._step(ways[-1])

    def _obey_tap(self, cell: Cell) -> bool:
        step, reach = self._taps[0]
        if reach and (place := place_beside(cell, step)):
            self._reach(place)
        elif reach or not is_corridor(beside(cell, step)):
            self._blocked("no_place" if reach else "no_way", step)
        elif not self._step(step):
            return False
        self._taps.popleft()
        return True

    def _run_errand(self, view: TogetherView, cell: Cell) -> bool:
        errand = self.errands[0]
        if any(command.startswith(REACH) for command in self._table.pending):
            return False  # It may be about to light a path.
        if cell in errand.cells:
            waits = errand.walked and not (errand.for_ball and view.options.ball_each)
            if errand.place and waits and view.roll:
                return False  # Having come all this way, it waits for the ball to land.
            self.errands.popleft()
            if errand.place and errand.for_ball and not self._table.memory.colour(errand.place):
                self.stop()  # The reach that was meant to pick a ball would now call one.
                self._blocked("ball_gone", None)
            elif errand.place:
                self._reach(errand.place)
                if errand.for_ball and not self.errands and (step := step_aside(cell)):
                    self.errands.append(Errand((beside(cell, step),)))  # Off the way that the ball may take.
            return True
        if self._rest > 0:
            return False
        step = route(cell, errand.cells)[0]
        if view.roll and beside(cell, step) in view.roll.lit:
            return False
        self.errands[0] = errand._replace(walked=True)
        return self._step(step)

    def _reach(self, place: Cell) -> None:
        self._table.submit(f"{REACH} {PLACES.name(place)}")

    def _step(self, step: str) -> bool:
        if self._rest > 0:
            return False
        self._rest += 1 / STEPS_A_SECOND
        self._table.submit(step)
        return True
