"""The course of a battle, and what each seat may know of it."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from msgspec import Struct

from game.core.errors import Refusal
from game.core.grid import Cell
from game.core.rules import Outcome
from game.rules.sea_battle.fleet import Fleet, Ship, missing_ships, parse_cell, parse_fleet
from game.rules.sea_battle.options import CLASSIC, RUSSIAN, SeaBattleOptions
from game.rules.sea_battle.packing import check_options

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


class SeaBattle:
    game = "sea-battle"
    version = 1
    seats = 2
    secret = True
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

    def score(self, state: SeaBattleState) -> int | None:
        return None if state.winner is None else len(state.fields[1 - state.winner].shots)

    def variant(self, options: SeaBattleOptions) -> str:
        return {RUSSIAN: "russian", CLASSIC: "classic"}.get(options, "custom")


SEA_BATTLE = SeaBattle()
