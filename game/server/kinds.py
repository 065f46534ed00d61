"""The kind of room for each game that a server can host."""

from game.core.errors import Refusal
from game.net import messages as wire
from game.rules.catalogue import RULES, has_rooms, is_duel
from game.server.duel import Duel
from game.server.room import Room, Services
from game.server.team import Team

KINDS: dict[str, type[Room]] = {game: Duel if is_duel(game) else Team for game in RULES if has_rooms(game)}


def new_room(number: int, setup: wire.Setup, services: Services) -> Room:
    """Raises `Refusal` for a game or options that cannot be played."""
    if setup.game not in KINDS:
        raise Refusal("unknown_game", setup.game[:40])
    return KINDS[setup.game](number, setup, services)
