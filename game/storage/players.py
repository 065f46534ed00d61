"""The people who play on this machine, and which of them this window is for."""

import time
from collections.abc import Callable

from game.core.errors import Refusal
from game.storage.files import storable
from game.storage.ledger import Profile
from game.storage.library import Library
from game.storage.library_schema import FIRST_PLAYER
from game.storage.outbox import new_id


class Players:
    def __init__(self, library: Library, first_name: str, on_name: Callable[[str], None]) -> None:
        """Until the library has heard of any player, the first is called `first_name`."""
        self._library, self._ledger, self._on_name = library, library.ledger, on_name
        self._ledger.profiles[FIRST_PLAYER] = Profile(FIRST_PLAYER, storable(first_name))
        self._ledger.refresh()
        everybody = self._ledger.profiles.values()
        library.player = max(everybody, key=lambda player: (not player.removed, player.chosen)).id

    @property
    def current(self) -> Profile:
        return self._ledger.profiles[self._library.player]

    @property
    def present(self) -> list[Profile]:
        """Oldest first. This window's player stays, even if another window has removed them."""
        return [player for player in self._all() if not player.removed or player == self.current]

    @property
    def removed(self) -> list[Profile]:
        return [player for player in self._all() if player.removed and player != self.current]

    def named(self, name: str) -> Profile | None:
        wanted = name.strip().casefold()
        return next((p for p in (self.current, *self.present) if p.name.casefold() == wanted), None)

    def add(self, name: str, portrait: str = "") -> Profile:
        """Raises `Refusal`, as `check_name` does."""
        self.check_name(name)
        self._ledger.edit(FIRST_PLAYER)  # Stores the first player, whose name was only in the settings.
        return self._edit(new_id(), name=storable(name.strip()), portrait=portrait, created=time.time())

    def check_name(self, name: str, player: str | None = None) -> None:
        """Raises `Refusal` unless the name tells this player, or a new one, from the others."""
        if not name.strip():
            raise Refusal("no_name")
        if (other := self.named(name)) and other.id != player:
            raise Refusal("name_in_use")

    def rename(self, player: str, name: str) -> None:
        self._edit(player, name=storable(name.strip()))

    def set_portrait(self, player: str, portrait: str) -> None:
        self._edit(player, portrait=portrait)

    def switch(self, player: str) -> None:
        self._ledger.edit(self.current.id)
        self._library.player = player
        # The clock may have gone back.
        self._edit(player, chosen=max(time.time(), *(p.chosen + 1 for p in self._all())), removed=False)

    def remove(self, player: str) -> None:
        """Only hides them: `restore` brings them back with everything."""
        others = [other for other in self.present if other.id != player]
        if not others:
            raise Refusal("last_player")
        if player == self.current.id:
            self.switch(max(others, key=lambda other: other.chosen).id)
        self._edit(player, removed=True)

    def restore(self, player: str) -> None:
        self._edit(player, removed=False)

    def _all(self) -> list[Profile]:
        return sorted(self._ledger.profiles.values(), key=lambda player: player.created)

    def _edit(self, player: str, **fields: object) -> Profile:
        profile = self._ledger.edit(player, **fields)
        self._library.flush()
        self._on_name(self.current.name)
        return profile
