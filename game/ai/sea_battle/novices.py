"""The Cabin boy's and the Cadet's shots."""

from collections.abc import Sequence
from random import Random

from game.core.grid import SIDES, Cell, Grid
from game.rules.sea_battle import FieldView, SeaBattleOptions

_KEEPS_TRACK = 0.5
"""The chance that the Cabin boy follows up a hit that he has just made."""
_REMEMBERS = {False: 0.05, True: 0.2}
"""His chance of going back to an older one, by whether ships may touch: with no rings he needs more luck."""


def cabin_boy_shot(
    options: SeaBattleOptions, field: FieldView, random: Random, marked: Sequence[Cell] = ()
) -> Cell:
    """`marked` are the cells that the salvo has already."""
    just_hit = any(shot.result == "hit" for shot in field.latest)
    if random.random() < (_KEEPS_TRACK if just_hit else _REMEMBERS[options.touching]):
        return cadet_shot(options, field, random, marked)
    return random.choice(_unknown(options.grid, field, marked))


def cadet_shot(
    options: SeaBattleOptions, field: FieldView, random: Random, marked: Sequence[Cell] = ()
) -> Cell:
    unknown = _unknown(options.grid, field, marked)
    follow_ups = _follow_ups({*unknown, *marked}, field.wounds)
    return random.choice([cell for cell in follow_ups if cell not in marked] or unknown)


def _unknown(grid: Grid, field: FieldView, marked: Sequence[Cell]) -> list[Cell]:
    known = field.known.union(marked)
    return [cell for cell in grid.cells() if cell not in known]


def _follow_ups(unknown: set[Cell], wounds: tuple[Cell, ...]) -> list[Cell]:
    """The open ends of lines of hits, or else the hits' neighbours: such a line was several ships."""
    beside, ends = [], []
    for x, y in wounds:
        for dx, dy in SIDES:
            if (cell := (x + dx, y + dy)) in unknown:
                beside.append(cell)
                if (x - dx, y - dy) in wounds:
                    ends.append(cell)
    return ends or beside
