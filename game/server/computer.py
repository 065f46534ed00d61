"""A computer in a seat is a client inside the server: it hears what its seat is sent, and nothing else."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, NamedTuple

from game.ai.cast import Rival
from game.ai.cast.phrases import Phrase
from game.ai.worker import WorkerError
from game.core.errors import Refusal
from game.net import messages as wire
from game.server.pool import Pool
from game.server.room import Room, User


class Pools(NamedTuple):
    searches: Pool
    """For jobs that take seconds."""
    quick: Pool
    """For jobs that take milliseconds, and must not wait behind a search."""


class Computer(ABC):
    """Each kind of room has a subclass, which `game.server.cast.COMPUTERS` lists."""

    def __init__(self, rival: Rival, user: User, room: Room, pools: Pools) -> None:
        self.rival, self.user, self.room, self.pools = rival, user, room, pools
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._failed = False

    @classmethod
    @abstractmethod
    def check(cls, rival: Rival, room: Room) -> None:
        """Raises `Refusal` if this rival cannot sit in this room."""

    @abstractmethod
    def react(self, message: wire.Message) -> None:
        """To a message for its seat. It is never called from inside the room's own code."""

    def close(self) -> None:
        for task in self._tasks.values():
            task.cancel()

    def tell(self, message: wire.FromClient) -> bool:
        """Returns whether the room took it. The game may have moved on, as it may for any client."""
        if self.user.room is self.room:
            with suppress(Refusal):
                self.room.handle(self.user, message)
                return True
        return False

    def say(self, phrase: Phrase) -> None:
        line = wire.Said("room", self.user.name, phrase.english, phrase=phrase)
        for member in self.room.members if self.user.room is self.room else ():
            self.room.services.send(member, line)

    def begin(self, name: str, work: Coroutine[Any, Any, None] | None) -> None:
        """In place of the earlier work of that name."""
        if earlier := self._tasks.pop(name, None):
            earlier.cancel()
        if work:
            task = self._tasks[name] = asyncio.create_task(work)
            task.add_done_callback(lambda done: done.cancelled() or done.result())  # Logs a fault.

    async def think(self, pool: Pool, patience: float, function: str, *arguments: object) -> Any:
        """See `Pool.run`. None if the job fails, or has no answer within `patience` seconds."""
        try:
            async with asyncio.timeout(patience):
                return await pool.run(function, *arguments)
        except WorkerError as error:
            if not self._failed:
                cause = str(error).strip().rpartition("\n")[2]
                self.room.services.log("computer_failed", room=self.room.number, cause=cause)
            self._failed = True
        except TimeoutError:
            pass
        return None
