"""The opening rules. Each is a script that yields its steps, and is sent the move made at each."""

from collections.abc import Callable, Generator, Sequence
from enum import StrEnum
from typing import Literal, NamedTuple

from msgspec import Struct

from game.core.colour import Colour
from game.core.errors import Refusal
from game.core.grid import Cell, Grid
from game.rules.in_a_row.symmetry import twins

OpeningName = Literal["free", "balanced", "swap2", "soosyrv-8", "taraguchi-10"]

TOURNAMENT_SIDE = 15
COLOURS = {"black": Colour.BLACK, "white": Colour.WHITE}
"""The moves that take a colour."""
ADD = "add"
"""In Swap2: put down two more stones, and leave the choice to the other player."""
OFFERS = {f"offer {count}": count for count in range(1, 11)}
"""The moves that say how many fifth moves Black is to offer."""


class Task(StrEnum):
    PLACE = "place"
    """Put down the next stone, whichever colour it has."""
    CHOOSE = "choose"
    """Take a colour, or a third way if the rule has one."""
    COUNT = "count"
    OFFER = "offer"
    PICK = "pick"
    """Keep one of the offered moves."""


class Step(Struct, frozen=True):
    task: Task
    by: Colour
    """Whoever has this colour now is to act."""
    choices: tuple[str, ...] = ()
    """The legal moves, if they are words."""
    zone: int = 0
    """The side of the central square that the stone must go in; 0 for anywhere."""
    number: int = 1
    total: int = 1
    """With `number`: which of a player's stones or offers in a row this is."""


class Opening(Struct, frozen=True):
    """How far a game's opening has come."""

    stones: int = 0
    """How many it has put on the board."""
    moves: tuple[str, ...] = ()
    step: Step | None = None
    """None once it is over."""
    offers: tuple[Cell, ...] = ()
    """The fifth moves that wait for White's pick."""

    def objection(self, grid: Grid, stones: Sequence[Cell], cell: Cell) -> Refusal | None:
        """Why the present step cannot be made on an empty point."""
        if (step := self.step) is None:
            return None
        if step.choices:
            return Refusal("choice_due", ", ".join(step.choices))
        distance = max(abs(cell[0] - grid.width // 2), abs(cell[1] - grid.height // 2))
        if step.zone and distance > step.zone // 2:
            return Refusal("outside_zone", f"{step.zone}×{step.zone}")
        if step.task is Task.PICK and cell not in self.offers:
            return Refusal("not_an_offer", grid.name(cell))
        if step.task is Task.OFFER:
            for twin in twins(stones, cell):
                if twin in self.offers:
                    return Refusal("offered_already" if twin == cell else "symmetrical", grid.name(twin))
        return None


Script = Generator[Step, str, None]


def _choose(by: Colour, *more: str) -> Step:
    return Step(Task.CHOOSE, by, (*COLOURS, *more))


def _place(by: Colour, *zones: int) -> Script:
    for number, zone in enumerate(zones, 1):
        yield Step(Task.PLACE, by, zone=zone, number=number, total=len(zones))


def _fifth_moves(count: int) -> Script:
    if count == 1:  # White has nothing to pick from.
        yield from _place(Colour.BLACK, 0)
        return
    for number in range(1, count + 1):
        yield Step(Task.OFFER, Colour.BLACK, number=number, total=count)
    yield Step(Task.PICK, Colour.WHITE)


def _no_steps() -> Script:
    yield from _place(Colour.BLACK)


def _swap2() -> Script:
    yield from _place(Colour.BLACK, 0, 0, 0)
    if (yield _choose(Colour.WHITE, ADD)) == ADD:
        yield from _place(Colour.WHITE, 0, 0)
        yield _choose(Colour.BLACK)


def _soosyrv_8() -> Script:
    yield from _place(Colour.BLACK, 1, 3, 5)
    yield _choose(Colour.WHITE)
    yield from _place(Colour.WHITE, 0)
    count = yield Step(Task.COUNT, Colour.WHITE, tuple(OFFERS)[:8])
    yield _choose(Colour.BLACK)
    yield from _fifth_moves(OFFERS[count])


def _taraguchi_10() -> Script:
    for colour, zone in ((Colour.BLACK, 1), (Colour.WHITE, 3), (Colour.BLACK, 5)):
        yield from _place(colour, zone)
        yield _choose(colour.other)
    yield from _place(Colour.WHITE, 7)
    if (choice := (yield _choose(Colour.BLACK, "offer 10"))) in OFFERS:
        yield from _fifth_moves(OFFERS[choice])
    else:
        yield from _place(Colour.BLACK, 9)
        yield _choose(Colour.WHITE)


class OpeningRule(NamedTuple):
    script: Callable[[], Script] = _no_steps
    any_board: bool = False
    """Otherwise it is played on the tournament board."""
    renju_only: bool = False
    deals: bool = False
    """Whether the game begins with stones from the table of even openings."""

    @property
    def swaps(self) -> bool:
        return self.step_after(()) is not None

    def step_after(self, moves: Sequence[str]) -> Step | None:
        script = self.script()
        try:
            step = next(script)
            for move in moves:
                step = script.send(move)
        except StopIteration:
            return None
        return step


OPENINGS: dict[OpeningName, OpeningRule] = {
    "free": OpeningRule(any_board=True),
    "balanced": OpeningRule(deals=True),
    "swap2": OpeningRule(_swap2, any_board=True),
    "soosyrv-8": OpeningRule(_soosyrv_8, renju_only=True),
    "taraguchi-10": OpeningRule(_taraguchi_10, renju_only=True),
}
