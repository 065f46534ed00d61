"""Solves a fleet puzzle as a person would: by one deduction at a time, each with a reason that can be told.

A grade is a set of deductions. Easy ones look at one line or one ship; medium ones list the places left for a
ship; hard ones try each place and look one step ahead. Sets of cells are the bits of a number (`Chart`).
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import reduce
from operator import and_, or_
from typing import Literal, NamedTuple

from game.core.grid import Cell
from game.rules.fleet_puzzle import Clues, Grade, Line, Piece
from game.rules.sea_battle.chart import chart_of

Reason = Literal[
    "piece",  # A given end or one-cell ship shows what is beside it.
    "line_met",
    "line_needs_all",
    "corners",
    "middle",  # A given middle piece is blocked one way, so its ship lies the other way.
    "longest",  # A run is as long as the longest ship left.
    "must_grow",  # No ship left is as short as a run, which has one way to grow.
    "only_places",  # A ship has as many places as there are such ships.
    "all_places",  # Every place for a ship covers or touches a cell.
    "run_places",  # Every way to finish a run covers or touches a cell.
    "no_room",  # No ship that is left can cover a cell.
    "starves_line",  # A ship on a cell would leave a line too few cells.
    "tried_places",  # As `all_places`, without the places that fail at the next step.
    "tried_run",
]

_ONWARD: dict[Piece, Cell] = {"top": (0, 1), "bottom": (0, -1), "left": (1, 0), "right": (-1, 0)}


class Step(NamedTuple):
    reason: Reason
    ship: int
    """The cells that must be ship."""
    water: int
    because: int = 0
    """The cells to look at."""
    line: Line | None = None
    length: int = 0
    """Of the ship that it is about."""


class _Place(NamedTuple):
    length: int
    hull: int
    ring: int
    lines: tuple[tuple[int, int], ...]
    """The cells and the count of each line that it meets."""


class Solver:
    def __init__(self, clues: Clues) -> None:
        self.chart = chart = chart_of(clues.size, False)
        self._clues = clues
        self._lines = [(chart.mask(line.cells), line.ships) for line in clues.lines]
        self._middles = [1 << chart.bit(cell) for cell, piece in clues.given if piece == "middle"]
        self.water = chart.mask(cell for cell, piece in clues.given if piece == "water")
        self.ship = chart.mask(cell for cell, _piece in clues.given) & ~self.water
        self._places: list[_Place] | None = None

    @property
    def unknown(self) -> int:
        return self.chart.field & ~(self.ship | self.water)

    def cells(self, mask: int) -> tuple[Cell, ...]:
        stride = self.chart.stride
        return tuple((bit % stride, bit // stride) for bit in range(mask.bit_length()) if mask >> bit & 1)

    def solve(self, grade: Grade) -> bool:
        """Deduce all that this grade can. Returns whether that was everything."""
        while step := self.next_step(grade):
            self.ship |= step.ship
            self.water |= step.water
        return not self.unknown

    def next_step(self, grade: Grade) -> Step | None:
        """The simplest deduction that tells something new. What is known so far must be right."""
        unknown = self.unknown
        for step in self._steps(grade) if unknown else ():
            if (step.ship | step.water) & unknown:
                return step._replace(ship=step.ship & unknown, water=step.water & unknown)
        return None

    def _steps(self, grade: Grade) -> Iterator[Step]:
        yield from self._by_lines()
        yield from self._by_pieces()
        runs, left, whole = self._runs()
        yield from self._by_lengths(runs, left)
        if grade == "easy":
            return
        places = self._open_places(left, whole)
        yield from self._by_places(places, runs, left, "all_places", "run_places")
        yield Step("no_room", 0, ~reduce(or_, (place.hull for place in places), 0))
        if grade == "hard":
            yield from self._by_starving()
            places = [place for place in places if self._survives(place, places, left)]
            yield from self._by_places(places, runs, left, "tried_places", "tried_run")

    def _by_lines(self) -> Iterator[Step]:
        unknown = self.unknown
        for line, (cells, count) in zip(self._clues.lines, self._lines, strict=True):
            if cells & unknown and (cells & self.ship).bit_count() == count:
                yield Step("line_met", 0, cells, cells, line)
            elif cells & unknown and (cells & ~self.water).bit_count() == count:
                yield Step("line_needs_all", cells, 0, cells, line)

    def _by_pieces(self) -> Iterator[Step]:
        chart, stride = self.chart, self.chart.stride
        for (x, y), piece in self._clues.given:
            cell = 1 << chart.bit((x, y))
            if piece not in ("water", "middle"):
                dx, dy = _ONWARD.get(piece, (0, 0))
                onward = 1 << chart.bit((x + dx, y + dy))
                yield Step("piece", onward, (self._sides(cell) | self._corners(cell)) & ~onward, cell)
        for cell in _bits(self.ship) if self._corners(self.ship) & self.unknown else ():
            yield Step("corners", 0, self._corners(cell), cell)
        possible = chart.field & ~self.water
        for cell in self._middles:
            across, down = cell << 1 | cell >> 1, cell << stride | cell >> stride
            for blocked, other in ((across, down), (down, across)):
                if (blocked & possible).bit_count() < 2:
                    yield Step("middle", other, 0, cell)

    def _runs(self) -> tuple[list[int], Counter[int], int]:
        """The unfinished runs of ship cells, the ships not found yet, and the cells of those found."""
        runs, left, whole, rest = [], Counter(self._clues.ships), 0, self.ship
        while rest:
            run = rest & -rest
            while more := self._sides(run) & rest:
                run |= more
            rest &= ~run
            if self._sides(run) & ~self.water:
                runs.append(run)
            else:
                left[run.bit_count()] -= 1
                whole |= run
        return runs, +left, whole

    def _by_lengths(self, runs: list[int], left: Counter[int]) -> Iterator[Step]:
        for run in runs:
            length, ways = run.bit_count(), self._sides(run) & ~self.water
            if length == max(left):
                yield Step("longest", 0, ways, run, length=length)
            elif length not in left and ways.bit_count() == 1:
                yield Step("must_grow", ways, 0, run, length=length)

    def _open_places(self, left: Counter[int], whole: int) -> list[_Place]:
        if self._places is None:
            self._places = list(self._all_places())
        ship, taken = self.ship, self.water | whole
        # Knowledge only grows, so a place that is ruled out stays so.
        self._places = [
            place
            for place in self._places
            if not (place.hull & taken or place.ring & ship)
            and place.length in left
            and all(((ship | place.hull) & cells).bit_count() <= count for cells, count in place.lines)
        ]
        return self._places

    def _all_places(self) -> Iterator[_Place]:
        middles = sum(self._middles)
        for length in set(self._clues.ships):
            for hull, claim, ship in self.chart.spots[length]:
                if not (hull & self.water or (middles and self.chart.mask((ship.bow, ship.stern)) & middles)):
                    yield _Place(
                        length, hull, claim & ~hull, tuple(line for line in self._lines if line[0] & hull)
                    )

    def _by_places(
        self, places: list[_Place], runs: list[int], left: Counter[int], of_ship: Reason, of_run: Reason
    ) -> Iterator[Step]:
        for length in sorted(left, reverse=True):
            own = [place for place in places if place.length == length]
            hulls = reduce(or_, (place.hull for place in own), 0)
            if len(own) == left[length]:
                reason: Reason = "only_places" if of_ship == "all_places" else of_ship
                yield Step(reason, hulls, 0, hulls, length=length)
                yield Step(reason, 0, reduce(or_, (place.ring for place in own)), hulls, length=length)
            for ship, water in _shared(own):
                yield Step(of_ship, ship, water, hulls, length=length)
        for run in runs:
            for ship, water in _shared([place for place in places if place.hull & run]):
                yield Step(of_run, ship, water, run)

    def _by_starving(self) -> Iterator[Step]:
        for cell in _bits(self.unknown):
            water = self._with_met_lines(self.ship | cell, self.water | self._corners(cell))
            if (short := self._short_line(water)) is not None:
                yield Step("starves_line", 0, cell, self._lines[short][0], self._clues.lines[short])

    def _survives(self, place: _Place, places: list[_Place], left: Counter[int]) -> bool:
        """Whether a ship here leaves every line enough cells, and every other ship a place."""
        water = self._with_met_lines(self.ship | place.hull, self.water | place.ring)
        if self._short_line(water) is not None:
            return False
        taken = water | place.hull
        room = Counter(other.length for other in places if not other.hull & taken)
        return all(room[length] >= ships - (length == place.length) for length, ships in left.items())

    def _with_met_lines(self, ship: int, water: int) -> int:
        for cells, count in self._lines:
            if (cells & ship).bit_count() == count:
                water |= cells & ~ship
        return water

    def _short_line(self, water: int) -> int | None:
        return next(
            (n for n, (cells, count) in enumerate(self._lines) if (cells & ~water).bit_count() < count), None
        )

    def _sides(self, mask: int) -> int:
        stride = self.chart.stride
        return (mask << 1 | mask >> 1 | mask << stride | mask >> stride) & self.chart.field & ~mask

    def _corners(self, mask: int) -> int:
        beside, stride = (mask << 1 | mask >> 1) & self.chart.field, self.chart.stride
        return (beside << stride | beside >> stride) & self.chart.field


def _shared(places: list[_Place]) -> Iterable[tuple[int, int]]:
    """The cells that all these places cover, as ship; then those that they all touch, as water."""
    if not places:
        return ()
    return (reduce(and_, (place.hull for place in places)), 0), (
        0,
        reduce(and_, (place.ring for place in places)),
    )


def _bits(mask: int) -> Iterator[int]:
    while mask:
        yield mask & -mask
        mask &= mask - 1
