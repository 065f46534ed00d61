"""The server's log: codes and values, which the console puts into English and a panel may translate."""

import time
from collections.abc import Callable
from typing import NamedTuple

from game.net.text import clean

ENGLISH = {
    "listening": "Listening on {address}",
    "restored": "Rooms restored: {count}",
    "joined": "{name} joined from {address}",
    "returned": "{name} is back in room {room}",
    "left": "{name} left",
    "dropped": "{name} lost the connection; the seat in room {room} is held",
    "turned_away": "Closed a connection from {address}: {cause}",
    "room_opened": "{name} opened room {room} for {game}",
    "room_closed": "Room {room} closed",
    "game_started": "Room {room}: {first} and {second} began {game}",
    "game_won": "Room {room}: {winner} beat {loser} ({reason})",
    "game_drawn": "Room {room}: {first} and {second} drew ({reason})",
    "stopped": "The server has stopped; running games go on when it starts again",
    # Answers to commands.
    "online": "Online: {count}",
    "person": "  {name}, room {room}, from {address}",
    "person_away": "  {name}, room {room}, away",
    "rooms": "Rooms: {count}",
    "room": "  {room}: {game}, {stage}: {players}",
    "said": "To everyone: {text}",
    "kicked": "{name} was kicked",
    "room_stopped": "Room {room} was stopped",
    "no_such_player": "Nobody is called {name}",
    "no_such_room": "There is no room {room}",
    "help": "Commands: who, rooms, say TEXT, kick NAME, stop ROOM, quit",
    # Trouble that the server outlives.
    "cannot_save": "Cannot save to {path} ({cause}); games go on, but would not survive a restart",
    "saving_again": "Saving to {path} works again",
    "data_damaged": "The saved rooms were damaged; the file is kept as {path}",
    "room_damaged": "Room {room} could not be restored",
    "fault": "An internal error was written to {path}",
    # Why it could not start, or has ended.
    "port_busy": "Port {port} is in use. Stop the other server, or choose another port with --port",
    "port_forbidden": "This account may not listen on port {port}. Choose one above 1023 with --port",
    "bad_host": "Cannot listen on {host}: it is not an address of this machine",
    "bad_certificate": "Cannot use the certificate and key: {detail}",
    "data_in_use": "Another server is using {path}",
    "data_newer": "{path} was written by a newer Quadrille",
    "crashed": "The server ended unexpectedly",
}


class Entry(NamedTuple):
    code: str
    """A key of `ENGLISH`, whose text names the values."""
    values: dict[str, str | int]
    when: float
    """Seconds since the epoch."""

    def __str__(self) -> str:
        return ENGLISH[self.code].format_map(self.values)


def entry(code: str, **values: object) -> Entry:
    safe = {key: value if isinstance(value, int) else clean(str(value), 400) for key, value in values.items()}
    return Entry(code, safe, time.time())


class Log:
    def __init__(self, write: Callable[[Entry], None]) -> None:
        """`write` must not wait."""
        self._write = write

    def __call__(self, code: str, **values: object) -> None:
        self._write(entry(code, **values))


class CannotStart(Exception):
    def __init__(self, code: str, **values: object) -> None:
        self.entry = entry(code, **values)
        super().__init__(str(self.entry))
