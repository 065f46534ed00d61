"""The players whom the operator has removed. They stay out, across restarts too, until they are allowed."""

from msgspec import Struct

from game.net.text import name_key
from game.server.notes import Notes

_NOTE = "removed"


class _Removal(Struct, frozen=True):
    name: str
    key: str
    origin: str
    """Empty for a player who had not connected since the server started."""
    shared: bool
    """Whether others use that address too, as behind a club's router or a proxy."""


class Removed:
    def __init__(self, notes: Notes) -> None:
        self._notes = notes
        self._all: list[_Removal] = []

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(removal.name for removal in self._all))

    def load(self) -> None:
        self._all = self._notes.get(_NOTE, list[_Removal]) or []

    def add(self, name: str, key: str, origin: str, shared: bool) -> None:
        self._all.append(_Removal(name, key, origin, shared or not origin))
        self._notes.put(_NOTE, self._all)

    def allow(self, name: str) -> list[str]:
        """Returns the names that are let back in, as they were written."""
        allowed = [written for written in self.names if name_key(written) == name_key(name)]
        self._all = [removal for removal in self._all if removal.name not in allowed]
        self._notes.put(_NOTE, self._all)
        return allowed

    def keeps_out(self, name: str, key: str, origin: str) -> bool:
        """A name alone proves nothing: every new player is called Tom."""
        return any(
            one.key == key
            or (one.origin in (origin, "") and (not one.shared or name_key(one.name) == name_key(name)))
            for one in self._all
        )
