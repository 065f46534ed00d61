"""What a player remembers of a room's board, kept in the settings so that it outlasts the window."""

from contextlib import suppress

import msgspec
from msgspec import Struct

from game.rules.lines_together import LINES_TOGETHER, TogetherView
from game.rules.lines_together.memory import Memory
from game.rules.lines_together.sight import Signs
from game.storage.store import Store

_KEY = "remembered"
_EVERY_SECONDS = 5
"""Besides on closing. Each write waits for the disk."""


class _Kept(Struct):
    lineage: str
    score: int
    signs: Signs


class SavedMemory:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._signs, self._wait = "", 0.0

    def load(self, lineage: str, view: TogetherView) -> Memory | None:
        """None for another game, and for a save from before what is remembered."""
        with suppress(msgspec.ValidationError):
            kept = msgspec.convert(self._store.settings.setups.get(LINES_TOGETHER.game, {}).get(_KEY), _Kept)
            if kept.lineage == lineage and kept.score <= view.score:
                return Memory(kept.signs)
        return None

    def is_due(self, dt: float) -> bool:
        self._wait -= dt
        return self._wait <= 0

    def save(self, lineage: str, view: TogetherView, memory: Memory) -> None:
        self._wait = _EVERY_SECONDS
        if view.eye is not None and memory.signs != self._signs:
            self._signs, setups, game = memory.signs, self._store.settings.setups, LINES_TOGETHER.game
            kept = msgspec.to_builtins(_Kept(lineage, view.score, self._signs))
            self._store.change(setups=setups | {game: setups.get(game, {}) | {_KEY: kept}})
