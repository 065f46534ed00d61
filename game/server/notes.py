"""What the server's parts keep across a restart: one small value each, committed with the rooms."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import msgspec

from game.net import messages as wire
from game.server.saves import Saves

T = TypeVar("T")


class Notes:
    def __init__(self, saves: Saves, commit_soon: Callable[[], None]) -> None:
        self._saves, self._commit_soon = saves, commit_soon
        self._notes: dict[str, bytes] = {}

    def load(self) -> None:
        self._notes = dict(self._saves.rows("notes"))

    def get(self, name: str, kind: type[T]) -> T | None:
        """None if there is none, or it cannot be read."""
        with suppress(*wire.UNREADABLE, KeyError, TypeError):
            return msgspec.json.decode(self._notes[name], type=kind)
        return None

    def put(self, name: str, value: object) -> None:
        self._notes[name] = wire.encode(value)
        self._saves.put("notes", name, self._notes[name])
        self._commit_soon()

    def after_salvage(self) -> None:
        for note in self._notes.items():
            self._saves.put("notes", *note)
