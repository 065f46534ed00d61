"""The server's log: codes and values, which the console puts into English and a panel may translate."""

import time
from collections.abc import Callable
from typing import NamedTuple

from game.core.words import N_
from game.net.text import clean

ENGLISH = {
    "listening": N_("Listening on {address}"),
    "restored": N_("Rooms restored: {count}"),
    "joined": N_("{name} joined from {address}"),
    "returned": N_("{name} is back in room {room}"),
    "left": N_("{name} left"),
    "dropped": N_("{name} lost the connection; the seat in room {room} is held"),
    "turned_away": N_("Closed a connection from {address}: {cause}"),
    "room_opened": N_("{name} opened room {room} for {game}"),
    "room_changed": N_("{name} changed room {room} to {game}"),
    "room_closed": N_("Room {room} closed"),
    "game_started": N_("Room {room}: {first} and {second} began {game}"),
    "game_won": N_("Room {room}: {winner} beat {loser} ({reason})"),
    "game_drawn": N_("Room {room}: {first} and {second} drew ({reason})"),
    "team_saved": N_("Room {room}: {name} saved the game"),
    "team_finished": N_("Room {room}: {players} finished with a score of {score}"),
    "tournament_opened": N_("A tournament of {game} takes entries"),
    "round_began": N_("Round {round} of the tournament began"),
    "tournament_won": N_("The tournament is over. First place: {players}"),
    "stopped": N_("The server has stopped; running games go on when it starts again"),
    # Answers to commands.
    "online": N_("Online: {count}"),
    "person": N_("- {name}, room {room}, from {address}"),
    "person_away": N_("- {name}, room {room}, away"),
    "rooms": N_("Rooms: {count}"),
    "room": N_("- {room}: {game}, {stage}: {players}"),
    "said": N_("To everyone: {text}"),
    "kicked": N_("{name} was kicked"),
    "kept_out": N_("{name} was removed, and stays out"),
    "allowed": N_("{name} may come back"),
    "not_removed": N_("Nobody called {name} is kept out"),
    "room_stopped": N_("Room {room} was stopped"),
    "no_such_player": N_("Nobody is called {name}"),
    "no_such_room": N_("There is no room {room}"),
    "standing": N_("{place}. {name}: {points}"),
    "tournament_refused": N_("The tournament’s command was refused: {cause}"),
    "tournament_help": N_("After tournament: open GAME 300+3 [OPTIONS], add NAME, drop NAME, start, end"),
    "help": N_("Commands: who, rooms, say TEXT, kick NAME, allow NAME, stop ROOM, tournament, quit"),
    # Trouble that the server outlives.
    "cannot_save": N_("Cannot save to {path} ({cause}); games go on, but would not survive a restart"),
    "saving_again": N_("Saving to {path} works again"),
    "data_damaged": N_("The saved rooms were damaged; the file is kept as {path}"),
    "salvaged": N_("Rescued from it: rooms: {rooms}, saved games: {games}, scores: {scores}"),
    "room_damaged": N_("Room {room} could not be restored"),
    "computer_failed": N_("Room {room}: the computer could not think, and plays quick moves ({cause})"),
    "tournament_damaged": N_("The tournament could not be restored"),
    "fault": N_("An internal error was written to {path}"),
    # Why it could not start, or has ended.
    "port_busy": "Port {port} is in use. Stop the other server, or choose another port with --port",
    "port_forbidden": "This account may not listen on port {port}. Choose one above 1023 with --port",
    "bad_host": N_("Cannot listen on {host}: it is not an address of this machine"),
    "bad_certificate": "Cannot use the certificate and key: {detail}",
    "data_in_use": N_("Another server is using {path}"),
    "data_newer": N_("{path} was written by a newer Quadrille"),
    "data_unreadable": N_("The stored games in {path} cannot be read. Check the disk and the permissions"),
    "crashed": N_("The server ended unexpectedly"),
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
