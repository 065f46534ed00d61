"""Runs the server's tournament: seats each round, takes the results, and rules on those who are missing."""

import secrets
import time

from game.ai.cast import rivals_of
from game.core.errors import Refusal
from game.core.rules import Outcome
from game.net import messages as wire
from game.rules.catalogue import is_duel
from game.server.duel import Duel
from game.server.hub import KEEP_SECONDS, Hub
from game.server.kinds import new_room
from game.server.part import Part
from game.server.room import Room, User
from game.server.seating import free_number
from game.server.tournament.bulletin import Bulletin, describe
from game.server.tournament.crosstable import Game
from game.server.tournament.event import Entrant, Event

_NOTE = "tournament"
_MARKS: dict[int | None, tuple[wire.Mark, ...]] = {
    0: ("won", "lost"),
    1: ("lost", "won"),
    None: ("drew", "drew"),
}


class Director(Part):
    """`open`, `enter`, `withdraw`, `start` and `end` are the host's orders, and raise `Refusal`."""

    takes = wire.TournamentFromClient

    def __init__(self, hub: Hub) -> None:
        self._hub, self._bulletin = hub, Bulletin(hub)
        self.event: Event | None = None
        self._users: dict[str, User] = {}
        """The entrants, by name."""
        self._due = 0.0
        """When the break ends, or those who are missing lose."""
        self._resumed: float | None = 0.0
        """None from a restart until the players are back: the server's absence costs nobody a game."""

    def open(self, setup: wire.Setup) -> None:
        if self.event and self.event.table.rounds and not self.event.over:
            raise Refusal("tournament_running")
        room = new_room(0, setup, self._hub)
        if not is_duel(setup.game):
            raise Refusal("not_for_two")
        self._dismiss()
        self.event, self._resumed = Event(secrets.token_hex(8), room.setup), 0.0
        self._bulletin.rules_version = room.rules_version
        self._hub.log("tournament_opened", game=setup.game)
        self._save()

    def enter(self, user: User) -> None:
        event = self._current()
        if user.peer and not user.peer.dialect.plays(event.setup.game, self._bulletin.rules_version):
            raise Refusal("needs_newer")
        if user.rival and user.rival not in rivals_of(event.setup.game).values():
            raise Refusal("no_such_rival")
        event.enter(Entrant(user.name, user.key))
        if not (user.rival and user.name in self._users):
            self._users[user.name] = self._expect(user)
        self._save()

    def withdraw(self, name: str) -> None:
        """A game that is under way is played out."""
        event = self._current()
        if (entrant := event.find(name)) is None:
            raise Refusal("not_entered")
        event.withdraw(entrant)
        if not event.find(name) and (user := self._users.pop(name, None)):
            self._hub.stop_expecting(user)
        self._save()

    def start(self) -> None:
        """Also cuts short a break, or the wait after a restart."""
        event = self._current()
        if not event.table.rounds and len(event.entrants) < 2:
            raise Refusal("too_few_entrants")
        if self._resumed is None:
            self._resume()
        elif not event.unfinished:
            self._advance(event)

    def end(self) -> None:
        """Games under way go on as friendly ones. A tournament that is over, or not begun, is removed."""
        if (event := self.event) is None:
            raise Refusal("no_tournament")
        if event.over or not event.table.rounds:
            self._dismiss()
            self.event = None
        else:
            event.over = True
            self._conclude(event)
        self._save()

    # What the hub tells.

    def handle(self, user: User, message: wire.TournamentFromClient) -> None:
        self._hub.allowances.spend("inquiries", user.origin, user.name)
        if isinstance(message, wire.Spectate):
            self._bulletin.subscribe(user, message.on)
        elif message.entered:
            self.enter(user)
        else:
            self.withdraw(user.name)
        self._publish()

    def restore(self) -> None:
        hub, event = self._hub, self._hub.notes.get(_NOTE, Event)
        if event is None or event.saved < time.time() - KEEP_SECONDS:
            return
        try:
            event.check()
            self._bulletin.rules_version = new_room(0, event.setup, hub).rules_version
        except Refusal:
            hub.log("tournament_damaged")
            return
        self.event, self._resumed = event, None if event.table.rounds else 0.0
        if not event.over:
            self._users = {e.name: self._expect(User(e.name, e.key)) for e in event.entrants}
        for game in event.games:
            room, names = hub.rooms.get(game.room), [event.entrants[player].name for player in game.players]
            if room and [player.name for player in room.players] == names and not event.over:
                room.fixed = True
                self._users |= {player.name: player for player in room.players}
            else:
                game.room = 0
        self._publish()

    def welcomed(self, user: User) -> None:
        self._bulletin.greet(user)

    def departed(self, user: User) -> None:
        self._bulletin.subscribe(user, False)

    def game_over(self, room: Room, outcome: Outcome) -> None:
        if self.event and (game := self._game_in(room)):
            self._record(self.event, game, _MARKS[outcome.winner])
            self._publish()  # Now, for the last position: a player may be leaving.

    def room_closed(self, room: Room) -> None:
        """A game that has no result is played again."""
        if game := self._game_in(room):
            game.room, self._due = 0, self._hub.now() + self._hub.limits.no_show_seconds
            self._save()

    def tick(self) -> None:
        for name, user in list(self._users.items()):
            if not (user.rival or user.expected) and (entrant := self._current().find(name)) and entrant.key:
                entrant.key = ""  # Only a kick frees an entrant's name.
                self.withdraw(name)
        if (event := self.event) and event.table.rounds and not event.over:
            if self._resumed is None and self._most_are_back(event):
                self._resume()
            if self._resumed is not None:
                self._run(event)
        self._publish()

    # Running a round.

    def _run(self, event: Event) -> None:
        for game in event.games:
            if game.room and (not (room := self._room_of(game)) or room.stage == "waiting"):
                self._release(game)
        if not event.unfinished and self._hub.now() >= self._due:
            self._advance(event)
        for game in event.unfinished:
            if room := self._room_of(game):
                self._forfeit_absent(event, game, room)
            else:
                self._seat_or_default(event, game)

    def _advance(self, event: Event) -> None:
        finished = event.games
        event.advance()
        for game in finished:
            self._empty_room(game)
        if event.over:
            self._conclude(event)
        else:
            self._due = self._hub.now() + self._hub.limits.no_show_seconds
            self._hub.log("round_began", round=len(event.table.rounds))
            self._run(event)
        self._save()

    def _seat_or_default(self, event: Event, game: Game) -> None:
        entrants = [event.entrants[player] for player in game.players]
        absent = [entrant.withdrawn for entrant in entrants]
        if not any(absent):
            absent = [not self._is_free(entrant) for entrant in entrants]
            if not any(absent):
                self._seat(event, game, entrants)
            if not any(absent) or self._hub.now() < self._due:
                return
        self._record(event, game, tuple("absent" if missing else "walkover" for missing in absent))

    def _seat(self, event: Event, game: Game, entrants: list[Entrant]) -> None:
        hub = self._hub
        room = new_room(free_number(hub), event.setup, hub)
        assert isinstance(room, Duel)
        hub.rooms[room.number], room.fixed, game.room = room, True, room.number
        for entrant in entrants:
            hub.move(self._users[entrant.name], room)
        room.start()
        self._save()

    def _forfeit_absent(self, event: Event, game: Game, room: Duel) -> None:
        assert self._resumed is not None
        since = self._hub.now() - self._hub.limits.hold_seconds
        gone = [user for user in room.players if user.away and max(user.away_since, self._resumed) < since]
        if len(gone) == 2:
            self._record(event, game, ("absent", "absent"))
            self._hub.close_room(room)
        elif gone:
            room.forfeit(gone[0])

    def _record(self, event: Event, game: Game, marks: tuple[wire.Mark, ...]) -> None:
        event.record(game, marks)
        if not event.unfinished:
            self._due = self._hub.now() + self._hub.limits.break_seconds
        self._save()

    def _conclude(self, event: Event) -> None:
        for game in event.games:
            self._release(game)
        winners = [event.entrants[rank.player].name for rank in event.table.standings() if rank.place == 1]
        self._hub.log("tournament_won", players=", ".join(winners))
        self._dismiss()

    def _is_free(self, entrant: Entrant) -> bool:
        if (user := self._users[entrant.name]).rival:
            return True
        assert self.event is not None
        game, version = self.event.setup.game, self._bulletin.rules_version
        return user.peer is not None and user.peer.dialect.plays(game, version) and not user.playing

    def _most_are_back(self, event: Event) -> bool:
        users = (self._users[entrant.name] for entrant in event.entrants if not entrant.withdrawn)
        people = [user for user in users if not user.rival]
        return 2 * sum(user.peer is not None for user in people) > len(people) or not people

    def _resume(self) -> None:
        assert self.event is not None
        limits, self._resumed = self._hub.limits, self._hub.now()
        self._due = self._resumed + (
            limits.no_show_seconds if self.event.unfinished else limits.break_seconds
        )

    # Rooms.

    def _room_of(self, game: Game) -> Duel | None:
        room = self._hub.rooms.get(game.room)
        return room if isinstance(room, Duel) and room.fixed else None

    def _game_in(self, room: Room) -> Game | None:
        games = self.event.unfinished if self.event and room.fixed else []
        return next((game for game in games if game.room == room.number), None)

    def _release(self, game: Game) -> None:
        """Its room becomes an ordinary one."""
        room, game.room = self._room_of(game), 0
        if room:
            room.fixed = False
            room.announce()
            if not room.people:
                self._hub.close_room(room)

    def _empty_room(self, game: Game) -> None:
        if (room := self._room_of(game)) and room.stage == "over":
            for user in room.watchers + room.players:
                if user.room is room:
                    self._hub.evict(user)
        self._release(game)

    # Keeping and telling.

    def _current(self) -> Event:
        if self.event is None or self.event.over:
            raise Refusal("no_tournament")
        return self.event

    def _expect(self, user: User) -> User:
        return user if user.rival or not user.key else self._hub.expect(user.name, user.key)

    def _dismiss(self) -> None:
        for user in self._users.values():
            self._hub.stop_expecting(user)
        self._users = {}

    def _save(self) -> None:
        if self.event:
            self.event.saved = time.time()
        self._hub.notes.put(_NOTE, self.event)

    def _publish(self) -> None:
        if (event := self.event) is None:
            self._bulletin.publish(None, 0, [])
            return
        away = {name for name, user in self._users.items() if user.away}
        rooms = [self._room_of(game) for game in event.games]
        self._bulletin.publish(describe(event, away, paused=self._resumed is None), self._due, rooms)
