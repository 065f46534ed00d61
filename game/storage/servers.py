"""The servers that the player has visited, and the tokens that lead back to a seat on them."""

import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from game.storage.files import (
    BAD_DATA,
    folder_lock,
    read_versioned,
    set_aside,
    write_json,
)
from game.storage.lock import locked

VERSION = 1
_MOST_RECENT = 8
_SLOTS = 64
_RESUME_SECONDS = 24 * 3600


class Ticket(Struct, frozen=True):
    slot: Annotated[int, Meta(ge=0, lt=_SLOTS)]
    """Names the lock that the window using this ticket holds."""
    address: str
    name: str
    """As the player asked for it, before any number was added."""
    token: Annotated[str, Meta(pattern=r"\A[0-9a-f]{0,64}\Z")]
    seated: bool
    used: float


class _Contents(Struct):
    version: int = VERSION
    recent: list[str] = []
    tickets: list[Ticket] = []


class ServerBook:
    """servers.json. It never raises: without the file, only the return after a restart is lost."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._path = folder / "servers.json"

    def recent(self) -> list[str]:
        """Addresses for `parse_address`, newest first."""
        return self._read().recent

    def interrupted(self) -> Ticket | None:
        """A seat that a window left in the last day by closing or dying, and that none is using."""
        for ticket in sorted(self._read().tickets, key=lambda ticket: -ticket.used):
            if ticket.seated and time.time() - ticket.used < _RESUME_SECONDS:
                with ExitStack() as stack:
                    if self._lock(ticket.slot, stack):
                        return ticket
        return None

    def take(self, address: str, name: str, stack: ExitStack) -> Ticket:
        """This name's ticket for a server, or a blank one. No other window gets it until the stack closes."""
        tickets = sorted(self._read().tickets, key=lambda ticket: (not ticket.seated, -ticket.used))
        for ticket in tickets:
            if (ticket.address, ticket.name) == (address, name) and self._lock(ticket.slot, stack):
                return ticket
        used = [ticket.slot for ticket in reversed(tickets)]
        slots = [slot for slot in range(_SLOTS) if slot not in used] + used
        slot = next((slot for slot in slots if self._lock(slot, stack)), 0)
        return Ticket(slot, address, name, "", False, time.time())

    def keep(self, ticket: Ticket) -> None:
        """Store a ticket from `take`, and put its server first among the recent ones."""

        def change(contents: _Contents) -> None:
            others = [address for address in contents.recent if address != ticket.address]
            contents.recent = [ticket.address, *others][:_MOST_RECENT]
            contents.tickets = [old for old in contents.tickets if old.slot != ticket.slot]
            contents.tickets.append(msgspec.structs.replace(ticket, used=time.time()))

        self._change(change)

    def discard(self, ticket: Ticket) -> None:
        def change(contents: _Contents) -> None:
            contents.tickets = [old for old in contents.tickets if old.token != ticket.token]

        self._change(change)

    def _lock(self, slot: int, stack: ExitStack) -> bool:
        with suppress(OSError):
            (self._folder / "seats").mkdir(parents=True, exist_ok=True)
        try:
            stack.enter_context(locked(self._folder / "seats" / f"{slot}.lock", 0))
        except TimeoutError:
            return False
        return True

    def _load(self) -> _Contents:
        """A newer file gives only its version. Raises `OSError` and `BAD_DATA`."""
        contents = read_versioned(self._path, _Contents, VERSION)
        return contents if contents.version <= VERSION else _Contents(contents.version)

    def _read(self) -> _Contents:
        try:
            return self._load()
        except (OSError, *BAD_DATA):
            return _Contents()

    def _change(self, change: Callable[[_Contents], None]) -> None:
        with suppress(OSError), folder_lock(self._folder, wait=2):
            try:
                contents = self._load()
            except BAD_DATA:
                set_aside(self._path)
                contents = _Contents()
            if contents.version <= VERSION:
                change(contents)
                write_json(self._path, contents, private=True)
