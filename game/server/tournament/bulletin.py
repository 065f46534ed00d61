"""What clients are told of a tournament: the standings go to all, and the live boards to those who ask."""

import math
from collections.abc import Collection, Sequence

from msgspec import Raw

from game.core.errors import Refusal
from game.net import messages as wire
from game.server.duel import Duel
from game.server.hub import Hub
from game.server.room import User
from game.server.tournament.event import Event


def describe(event: Event, away: Collection[str] = (), paused: bool = False) -> wire.Tournament:
    table, results, standings = event.table, event.table.results(), []
    for player, place, points, tie_break in table.standings():
        entrant, marks = event.entrants[player], {result.round: result.mark for result in results[player]}
        row = tuple(marks.get(number, "none") for number in range(len(table.rounds)))
        presence: wire.Attendance = (
            "withdrawn" if entrant.withdrawn else "away" if entrant.name in away else "here"
        )
        standings.append(wire.Standing(entrant.name, place, points, tie_break, row, presence))
    pairings = tuple(
        wire.Pairing(tuple(event.entrants[player].name for player in game.players), game.marks, game.room)
        for game in event.games
    )
    return wire.Tournament(
        id=event.id,
        setup=event.setup,
        stage=_stage(event, paused),
        swiss=table.swiss,
        round=len(table.rounds),
        rounds=event.rounds,
        takes_entries=event.takes_entries,
        standings=tuple(standings),
        pairings=pairings,
    )


def _stage(event: Event, paused: bool) -> wire.Phase:
    if event.over:
        return "over"
    if not event.table.rounds:
        return "entries"
    return "paused" if paused else "round" if event.unfinished else "break"


class Bulletin:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self.rules_version = 1
        """Of the tournament's game. A client that lacks it is told nothing."""
        self._tournament: wire.Tournament | None = None
        self._due = 0.0
        self._spectators: set[User] = set()
        self._boards: dict[int, tuple[object, bytes]] = {}
        """By pairing: which position was last sent, and its message. It outlasts the room."""

    def greet(self, user: User) -> None:
        if self._tournament:
            self._tell([user])

    def subscribe(self, user: User, on: bool) -> None:
        self._spectators.discard(user)
        if on:
            if len(self._spectators) >= self._hub.limits.watchers:
                raise Refusal("too_many_watchers")
            self._spectators.add(user)
            for _position, board in self._boards.values() if self._follows(user) else ():
                self._hub.send(user, board)

    def publish(self, tournament: wire.Tournament | None, due: float, rooms: Sequence[Duel | None]) -> None:
        """Sends what has changed."""
        if (tournament, due) != (self._tournament, self._due):
            if not (tournament and tournament.same_round(self._tournament)):
                self._boards.clear()
            self._tournament, self._due = tournament, due
            self._tell(self._hub.users.values())
        for pairing, room in enumerate(rooms[: wire.LIVE_BOARDS]):
            if room and room.game:
                self._show(pairing, room, (room.game.id, room.game.revision, room.info().players))

    def _show(self, pairing: int, room: Duel, position: object) -> None:
        if pairing in self._boards and self._boards[pairing][0] == position:
            return
        fields = {"type": "board", "pairing": pairing, "room": room.info(), "state": Raw(room.public_state())}
        self._boards[pairing] = position, (board := wire.encode(fields))
        for user in filter(self._follows, self._spectators):
            self._hub.send(user, board)

    def _tell(self, users: Collection[User]) -> None:
        seconds = max(0, math.ceil(self._due - self._hub.now()))
        news, none = wire.encode(wire.Standings(self._tournament, seconds)), wire.encode(wire.Standings())
        for user in users:
            if user.peer and user.peer.dialect.version > 1:
                self._hub.send(user, news if self._follows(user) else none)

    def _follows(self, user: User) -> bool:
        if not (self._tournament and user.peer and user.peer.dialect.version > 1):
            return False
        return user.peer.dialect.plays(self._tournament.setup.game, self.rules_version)
