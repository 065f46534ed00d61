"""A visit to one server: its connection, the server itself if it is ours, and the ways to leave."""

import time
from abc import abstractmethod
from collections.abc import Callable

from game.net.address import Address
from game.net.client import Client
from game.scenes.network.chat import ChatPanel
from game.scenes.shell.dialogs import Confirm
from game.scenes.shell.shell import Connection, Shell
from game.server.hosting import HostedServer
from game.ui.i18n import _

_PARTING_SECONDS = 2


class Visit(Connection):
    """What the network's screens stand on. `Session` decides which of them is shown."""

    def __init__(
        self, shell: Shell, address: Address, name: str, password: str, hosted: HostedServer | None
    ) -> None:
        if shell.session:
            shell.session.close()
        shell.session = self
        self.shell, self.hosted, self.password = shell, hosted, password
        self.client = Client(address, name, shell.store.folder, password)
        self.chat = ChatPanel(shell, self.client, hosted)
        self._parting: tuple[Callable[[], None], float] | None = None
        """What is to follow the visit, and until when it waits for the record of the game given up."""

    @staticmethod
    def of(shell: Shell) -> "Visit":
        """For a screen that is shown only during one."""
        assert isinstance(shell.session, Visit)
        return shell.session

    @abstractmethod
    def wait_in_room(self) -> None:
        """From the last position of a game whose players have parted."""

    @abstractmethod
    def _close_screens(self) -> None: ...

    @property
    def playing(self) -> bool:
        room = self.client.room
        return room is not None and self.client.seated and room.stage == "playing"

    def leave_room(self) -> None:
        if self._connected:
            self._confirm_forfeit(self.client.leave)
        else:
            self.shell.leave(self.shell.go_home)

    def end(self) -> None:
        self.confirm_closing(lambda: None)

    def confirm_closing(self, then: Callable[[], None]) -> None:
        def give_up_seat() -> None:
            self._parting = (then, time.monotonic() + _PARTING_SECONDS)
            if self.playing and self._connected:
                self.client.leave()
            else:
                self._part()

        if self.playing:
            self._confirm_forfeit(give_up_seat)
        elif self._connected and self.client.tournament_news.has(self.client.name):
            text = _("You are in the tournament. A round that you miss is lost.")
            self.shell.open(Confirm(self.shell, _("Leave the server?"), text, _("Leave"), give_up_seat))
        elif self.client.seated and self.client.room and len(self.client.room.players) > 1:
            text = _("You will give up your seat in room {number}.").format(number=self.client.room.number)
            self.shell.open(Confirm(self.shell, _("Leave the server?"), text, _("Leave"), give_up_seat))
        else:
            give_up_seat()

    def close(self) -> None:
        """With the window's closing, a seat is kept, as after any drop."""
        if self.shell.session is not self:
            return
        self.shell.session = None
        if self.shell.running and self.client.seated and not self.playing:
            self.client.leave()
        self.client.close()

    @property
    def _connected(self) -> bool:
        return self.client.status.state == "connected"

    def _part(self) -> None:
        parting, self._parting = self._parting, None
        self.close()
        self._close_screens()
        if parting:
            parting[0]()

    def _confirm_forfeit(self, then: Callable[[], None]) -> None:
        if not self.playing or not (room := self.client.room):
            then()
            return
        text = _("The others can play on.") if room.real_time else _("You will lose this game.")
        if len(room.players) == 1:
            text = _("Once a ball has moved, the server keeps the game, and a new room can resume it.")
        if not self._connected:
            text = _("Your seat is held for two minutes. After that, the game may be lost.")
        self.shell.open(Confirm(self.shell, _("Leave the game?"), text, _("Leave"), then))
