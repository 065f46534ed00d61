"""A room for any game of turns between two: its seats, its series of games, and who is told what."""

import math
from typing import Self

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.match import AGREED_DRAW, LEAVE, RESIGN, TIMEOUT
from game.core.record import Player, Record
from game.core.rules import Outcome
from game.net import messages as wire
from game.rules.catalogue import new_record, read_options, rules_for, write_options
from game.server.duel_game import REQUESTS, Cause, DuelGame
from game.server.room import Room, Services, User
from game.table.clock import Clock
from game.table.table import Offer, Request


class _Saved(Struct):
    setup: wire.Setup
    players: list[tuple[wire.Name, str]]
    """Names and keys, by seat."""
    revision: int
    sitting: int
    game_id: str
    record: Record | None
    clock: tuple[float, float] | None
    placing: float | None = None


class Duel(Room):
    """During a game, a player's place in `players` is the seat."""

    def __init__(self, number: int, setup: wire.Setup, services: Services) -> None:
        rules = rules_for(setup.game)
        self._options = rules.room_options(read_options(setup.game, setup.options))
        rules.start(self._options, 0)
        options = write_options(setup.game, self._options)
        clock = None if rules.time_limit else setup.clock
        super().__init__(number, wire.Setup(setup.game, options, clock), services)
        self.game: DuelGame | None = None
        self._ready: set[User] = set()
        self._last_revision = 0
        """Of the series before this one, so that revisions never repeat."""
        self._suspended = False
        """True from a restart until both players are back. The clocks are stopped meanwhile."""

    @classmethod
    def restore(cls, number: int, data: bytes, services: Services) -> Self:
        saved = msgspec.json.decode(data, type=_Saved)
        if len(saved.players) not in ((2,) if saved.record else (1, 2)):
            raise Refusal("bad_players")
        room = cls(number, saved.setup, services)
        room.players = [User(name, key, None, room, services.now()) for name, key in saved.players]
        room._last_revision = saved.revision
        room._suspended = any(player.away for player in room.players)  # Two computers wait for nobody.
        if saved.record:
            placing = services.limits.placing_seconds if saved.placing is None else saved.placing
            game = room.game = DuelGame(saved.record, room.setup, saved.revision, saved.sitting, placing)
            game.id = saved.game_id
            if saved.clock and saved.setup.clock:
                game.clock = Clock(saved.clock, saved.setup.clock.increment)
            game.run_clocks(room._suspended, services.now())
        room._set_timer()
        return room

    def dump(self) -> bytes:
        players = [(player.name, player.key) for player in self.players]
        if (game := self.game) is None:
            return wire.encode(_Saved(self.setup, players, self._last_revision, 0, "", None, None))
        game.run_clocks(self._suspended, self.services.now())  # A race's time is in its record.
        left = game.clock.left(self.services.now()) if game.clock else None
        clock = (left[0], left[1]) if left else None
        placing = game.placing.left(self.services.now())[0] if game.placing else None
        return wire.encode(
            _Saved(
                self.setup, players, game.revision, game.sitting, game.id, game.host.record, clock, placing
            )
        )

    @property
    def stage(self) -> wire.Stage:
        return "waiting" if self.game is None else "over" if self.game.host.match.outcome else "playing"

    @property
    def at_stake(self) -> int:
        return len(self.game.host.match.moves) if self.game and self.stage == "playing" else 0

    def info(self) -> wire.RoomInfo:
        players = tuple(wire.Member(user.name, user in self._ready, user.away) for user in self.players)
        game = self.game
        return self._info(players, game.progress, game.host.match.outcome) if game else self._info(players, 0)

    def show(self, user: User) -> None:
        if self.game:
            seat = self.players.index(user) if user in self.players else None
            if seat is None and self.stage == "over":
                self.services.send(user, wire.Watched(self.game.id, self.game.host.record))
            self.services.send(user, self._state(self.game, seat, self._shared(self.game, "refresh")))

    def handle(self, user: User, message: wire.FromClient) -> None:
        if user not in self.players:
            raise Refusal("not_seated")
        if isinstance(message, wire.Start):
            self._press_start(user, message.ready)
            return
        if self.game is None:
            raise Refusal("no_game")
        game, seat = self.game, self.players.index(user)
        self._check_flag(game)
        if isinstance(message, wire.Play):
            if (race := game.host.race) and race.running and race.counts_down(self.services.now()):
                raise Refusal("countdown")
            game.play(seat, message)
            self._changed(game, "move")
        elif isinstance(message, wire.Ask):
            self._ask(game, seat, message)
        elif isinstance(message, wire.Answer):
            self._answer(game, seat, message)

    def start(self) -> None:
        """Begin a series, with the two `players` on their seats as they stand."""
        players = tuple(Player(player.name) for player in self.players)
        record = new_record(self.setup.game, self._options, self.services.new_seed(), players)
        self._begin(record, self._last_revision + 1, self._last_revision + 1)

    def forfeit(self, player: User) -> None:
        """The player loses the running game, as by leaving."""
        assert self.game is not None
        self._end(self.game, self.players.index(player), LEAVE)

    def public_state(self) -> bytes:
        """The game as a watcher sees it."""
        assert self.game is not None
        return self._state(self.game, None, self._shared(self.game, "refresh"))

    def before_leaving(self, player: User) -> None:
        if game := self.game:
            self._check_flag(game)
            if self.stage == "playing":
                self._end(game, self.players.index(player), LEAVE)
            self.game, self._last_revision = None, game.revision
        self._ready.clear()
        self.wake_in(0)

    def presence_changed(self, player: User) -> None:
        if player.away:
            self._ready.discard(player)
            if self.game and self.game.offer and self.players[self.game.offer.seat] is player:
                self.game.offer = None
        if not any(user.away for user in self.players):
            self._suspended = False
        self.announce()
        self._publish("refresh")

    def wake(self) -> None:
        if self.game:
            self._check_flag(self.game)
        if self.stage != "playing":
            for player in [player for player in self.players if self._overdue(player)]:
                self.services.evict(player)
        self._publish("refresh")

    def _press_start(self, user: User, ready: bool) -> None:
        if self.game:
            raise Refusal("already_started")
        self._ready = self._ready | {user} if ready else self._ready - {user}
        if len(self._ready) < 2:
            self.announce()
            return
        if self.services.new_seed() % 2:
            self.players.reverse()
        self.start()

    def _begin(self, record: Record, revision: int, sitting: int) -> None:
        placing = self.services.limits.placing_seconds
        game = DuelGame(record, self.setup, revision, sitting, placing)
        self.game, self._suspended = game, False
        self._ready.clear()
        first, second = (player.name for player in self.players)
        self.services.log("game_started", room=self.number, game=self.setup.game, first=first, second=second)
        self.announce()
        self._changed(game, "start")
        for player in self.players if game.placing else ():
            if player.peer and player.peer.dialect.version < 2:  # Its window cannot show that time.
                text = f"You have {placing:.0f} seconds to place your fleet. Then it is placed at random."
                self.services.send(player, wire.Said("server", None, text))

    def _ask(self, game: DuelGame, seat: int, message: wire.Ask) -> None:
        request = message.request
        if code := self._why_not(game, seat, request):
            raise Refusal(code)
        if not game.sitting <= message.revision <= game.revision:
            raise Refusal("stale_move")
        if request is Request.RESIGN:
            self._end(game, seat, RESIGN)
        elif request is Request.CLAIM:
            self._end(game, 1 - seat, LEAVE)
        elif game.offer:
            self._grant(game, game.offer)
        else:
            game.propose(Offer(request, seat))
            self._publish("refresh")

    def _answer(self, game: DuelGame, seat: int, message: wire.Answer) -> None:
        offer = game.answered(seat, message)
        if message.accept:
            self._grant(game, offer)
        else:
            self._publish("refresh")
            self.services.send(self.players[offer.seat], wire.Error("declined", offer.request.value, "ask"))

    def _why_not(self, game: DuelGame, seat: int, request: Request) -> str | None:
        if self.fixed and request in (Request.UNDO, Request.REMATCH):
            return "in_tournament"
        return game.why_not(seat, request, request is Request.CLAIM and self._overdue(self.players[1 - seat]))

    def _grant(self, game: DuelGame, offer: Offer) -> None:
        if offer.request is Request.DRAW:
            self._end(game, offer.seat, AGREED_DRAW)
        elif offer.request is Request.UNDO:
            game.undo(offer.seat)
            self._changed(game, "undo")
        else:
            self.players.reverse()
            record = game.host.rematch(self.services.new_seed(), swap=True)
            self._begin(record, game.revision + 1, game.sitting)

    def _check_flag(self, game: DuelGame) -> None:
        if game.placing and game.placing.flagged(self.services.now()) is not None:
            for late in game.host.match.to_act:
                game.play_at_random(late, self.services.new_seed())
                self._changed(game, "move")
        if game.clock and (seat := game.clock.flagged(self.services.now())) is not None:
            self._end(game, seat, TIMEOUT)
        while game.host.race and (move := game.host.race.overdue(self.services.now())):
            game.force(move)
            self._changed(game, "move")

    def _end(self, game: DuelGame, seat: int, ending: str) -> None:
        game.end(seat, ending)
        self._changed(game, "refresh")

    def _changed(self, game: DuelGame, cause: Cause) -> None:
        game.run_clocks(self._suspended, self.services.now())
        self.services.save(self)
        outcome = game.host.match.outcome
        if outcome:
            self._finish(game, outcome)
        self._publish(cause)
        if outcome:
            self.services.game_over(self, outcome)

    def _finish(self, game: DuelGame, outcome: Outcome) -> None:
        names, log = [player.name for player in self.players], self.services.log
        if outcome.winner is None:
            log("game_drawn", room=self.number, first=names[0], second=names[1], reason=outcome.reason)
        else:
            winner, loser = names[outcome.winner], names[1 - outcome.winner]
            log("game_won", room=self.number, winner=winner, loser=loser, reason=outcome.reason)
        for seat, player in enumerate(self.players):
            result = wire.encode(wire.Result(game.id, seat, game.host.record))
            self.services.keep_result(player, result)
            self.services.send(player, result)
        for watcher in self.watchers:
            self.services.send(watcher, wire.Watched(game.id, game.host.record))
        self.announce()

    def _publish(self, cause: Cause) -> None:
        if game := self.game:
            game.run_clocks(self._suspended, self.services.now())
            shared = self._shared(game, cause)
            for seat, player in enumerate(self.players):
                self.services.send(player, self._state(game, seat, shared))
            if self.watchers:
                public = self._state(game, None, shared)
                for watcher in self.watchers:
                    self.services.send(watcher, public)
        self._set_timer()

    def _set_timer(self) -> None:
        holds = [self._hold_left(player) for player in self.players if player.away]
        waits = [max(0.0, hold) for hold in holds if hold > 0 or self.stage != "playing"]
        if self.game and (left := self.game.time_left(self.services.now())) is not None:
            waits.append(left)
        self.wake_in(min(waits) + 0.005 if waits else None)

    def _hold_left(self, player: User) -> float:
        return player.away_since + self.services.limits.hold_seconds - self.services.now()

    def _overdue(self, player: User) -> bool:
        return player.away and self._hold_left(player) <= 0

    def _shared(self, game: DuelGame, cause: Cause) -> wire.State:
        away = [
            wire.Absence(place, max(0, math.ceil(self._hold_left(player))))
            for place, player in enumerate(self.players)
            if player.away
        ]
        return game.state(cause, self.services.now(), tuple(away))

    def _state(self, game: DuelGame, seat: int | None, shared: wire.State) -> bytes:
        allowed: list[Request] = []
        if seat is not None:
            allowed = [request for request in REQUESTS if not self._why_not(game, seat, request)]
            if game.offer and game.offer.seat != seat:
                allowed += (Request.ACCEPT, Request.DECLINE)
        return wire.encode(replace(shared, seat=seat, view=game.view(seat), allowed=tuple(allowed)))
