"""A job of the server beside its rooms, such as challenges. `game.server.parts.PARTS` lists them."""

from types import UnionType
from typing import Any, ClassVar

from game.core.rules import Outcome
from game.server.pace import Steps
from game.server.room import Room, User


class Part:
    """A subclass is made with the `Hub`, and overrides what it needs."""

    takes: ClassVar[type | UnionType | tuple[()]] = ()
    """The messages that go to `handle`."""

    def handle(self, user: User, message: Any) -> Steps[None] | None:
        """Raises `Refusal`. Long work is returned as steps, which delay only this client's next messages."""
        raise NotImplementedError

    def restore(self) -> None:
        """The server has read its rooms, and nobody is connected yet."""

    def welcomed(self, user: User) -> None:
        """The user has connected, and is about to be told where they are."""

    def arrived(self, user: User) -> None:
        """The user has connected, perhaps again, and is in the lobby or a room."""

    def departed(self, user: User) -> None:
        """The user's connection is gone. A seat may still be held."""

    def game_over(self, room: Room, outcome: Outcome) -> None:
        """`room.players` are by seat. One may be in the middle of leaving, so change the room in `tick`."""

    def room_closed(self, room: Room) -> None:
        """Its members are in the lobby already."""

    def tick(self) -> None:
        """About twice a second."""

    def close(self) -> None:
        """The server is stopping. What is saved now is still written."""
