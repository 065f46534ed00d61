"""The course of a battle, and what each seat may know of it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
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
from game.rules.sea_battle.options import CLASSIC, RUSSIAN, SeaBattleOptions
from game.rules.sea_battle.packing import all_fleets, check_options, random_fleet

Result = Literal["miss", "hit", "sunk"]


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


class FieldView(Struct, frozen=True):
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
    """The last shot, once there is one."""


@dataclass(frozen=True, slots=True)
class _Field:
    fleet: Fleet = ()
    shots: tuple[Shot, ...] = ()
    sunk: Fleet = ()
    ring: tuple[Cell, ...] = ()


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


def _fire(state: SeaBattleState, seat: int, name: str) -> SeaBattleState:
    options, field = state.options, state.fields[1 - seat]
    cell = parse_cell(options.grid, name)
    known = {shot.cell for shot in field.shots}.union(field.ring)
    if cell in known:
        raise Refusal("known_cell", name)
    known.add(cell)
    ship = next((ship for ship in field.fleet if cell in ship.cells), None)
    if ship is not None and known.issuperset(ship.cells):
        ring = () if options.touching else tuple(c for c in ship.ring(options.grid) if c not in known)
        fired = Fired(seat, cell, "sunk", ship, ring)
        field = replace(field, sunk=(*field.sunk, ship), ring=field.ring + ring)
    else:
        fired = Fired(seat, cell, "miss" if ship is None else "hit")
    state = state.with_field(1 - seat, replace(field, shots=(*field.shots, Shot(cell, fired.result))))
    return replace(state, turn=seat if ship is not None and options.extra_shot else 1 - seat, events=(fired,))


def _check_field(options: SeaBattleOptions, field: FieldView) -> None:
    known = field.known
    need(len(known) == len(field.shots) + len(field.ring) and all(map(options.grid.holds, known)), "cells")
    lengths = sorted((*field.afloat, *(ship.length for ship in field.sunk)), reverse=True)
    need(tuple(lengths) == options.ships, "ships")
    for index, ship in enumerate(field.sunk):
        need(why_not_here(options, field.sunk[:index], ship) is None and known >= set(ship.cells), "wreck")
    if field.fleet:
        check_fleet(options, field.fleet)
        hulls = {cell for ship in field.fleet for cell in ship.cells}
        need(set(field.sunk) <= set(field.fleet), "wreck")
        need(all((cell in hulls) == (result != "miss") for cell, result in field.shots), "hits")


class SeaBattle(Rules[SeaBattleOptions, SeaBattleState, SeaBattleView]):
    game = "sea-battle"
    seats = 2
    secret = True
    computer = Computer("game.ai.sea_battle", ("cabin-boy", "cadet", "captain", "admiral"), remembers=True)
    options_type = SeaBattleOptions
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
        known = view.fields[1 - seat].known
        return (options.grid.name(cell) for cell in options.grid.cells() if cell not in known)

    def random_move(self, view: SeaBattleView, seat: int, rng: Rng) -> str:
        if not view.fields[seat].placed:
            return fleet_text(view.options, random_fleet(view.options, rng.next()))
        return super().random_move(view, seat, rng)

    def score(self, state: SeaBattleState) -> int | None:
        return None if state.winner is None else len(state.fields[1 - state.winner].shots)

    def variant(self, options: SeaBattleOptions) -> str:
        return {RUSSIAN: "russian", CLASSIC: "classic"}.get(options, "custom")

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
        need(len(view.events) <= 1, "events")
        for fired in view.events:
            need(fired.seat in (0, 1), "shooter")
            field = view.fields[1 - fired.seat]
            need(field.shots[-1:] == (Shot(fired.cell, fired.result),), "shot")
            need((fired.sunk is not None) == (fired.result == "sunk"), "sinking")
            need(fired.sunk in (None, *field.sunk) and set(fired.ring) <= set(field.ring), "sinking")
        return view


SEA_BATTLE = SeaBattle()
