"""The ways into network play. The window starts without the network's libraries, so they load here."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from game.core.errors import Refusal
from game.net.address import Address, parse_address
from game.scenes.shell.shell import Shell
from game.storage.servers import ServerBook

if TYPE_CHECKING:
    from game.scenes.play.setup import Setup


def open_friends(shell: Shell) -> None:
    from game.scenes.network.friends import FriendsScene

    shell.push(FriendsScene(shell))


def open_room(shell: Shell, setup: Setup[Any]) -> None:
    """Make a room for this set-up, on a server that the player picks first if need be."""
    from game.net.client import TimeControl, setup_of
    from game.scenes.network.friends import FriendsScene

    clock = shell.settings.room_clock if setup.kind.timed else None
    room = setup_of(setup.kind.name, setup.options(), TimeControl(*clock) if clock else None)
    if shell.session:
        shell.session.client.create(room)
    else:
        shell.push(FriendsScene(shell, room))


def join(shell: Shell, address: Address, name: str | None = None) -> None:
    from game.scenes.network.session import Session

    Session(shell, address, name or shell.settings.name).show()


def return_to_seat(shell: Shell) -> None:
    """Go back to the network game that the last run left, if it is still there."""
    if ticket := ServerBook(shell.store.folder).interrupted():
        from game.scenes.network.session import Session

        try:
            Session(shell, parse_address(ticket.address), ticket.name)
        except Refusal:
            return
