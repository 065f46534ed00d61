"""What a player is known by: a name that nobody else has, and a key made from a token."""

import hashlib
from collections.abc import Container
from itertools import count

from game.ai.cast import Rival, seat_name
from game.core.emoji import cut
from game.core.errors import Refusal
from game.net.text import NAME_LENGTH, clean_name, name_key

_COMPUTERS_NAMES = {name_key(seat_name(rival)) for rival in Rival}


def key_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def free_name(wanted: str, taken: Container[str]) -> str:
    """`taken` is by `name_key`. Raises `Refusal` for an empty name."""
    name = base = clean_name(wanted)
    if not name:
        raise Refusal("bad_name")
    numbers = map(str, count(2))
    while name_key(name) in taken or name_key(name) in _COMPUTERS_NAMES:
        number = next(numbers)
        name = cut(base, NAME_LENGTH - len(number)) + number
    return name
