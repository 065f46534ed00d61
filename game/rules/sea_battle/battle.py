"""The course of a battle, and what each seat may know of it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from types import MappingProxyType
from typing import Literal, NamedTuple

from msgspec import Struct

from game.core.errors import Refusal, need
from game.core.grid import Cell
from game.core.rng import Rng
from game.core.rules import Computer, Outcome, Rules
from game.rules.sea_battle.fleet import (
    Fleet,
    Ship,
    check_fleet,
    fleet_text,
    missing_ships,
    parse_cell,
    parse_fleet,
    why_not_here,
)
from game.rules.sea_battle.options import CLASSIC, RUSSIAN, SALVO, SeaBattleOptions
from game.rules.sea_battle.packing import all_fleets, check_options, random_fleet

Result = Literal["miss", "hit", "sunk"]

_VARIANTS = {
    RUSSIAN: "russian",
    CLASSIC: "classic",
    SALVO: "salvo classic",
    SeaBattleOptions(salvo=True): "salvo russian",
}


class Shot(NamedTuple):
    cell: Cell
    result: Result


class Fired(Struct, frozen=True, tag="fired"):
    seat: int
    """Who fired; the shell lands on the other seat's field."""
    cell: Cell
    result: Result
    sunk: Ship | None = None
    ring: tuple[Cell, ...] = ()
    """The cells that this sinking has shown to be empty."""


class FieldView(Struct, frozen=True, omit_defaults=True):
    """One seat's waters."""

    placed: bool
    fleet: Fleet
    """Every ship, for their owner and once the battle is over; otherwise none."""
    shots: tuple[Shot, ...]
    """The shots that fell here, oldest first."""
    sunk: Fleet
    """In the order of sinking. A sinking shows the whole ship, even where ships may touch."""
    ring: tuple[Cell, ...]
    """Cells that were not fired at, but are empty because they touch a sunk ship."""
    afloat: tuple[int, ...]
    """The lengths of the ships that are not sunk, longest first."""
    last_salvo: int = 1
    """How many of the shots came in the last turn."""

    @property
    def latest(self) -> tuple[Shot, ...]:
        """The shots of the last turn."""
        return self.shots[-self.last_salvo :]

    @property
    def known(self) -> set[Cell]:
        """The cells at which a shot is refused."""
        return {shot.cell for shot in self.shots}.union(self.ring)

    @property
    def wounds(self) -> tuple[Cell, ...]:
        """The hits on ships that are still afloat, oldest first."""
        wrecks = {cell for ship in self.sunk for cell in ship.cells}
        return tuple(cell for cell, result in self.shots if result == "hit" and cell not in wrecks)


class SeaBattleView(Struct, frozen=True):
    options: SeaBattleOptions
    seat: int | None
    fields: tuple[FieldView, FieldView]
    """By their owner's seat."""
    turn: int | None
    """Who fires next; None while fleets are being placed, and after the end."""
    over: bool
    events: tuple[Fired, ...]
    """The last shot or salvo, once there is one."""

    def salvo_size(self, seat: int) -> int:
        """How many cells this seat's next shot must name."""
        return _salvo_size(self.options, len(self.fields[seat].afloat), len(self.fields[1 - seat].known))


@dataclass(frozen=True, slots=True)
class _Field:
    fleet: Fleet = ()
    shots: tuple[Shot, ...] = ()
    sunk: Fleet = ()
    ring: tuple[Cell, ...] = ()
    last_salvo: int = 1


@dataclass(frozen=True, slots=True)
class SeaBattleState:
    options: SeaBattleOptions
    fields: tuple[_Field, _Field] = (_Field(), _Field())
    turn: int = 0
    events: tuple[Fired, ...] = ()

    @property
    def unplaced(self) -> tuple[int, ...]:
        return tuple(seat for seat in (0, 1) if not self.fields[seat].fleet)

    @property
    def winner(self) -> int | None:
        return next((s for s in (0, 1) if len(self.fields[1 - s].sunk) == len(self.options.ships)), None)

    def with_field(self, seat: int, field: _Field) -> "SeaBattleState":
        return replace(self, fields=(self.fields[0], field) if seat else (field, self.fields[1]))


def _salvo_size(options: SeaBattleOptions, afloat: int, known: int) -> int:
    return min(afloat, options.size**2 - known) if options.salvo else 1


def _targets(state: SeaBattleState, seat: int, move: str, known: set[Cell]) -> list[Cell]:
    """Row by row, so that the order in which a salvo was marked makes no difference."""
    options = state.options
    count = _salvo_size(options, len(options.ships) - len(state.fields[seat].sunk), len(known))
    names = move.split(" ", count) if options.salvo else [move]
    if len(names) != count:
        raise Refusal("wrong_salvo", f"{count} shots are due")
    cells: list[Cell] = []
    for name in names:
        cell = parse_cell(options.grid, name)
        if cell in known or cell in cells:
            raise Refusal("known_cell" if cell in known else "repeated_cell", name)
        cells.append(cell)
    return sorted(cells, key=options.grid.offset)


def _fire(state: SeaBattleState, seat: int, move: str) -> SeaBattleState:
    options, field = state.options, state.fields[1 - seat]
    known = {shot.cell for shot in field.shots}.union(field.ring)
    cells, events = _targets(state, seat, move, known), []
    for cell in cells:
        known.add(cell)
        ship = next((ship for ship in field.fleet if ship.covers(cell)), None)
        if ship is not None and known.issuperset(ship.cells):
            around = () if options.touching else ship.ring(options.grid)
            ring = tuple(near for near in around if near not in known and near not in cells)
            known.update(ring)
            events.append(Fired(seat, cell, "sunk", ship, ring))
            field = replace(field, sunk=(*field.sunk, ship), ring=field.ring + ring)
        else:
            events.append(Fired(seat, cell, "miss" if ship is None else "hit"))
    shots = tuple(Shot(fired.cell, fired.result) for fired in events)
    state = state.with_field(1 - seat, replace(field, shots=field.shots + shots, last_salvo=len(shots)))
    again = options.extra_shot and shots[0].result != "miss"
    return replace(state, turn=seat if again else 1 - seat, events=tuple(events))


def _check_field(options: SeaBattleOptions, field: FieldView) -> None:
    known = field.known
    need(len(known) == len(field.shots) + len(field.ring) and all(map(options.grid.holds, known)), "cells")
    lengths = sorted((*field.afloat, *(ship.length for ship in field.sunk)), reverse=True)
    need(tuple(lengths) == options.ships, "ships")
    need(1 <= field.last_salvo <= (len(options.ships) if options.salvo else 1), "salvo")
    for index, ship in enumerate(field.sunk):
        need(why_not_here(options, field.sunk[:index], ship) is None and known >= set(ship.cells), "wreck")
    if field.fleet:
        check_fleet(options, field.fleet)
        hulls = {cell for ship in field.fleet for cell in ship.cells}
        need(set(field.sunk) <= set(field.fleet), "wreck")
        need(all((cell in hulls) == (result != "miss") for cell, result in field.shots), "hits")


def _open_cells(view: SeaBattleView, seat: int) -> list[str]:
    grid, known = view.options.grid, view.fields[1 - seat].known
    return [grid.name(cell) for cell in grid.cells() if cell not in known]


class SeaBattle(Rules[SeaBattleOptions, SeaBattleState, SeaBattleView]):
    game = "sea-battle"
    version = 2
    seats = 2
    secret = True
    computer = Computer("game.ai.sea_battle", ("cabin-boy", "cadet", "captain", "admiral"), remembers=True)
    options_type = SeaBattleOptions
    added_options = MappingProxyType({"salvo": 2})
    view_type = SeaBattleView

    def start(self, options: SeaBattleOptions, seed: int) -> SeaBattleState:
        check_options(options)
        return SeaBattleState(options)

    def to_act(self, state: SeaBattleState) -> tuple[int, ...]:
        return state.unplaced or ((state.turn,) if state.winner is None else ())

    def apply(self, state: SeaBattleState, seat: int, move: str) -> SeaBattleState:
        if seat in state.unplaced:
            return state.with_field(seat, _Field(parse_fleet(state.options, move)))
        return _fire(state, seat, move)

    def view(self, state: SeaBattleState, seat: int | None, over: bool) -> SeaBattleView:
        first, second = (
            FieldView(
                placed=bool(field.fleet),
                fleet=field.fleet if over or owner == seat else (),
                shots=field.shots,
                sunk=field.sunk,
                ring=field.ring,
                afloat=missing_ships(state.options, field.sunk),
                last_salvo=field.last_salvo,
            )
            for owner, field in enumerate(state.fields)
        )
        turn = None if over or state.unplaced or state.winner is not None else state.turn
        return SeaBattleView(state.options, seat, (first, second), turn, over, state.events)

    def outcome(self, state: SeaBattleState) -> Outcome | None:
        return None if state.winner is None else Outcome(state.winner, "fleet_sunk")

    def legal_moves(self, view: SeaBattleView, seat: int) -> Iterator[str]:
        options = view.options
        if not view.fields[seat].placed:
            return (fleet_text(options, fleet) for fleet in all_fleets(options))
        return map(" ".join, combinations(_open_cells(view, seat), view.salvo_size(seat)))

    def random_move(self, view: SeaBattleView, seat: int, rng: Rng) -> str:
        if not view.fields[seat].placed:
            return fleet_text(view.options, random_fleet(view.options, rng.next()))
        names = _open_cells(view, seat)
        return " ".join(names.pop(rng.below(len(names))) for _shot in range(view.salvo_size(seat)))

    def score(self, state: SeaBattleState) -> int | None:
        return None if state.winner is None else len(state.fields[1 - state.winner].shots)

    def variant(self, options: SeaBattleOptions) -> str:
        return _VARIANTS.get(options, "salvo custom" if options.salvo else "custom")

    def progress(self, state: SeaBattleState, moves: int) -> int:
        return sum(len(field.shots) for field in state.fields)

    def check_view(
        self, view: SeaBattleView, seat: int | None, to_act: tuple[int, ...], outcome: Outcome | None
    ) -> SeaBattleView:
        """A hidden fleet cannot be played again, so this checks that the view agrees with itself."""
        need(outcome is None or (outcome.reason == "fleet_sunk" and outcome.winner is not None), "outcome")
        need(view.seat == seat and view.over == (not to_act), "seat")
        unplaced = tuple(owner for owner, field in enumerate(view.fields) if not field.placed)
        if view.over or unplaced:
            need(view.turn is None and (view.over or to_act == unplaced), "turn")
        else:
            need(to_act == (view.turn,), "turn")
        for owner, field in enumerate(view.fields):
            need(bool(field.fleet) == (field.placed and (view.over or owner == view.seat)), "fleet")
            need(not (unplaced and field.shots), "shots")
            _check_field(view.options, field)
        for fired in view.events:
            need(fired.seat == view.events[0].seat and fired.seat in (0, 1), "shooter")
            field = view.fields[1 - fired.seat]
            need(field.latest == tuple(Shot(each.cell, each.result) for each in view.events), "shot")
            need((fired.sunk is not None) == (fired.result == "sunk"), "sinking")
            need(fired.sunk in (None, *field.sunk) and set(fired.ring) <= set(field.ring), "sinking")
        return view


SEA_BATTLE = SeaBattle()
