"""Why a move is made, and how a line wins, as far as the threats on the board show it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from game.ai.coach.threats import Threat, forbidden_points, strongest, threat_blocked, threat_made, threat_of
from game.core.colour import Colour, in_turn
from game.core.grid import AXES, Cell
from game.rules.in_a_row import RowPosition

_FORKS = ("double_four", "trap", "four_three", "double_three")


class Reason(NamedTuple):
    does: Literal["makes", "blocks", "cannot_stop", "prevents", "prepares"]
    threat: Threat


@lru_cache(maxsize=4)
def reasons(position: RowPosition, cell: Cell) -> Sequence[Reason]:
    """The most pressing thing that a move does: two, if it both blocks and attacks; none, if it is quiet."""
    own = position.turn
    made, blocked = threat_made(position, cell, own), threat_blocked(position, cell)
    if made and made.shape == "five":
        return [Reason("makes", made)]
    if (faced := threat_of(position, own.other)) and faced.is_unstoppable:
        return [Reason("cannot_stop", faced)]
    attack = [Reason("makes", made)] if made else []
    if blocked:
        return [Reason("blocks", blocked), *attack]
    if made and (made.moves_to_win == 1 or made.shape in _FORKS):
        return attack
    after, near = position.with_move(cell), _in_line_with(position, cell)
    left = _forks(after, near, own.other)
    forks = _forks(position, [cell, *near], own.other)
    if spoilt := strongest(fork for point, fork in forks.items() if point not in left):
        return [Reason("prevents", spoilt), *attack]
    prepared = strongest(
        next_one for next_one in _threats(after, near, own).values() if cell in next_one.stones
    )
    prevented = _threats(position, [cell], own.other).get(cell)
    if prevented and not (prepared and prepared.shape in _FORKS):
        return attack or [Reason("prevents", prevented)]
    return attack or ([Reason("prepares", prepared)] if prepared else [])


def warning(position: RowPosition) -> Threat | None:
    """What the side to move must answer now: a threat that it cannot outrun with one of its own."""
    theirs, own = threat_of(position, position.turn.other), threat_of(position, position.turn)
    return None if theirs and own and own.moves_to_win <= theirs.moves_to_win else theirs


def threat_left(position: RowPosition, win: int) -> Threat | None:
    """The threat with which the side to move wins in so many, if it was on the board for all to see."""
    threat = threat_of(position, position.turn)
    return threat if threat and 0 < win <= threat.moves_to_win else None


def decisive(position: RowPosition, line: Sequence[Cell], winner: Colour) -> tuple[Cell, Threat] | None:
    """The move of a winning line that cannot be answered: the last fork, or else the open four."""
    found: tuple[Cell, Threat] | None = None
    for cell, colour in in_turn(line, position.turn):
        made = threat_made(position, cell, colour) if colour == winner else None
        if made and (made.shape in _FORKS or (made.shape == "open_four" and not _grows_from(made, found))):
            found = cell, made
        position = position.with_move(cell)
    return found


def _grows_from(threat: Threat, fork: tuple[Cell, Threat] | None) -> bool:
    return fork is not None and fork[0] in threat.stones


def _in_line_with(position: RowPosition, cell: Cell) -> list[Cell]:
    grid, taken, reach = position.options.grid, {cell, *position.stones}, position.options.length - 1
    near = ((cell[0] + dx * far, cell[1] + dy * far) for dx, dy in AXES for far in range(-reach, reach + 1))
    return [point for point in near if grid.holds(point) and point not in taken]


def _threats(position: RowPosition, cells: Iterable[Cell], colour: Colour) -> dict[Cell, Threat]:
    """What a side could make with one legal stone. A plain four is left out: it is simply blocked."""
    fouls = forbidden_points(position) if position.options.has_fouls(colour) else {}
    made = {cell: threat_made(position, cell, colour) for cell in cells if cell not in fouls}
    return {cell: threat for cell, threat in made.items() if threat and threat.shape != "four"}


def _forks(position: RowPosition, cells: Iterable[Cell], colour: Colour) -> dict[Cell, Threat]:
    return {cell: made for cell, made in _threats(position, cells, colour).items() if made.shape in _FORKS}
