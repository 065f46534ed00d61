"""The ways into network play. The window starts without the network's libraries, so they load here."""

import time
from contextlib import suppress

from msgspec import Struct

from game.core.errors import Refusal
from game.net.address import Address, parse_address
from game.scenes.shell.kind import GameKind
from game.scenes.shell.shell import Shell
from game.storage.servers import ServerBook

_HOST_AGAIN_SECONDS = 24 * 3600


def open_friends(shell: Shell) -> None:
    from game.scenes.network.friends import FriendsScene

    shell.push(FriendsScene(shell))


def open_room(shell: Shell, kind: GameKind, options: Struct) -> None:
    """Make a room for these options, on a server that the player picks first if need be."""
    from game.scenes.network.choosing import room_setup
    from game.scenes.network.friends import FriendsScene
    from game.scenes.network.visit import Visit

    room = room_setup(shell, kind, options)
    if shell.session:
        Visit.of(shell).client.create(room)
    else:
        shell.push(FriendsScene(shell, room))


def join(shell: Shell, address: Address, name: str | None = None) -> None:
    from game.scenes.network.session import Session

    Session(shell, address, name or shell.settings.name).show()


def return_to_seat(shell: Shell) -> None:
    """Go back to the network game that the last run left, if it is still there, and to hosting."""
    ticket = ServerBook(shell.store.folder).interrupted()
    was_hosting = time.time() - shell.settings.hosted_at < _HOST_AGAIN_SECONDS
    if was_hosting and not (ticket and ticket.address == shell.settings.hosted):
        with suppress(Refusal):
            _host_without_seat(shell, parse_address(shell.settings.hosted), may_ask=ticket is None)
    if ticket:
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


def _host_without_seat(shell: Shell, address: Address, may_ask: bool) -> None:
    from game.scenes.network import hosting
    from game.scenes.network.friends import FriendsScene

    if hosting.another_window_hosts(shell):
        return
    if not shell.settings.hosted_with_password:
        hosting.OwnServer(shell, hosting.start_server(shell, address.port, "", again=True))
    elif may_ask:  # A password is never stored.
        shell.push(FriendsScene(shell, hosting_again=address))
