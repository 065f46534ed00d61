"""The player's own server. It outlasts a visit to its lobby, and comes back with the window."""

import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

from game.net.address import Address
from game.net.client import Setup
from game.scenes.network import wording
from game.scenes.network.session import Session
from game.scenes.network.visit import Visit
from game.scenes.shell.dialogs import Confirm
from game.scenes.shell.shell import Hosting, Shell
from game.server.hosting import HostedServer
from game.server.log import Entry
from game.storage.lock import locked
from game.ui.i18n import _

_NOTE_SECONDS = 3600
"""How often the settings learn that the server is still in use."""
_CRASH_SECONDS = 10
"""A server that crashes again so soon is not started a third time."""


def _lock_file(shell: Shell) -> Path:
    return shell.store.folder / "hosting.lock"


def another_window_hosts(shell: Shell) -> bool:
    try:
        with locked(_lock_file(shell), 0):
            return False
    except TimeoutError:
        return True


def start_server(shell: Shell, port: int, password: str, again: bool) -> HostedServer:
    """A server that comes back is open no wider than it was."""
    network = shell.network
    host = network.host or (shell.settings.hosted_on if again else None)
    return HostedServer(shell.store.folder, host, port, password, network.discovery, shell.next_seed())


class OwnServer(Hosting):
    def __init__(self, shell: Shell, server: HostedServer, password: str = "") -> None:
        """The server may still be starting."""
        shell.hosting = self
        self.shell, self.server, self._password = shell, server, password
        self._was_ready = server.state == "ready"
        self._crashed_at = -float("inf")
        self._lock = ExitStack()
        with suppress(TimeoutError):  # Another window hosts too, on another port.
            self._lock.enter_context(locked(_lock_file(shell), 0))
        if self._was_ready:
            shell.change(
                hosted=str(server.own_address),
                hosted_with_password=bool(password),
                hosted_on=server.host or "",
                hosted_at=time.time(),
            )

    @property
    def guests(self) -> int:
        visit = self._visit
        return max(0, self.server.online - (visit is not None and visit.client.status.state == "connected"))

    @property
    def in_background(self) -> bool:
        return self._was_ready and self._visit is None

    def is_at(self, address: Address) -> bool:
        return address in (self.server.own_address, *self.server.addresses)

    def update(self) -> None:
        shell, server = self.shell, self.server
        online, entries = server.online, server.poll()
        if not entries and online == server.online:
            return
        shell.ui.redraw()
        if self.guests and time.time() > shell.settings.hosted_at + _NOTE_SECONDS:
            shell.change(hosted_at=time.time())
        if self.in_background:
            self._tell_arrivals(entries)
        if server.state == "ready" and not self._was_ready:
            self._was_ready = True
            shell.notices.toast(_("Your server is running again."))
        elif server.state == "stopped" and server.quitting:
            self._stop()
        elif server.state == "stopped":  # As when the machine shuts down, so it is to come back.
            self.close()
        elif server.state == "failed" and server.failure:
            self._recover(server.failure)

    def visit(self, name: str, first_room: Setup | None = None) -> None:
        if address := self.server.own_address:
            Session(self.shell, address, name, self._password, self.server, first_room).show()

    def open_lobby(self) -> None:
        def go() -> None:
            self.shell.go_home()
            self.visit(self.shell.settings.name)

        self.shell.leave(go)

    def stop(self) -> None:
        self.confirm_exit(lambda: self.shell.leave(self._stop) if self._visit else self._stop())

    def confirm_exit(self, then: Callable[[], None]) -> None:
        if self.guests:
            text = _("Your friends will be disconnected. Their games go on when you host again.")
            self.shell.open(Confirm(self.shell, _("Stop hosting?"), text, _("Stop"), then))
        else:
            then()

    def close(self) -> None:
        if self.shell.hosting is self:
            self.shell.hosting = None
        self.server.close()
        self._lock.close()
        self.shell.ui.redraw()

    @property
    def _visit(self) -> Visit | None:
        session = self.shell.session
        return session if isinstance(session, Visit) and session.hosted is self.server else None

    def _stop(self) -> None:
        self.shell.change(hosted_at=0)
        self.close()
        self.shell.notices.toast(_("The server has stopped."))

    def _recover(self, failure: Entry) -> None:
        if failure.code == "crashed" and time.monotonic() > self._crashed_at + _CRASH_SECONDS:
            self._crashed_at = time.monotonic()
            self.server.restart()
        else:
            self._stop()
            self.shell.notices.toast(wording.log_line(self.shell.games, failure), good=False)

    def _tell_arrivals(self, entries: list[Entry]) -> None:
        for entry in entries:
            if entry.code == "joined":
                self.shell.ui.audio.play("join")
                self.shell.notices.toast(_("{name} is on your server.").format(name=entry.values["name"]))
