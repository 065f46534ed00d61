"""The last position of each listed game. A long game is replayed a little in each frame."""

import time
from typing import Any, NamedTuple

from game.core.errors import Refusal
from game.scenes.library.reel import Reel
from game.scenes.shell.loading import QUIET_SECONDS
from game.storage.shelf import Shelf

_KEPT = 300
_SECONDS_A_FRAME = 0.008


class Still(NamedTuple):
    view: Any
    """None for a game that cannot be read."""


class Stills:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self._ready: dict[str, Still] = {}
        self._winding: tuple[str, Reel] | None = None
        self._began = 0.0

    def get(self, game_id: str) -> Still | None:
        return self._ready.get(game_id)

    def progress(self, game_id: str) -> float | None:
        """Of the game that is being replayed, once that has taken long enough to be worth showing."""
        if self._winding and self._winding[0] == game_id and time.monotonic() - self._began >= QUIET_SECONDS:
            return self._winding[1].progress
        return None

    def work(self, wanted: list[str]) -> bool:
        """Returns whether one of these has become ready, or has progress to show."""
        deadline, news = time.perf_counter() + _SECONDS_A_FRAME, False
        for game_id in wanted:
            if game_id in self._ready:
                continue
            if (left := deadline - time.perf_counter()) <= 0 or not (still := self._wind(game_id, left)):
                return news or self.progress(game_id) is not None
            self._ready[game_id], self._winding, news = still, None, True
            if len(self._ready) > _KEPT:
                del self._ready[next(iter(self._ready))]
        return news

    def _wind(self, game_id: str, seconds: float) -> Still | None:
        try:
            if not self._winding or self._winding[0] != game_id:
                if (record := self._shelf.peek(game_id, or_deleted=True)) is None:
                    return Still(None)
                self._winding, self._began = (game_id, Reel(record)), time.monotonic()
            reel = self._winding[1]
            return Still(reel.view(reel.last)) if reel.advance(seconds) else None
        except Refusal:
            return Still(None)
