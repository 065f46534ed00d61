"""What gives way to a new room or saved game. An address that floods pushes out only its own.

Behind one address, such as a club's or a proxy's, the least played and newest go first, and that is
what a flood consists of.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple, Protocol, TypeVar

from game.core.errors import Refusal
from game.net.messages import SavedGame
from game.server.limits import Limits

_STALE_SECONDS = 90 * 24 * 3600


class Kept(NamedTuple):
    about: SavedGame
    origin: str
    played: int
    """The balls moved."""


class _Room(Protocol):
    origin: str

    @property
    def at_stake(self) -> int: ...

    @property
    def deserted_for(self) -> float | None: ...


R = TypeVar("R", bound=_Room)


def save_to_delete(saves: Sequence[Kept], new: Kept, limits: Limits) -> Kept | None:
    """`saves` are oldest first. Raises `Refusal` rather than delete a played game for an untouched one."""
    own = [save for save in saves if save.origin == new.origin]
    if len(own) < limits.saved_games_an_address and len(saves) < limits.saved_games:
        return None
    if not own:
        [(largest, _)] = Counter(save.origin for save in saves).most_common(1)
        own = [save for save in saves if save.origin == largest]
    least = min(reversed(own), key=lambda save: save.played)
    if not least.played:
        return least
    if not new.played:
        raise Refusal("too_many_saves")
    return own[0] if new.about.when - own[0].about.when > _STALE_SECONDS else least


def room_to_close(rooms: Collection[R], origin: str, limits: Limits) -> R | None:
    """Only a room that all its players have dropped from gives way. Raises `Refusal` if none can."""
    full = len(rooms) >= limits.rooms
    own = [room for room in rooms if room.origin == origin]
    if not full and len(own) < limits.deserted_rooms:
        return None
    # An address without a room is not flooding, and may take the place of anybody's.
    deserted = {room: away for room in own or rooms if (away := room.deserted_for) is not None}
    if not full and len(deserted) < limits.deserted_rooms:
        return None
    spare = [room for room, away in deserted.items() if away > limits.hold_seconds or not room.at_stake]
    least = min(spare, key=lambda room: (room.at_stake, deserted[room]), default=None)
    if not full and limits.exempts(origin) and (least is None or least.at_stake):
        return None
    if least is None:
        raise Refusal("too_many_rooms", str(limits.rooms if full else limits.deserted_rooms))
    return least
