"""What the players agree on before a battle."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from game.core.grid import Grid

SIZES = range(6, 16)
LENGTHS = range(1, 7)

_Length = Annotated[int, Meta(ge=LENGTHS[0], le=LENGTHS[-1])]


class SeaBattleOptions(Struct, frozen=True, forbid_unknown_fields=True):
    size: Annotated[int, Meta(ge=SIZES[0], le=SIZES[-1])] = 10
    ships: tuple[_Length, ...] = (4, 3, 3, 2, 2, 2, 1, 1, 1, 1)
    """Each ship's length. Kept longest first, so that equal fleets give equal options."""
    touching: bool = False
    extra_shot: bool = True
    """Whether a hit or a sinking earns another shot."""
    salvo: bool = False
    """Whether a turn is a shot for each of the player's ships afloat, all landing together. None is extra."""

    def __post_init__(self) -> None:
        force_setattr(self, "ships", tuple(sorted(self.ships, reverse=True)))
        force_setattr(self, "extra_shot", self.extra_shot and not self.salvo)

    @property
    def grid(self) -> Grid:
        return Grid(self.size, self.size)


RUSSIAN = SeaBattleOptions()
CLASSIC = SeaBattleOptions(ships=(5, 4, 3, 3, 2), touching=True, extra_shot=False)
SALVO = SeaBattleOptions(ships=CLASSIC.ships, touching=True, salvo=True)
