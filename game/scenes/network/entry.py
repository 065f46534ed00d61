"""The ways into network play. The window starts without the network's libraries, so they load here."""

from msgspec import Struct

from game.core.errors import Refusal
from game.net.address import Address, parse_address
from game.scenes.shell.kind import GameKind
from game.scenes.shell.shell import Shell
from game.storage.servers import ServerBook


def open_friends(shell: Shell) -> None:
    from game.scenes.network.friends import FriendsScene

    shell.push(FriendsScene(shell))


def open_room(shell: Shell, kind: GameKind, options: Struct) -> None:
    """Make a room for these options, on a server that the player picks first if need be."""
    from game.net.client import TimeControl, setup_of
    from game.scenes.network.friends import FriendsScene
    from game.scenes.network.visit import Visit

    clock = shell.settings.room_clock if kind.timed else None
    room = setup_of(kind.name, options, TimeControl(*clock) if clock else None)
    if shell.session:
        Visit.of(shell).client.create(room)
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
            address = parse_address(ticket.address)
        except Refusal:
            return

        def host_again() -> None:
            from game.scenes.network.friends import FriendsScene

            shell.push(FriendsScene(shell, hosting_again=address))

        was_host = shell.settings.hosted == str(address)
        Session(shell, address, ticket.name, host_again=host_again if was_host else None)
