"""A room for any game of turns between two, with clocks, offers and rematches."""

import math
import secrets
from typing import Literal, Self

import msgspec
from msgspec import Raw, Struct

from game.core.errors import Refusal
from game.core.match import AGREED_DRAW, ENDINGS, LEAVE, RESIGN, TIMEOUT
from game.core.record import Player, Record
from game.core.rules import Outcome
from game.net import messages as wire
from game.rules.catalogue import new_record, read_options, rules_for, write_options
from game.server.room import Room, Services, User
from game.table.clock import Clock
from game.table.host import Host
from game.table.table import Offer, Request

Cause = Literal["start", "move", "undo", "refresh"]


class _Saved(Struct):
    setup: wire.Setup
    players: list[tuple[wire.Name, str]]
    """Names and keys, by seat."""
    revision: int
    sitting: int
    game_id: str
    record: Record | None
    clock: tuple[float, float] | None


class Duel(Room):
    """During a game, a player's place in `players` is the seat."""

    def __init__(self, number: int, setup: wire.Setup, services: Services) -> None:
        rules = rules_for(setup.game)
        self._options = rules.room_options(read_options(setup.game, setup.options))
        rules.start(self._options, 0)
        options = write_options(setup.game, self._options)
        super().__init__(number, wire.Setup(setup.game, options, setup.clock), services)
        self._ready: set[User] = set()
        self._host: Host | None = None
        self._clock: Clock | None = None
        self._game_id = ""
        self._views: dict[int | None, Raw] = {}
        """The present position's views by seat, cached because each arriving watcher needs one."""
        self._revision = self._sitting = 0
        self._turn_began = [0, 0]
        """The oldest revision at which each seat may have chosen its next move."""
        self._offer: Offer | None = None
        self._offered_at = 0
        self._declined: set[Offer] = set()
        self._suspended = False
        """True from a restart until both players are back. The clocks are stopped meanwhile."""

    @classmethod
    def restore(cls, number: int, data: bytes, services: Services) -> Self:
        saved = msgspec.json.decode(data, type=_Saved)
        if len(saved.players) not in ((2,) if saved.record else (1, 2)):
            raise Refusal("bad_players")
        room = cls(number, saved.setup, services)
        room.players = [User(name, key, None, room, services.now()) for name, key in saved.players]
        room._revision, room._sitting, room._game_id = saved.revision, saved.sitting, saved.game_id
        room._turn_began, room._suspended = [saved.revision] * 2, True
        room._host = Host(saved.record) if saved.record else None
        if saved.clock and saved.setup.clock:
            room._clock = Clock(saved.clock, saved.setup.clock.increment)
        room._set_timer()
        return room

    def dump(self) -> bytes:
        left = self._clock.left(self.services.now()) if self._clock else None
        players = [(player.name, player.key) for player in self.players]
        record = self._host.record if self._host else None
        clock = (left[0], left[1]) if left else None
        return wire.encode(
            _Saved(self.setup, players, self._revision, self._sitting, self._game_id, record, clock)
        )

    @property
    def stage(self) -> wire.Stage:
        return "waiting" if self._host is None else "over" if self._host.match.outcome else "playing"

    @property
    def at_stake(self) -> int:
        return len(self._host.match.moves) if self._host and self.stage == "playing" else 0

    def info(self) -> wire.RoomInfo:
        players = tuple(wire.Member(user.name, user in self._ready, not user.peer) for user in self.players)
        progress = 0
        if self._host and (moves := self._host.match.moves):
            match = self._host.match
            progress = match.rules.progress(match.state, len(moves) - (moves[-1].text in ENDINGS))
        return self._info(players, progress)

    def show(self, user: User) -> None:
        if self._host:
            seat = self.players.index(user) if user in self.players else None
            self.services.send(user, self._state(self._host, seat, "refresh"))

    def handle(self, user: User, message: wire.FromClient) -> None:
        if user not in self.players:
            raise Refusal("not_seated")
        if isinstance(message, wire.Start):
            self._press_start(user, message.ready)
            return
        if self._host is None:
            raise Refusal("no_game")
        host, seat = self._host, self.players.index(user)
        self._check_flag(host)
        if isinstance(message, wire.Play):
            self._play(host, seat, message)
        elif isinstance(message, wire.Ask):
            self._ask(host, seat, message)
        elif isinstance(message, wire.Answer):
            self._answer(host, seat, message)

    def before_leaving(self, player: User) -> None:
        if self._host:
            self._check_flag(self._host)
            if self.stage == "playing":
                self._end(self._host, self.players.index(player), LEAVE)
        self._host = self._clock = self._offer = None
        self._ready.clear()
        self.wake_in(0)

    def presence_changed(self, player: User) -> None:
        if not player.peer and self._offer and self.players[self._offer.seat] is player:
            self._offer = None
        if not player.peer:
            self._ready.discard(player)
        if all(user.peer for user in self.players):
            self._suspended = False
        self.announce()
        self._publish("refresh")

    def wake(self) -> None:
        if self._host:
            self._check_flag(self._host)
        if self.stage != "playing":
            for player in [player for player in self.players if self._overdue(player)]:
                self.services.evict(player)
        self._publish("refresh")

    def _press_start(self, user: User, ready: bool) -> None:
        if self._host:
            raise Refusal("already_started")
        self._ready = self._ready | {user} if ready else self._ready - {user}
        if len(self._ready) < 2:
            self.announce()
            return
        if self.services.new_seed() % 2:
            self.players.reverse()
        self._sitting = self._revision + 1
        players = tuple(Player(player.name) for player in self.players)
        self._begin(new_record(self.setup.game, self._options, self.services.new_seed(), players))

    def _begin(self, record: Record) -> None:
        self._host, self._game_id, self._suspended = Host(record), secrets.token_hex(8), False
        self._ready.clear()
        if control := self.setup.clock:
            self._clock = Clock((control.seconds,) * 2, control.increment)
        first, second = (player.name for player in self.players)
        self.services.log("game_started", room=self.number, game=record.game, first=first, second=second)
        self.announce()
        self._changed(self._host, "start")

    def _play(self, host: Host, seat: int, message: wire.Play) -> None:
        acting = host.match.to_act
        if seat in acting and not self._turn_began[seat] <= message.revision <= self._revision:
            raise Refusal("stale_move")
        host.play(seat, message.move)
        if self._clock:
            self._clock.moved(seat)
        # When both are to act, one player's move does not make the other's stale.
        undisturbed = 1 - seat if 1 - seat in acting else None
        own_draw_offer = self._offer if self._offer == Offer(Request.DRAW, seat) else None
        self._changed(host, "move", undisturbed, own_draw_offer)

    def _ask(self, host: Host, seat: int, message: wire.Ask) -> None:
        request = message.request
        if code := self._why_not(host, seat, request):
            raise Refusal(code)
        if not self._sitting <= message.revision <= self._revision:
            raise Refusal("stale_move")
        if request is Request.RESIGN:
            self._end(host, seat, RESIGN)
        elif request is Request.CLAIM:
            self._end(host, 1 - seat, LEAVE)
        elif self._offer:
            self._grant(host, self._offer)
        else:
            self._offer, self._offered_at = Offer(request, seat), self._revision
            self._publish("refresh")

    def _answer(self, host: Host, seat: int, message: wire.Answer) -> None:
        offer = Offer(message.request, 1 - seat)
        if offer != self._offer or message.revision < self._offered_at:
            raise Refusal("no_offer")
        if message.accept:
            self._grant(host, offer)
            return
        self._offer = None
        if offer.request is not Request.REMATCH:
            self._declined.add(offer)
        self._publish("refresh")
        self.services.send(self.players[offer.seat], wire.Error("declined", offer.request.value, "ask"))

    def _why_not(self, host: Host, seat: int, request: Request) -> str | None:
        over = host.match.outcome is not None
        if request not in (Request.RESIGN, Request.CLAIM, Request.DRAW, Request.UNDO, Request.REMATCH):
            return "not_offered"
        if over != (request is Request.REMATCH):
            return "game_over" if over else "game_not_over"
        if request is Request.RESIGN:
            return None
        if request is Request.CLAIM:
            return None if self._overdue(self.players[1 - seat]) else "too_early"
        if request is Request.UNDO and (code := host.why_no_undo((seat,))):
            return code
        if self._offer:
            both_want_it = self._offer == Offer(request, 1 - seat) and request is not Request.UNDO
            return None if both_want_it else "offer_pending"
        return "already_declined" if Offer(request, seat) in self._declined else None

    def _grant(self, host: Host, offer: Offer) -> None:
        if offer.request is Request.DRAW:
            self._end(host, offer.seat, AGREED_DRAW)
        elif offer.request is Request.UNDO:
            host.undo((offer.seat,))
            self._changed(host, "undo")
        else:
            self.players.reverse()
            self._begin(host.rematch(self.services.new_seed(), swap=True))

    def _check_flag(self, host: Host) -> None:
        if self._clock and (seat := self._clock.flagged(self.services.now())) is not None:
            self._end(host, seat, TIMEOUT)

    def _end(self, host: Host, seat: int, ending: str) -> None:
        host.end(seat, ending)
        self._changed(host, "refresh")

    def _changed(
        self, host: Host, cause: Cause, undisturbed: int | None = None, offer: Offer | None = None
    ) -> None:
        self._revision += 1
        self._views.clear()
        self._turn_began = [
            self._turn_began[seat] if seat == undisturbed else self._revision for seat in (0, 1)
        ]
        self._offer = None if host.match.outcome else offer
        self._declined.clear()
        self.services.save(self)
        if outcome := host.match.outcome:
            self._finish(host, outcome)
        self._publish(cause)

    def _finish(self, host: Host, outcome: Outcome) -> None:
        names, log = [player.name for player in self.players], self.services.log
        if outcome.winner is None:
            log("game_drawn", room=self.number, first=names[0], second=names[1], reason=outcome.reason)
        else:
            winner, loser = names[outcome.winner], names[1 - outcome.winner]
            log("game_won", room=self.number, winner=winner, loser=loser, reason=outcome.reason)
        for seat, player in enumerate(self.players):
            result = wire.encode(wire.Result(self._game_id, seat, host.record))
            self.services.keep_result(player, result)
            self.services.send(player, result)
        self.announce()

    def _publish(self, cause: Cause) -> None:
        if host := self._host:
            if self._clock:
                acting = () if self._suspended else host.match.to_act
                # No clock runs while both are to act.
                self._clock.run(acting[0] if len(acting) == 1 else None, self.services.now())
            for seat, player in enumerate(self.players):
                self.services.send(player, self._state(host, seat, cause))
            if self.watchers:
                public = self._state(host, None, cause)
                for watcher in self.watchers:
                    self.services.send(watcher, public)
        self._set_timer()

    def _set_timer(self) -> None:
        holds = [self._hold_left(player) for player in self.players if not player.peer]
        waits = [max(0.0, hold) for hold in holds if hold > 0 or self.stage != "playing"]
        if self._clock and self._clock.running is not None:
            waits.append(self._clock.left(self.services.now())[self._clock.running])
        self.wake_in(min(waits) + 0.005 if waits else None)

    def _hold_left(self, player: User) -> float:
        return player.away_since + self.services.limits.hold_seconds - self.services.now()

    def _overdue(self, player: User) -> bool:
        return not player.peer and self._hold_left(player) <= 0

    def _view(self, host: Host, seat: int | None) -> Raw:
        if seat not in self._views:
            # The setup's options omit added ones at their defaults, which an older client would refuse.
            view = msgspec.to_builtins(host.match.view(seat)) | {"options": self.setup.options}
            self._views[seat] = Raw(wire.encode(view))
        return self._views[seat]

    def _state(self, host: Host, seat: int | None, cause: Cause) -> bytes:
        allowed: list[Request] = []
        if seat is not None:
            allowed = [request for request in Request if not self._why_not(host, seat, request)]
            if self._offer and self._offer.seat != seat:
                allowed += (Request.ACCEPT, Request.DECLINE)
        clock = None
        if self._clock:
            first, second = (round(left * 1000) for left in self._clock.left(self.services.now()))
            clock = wire.ClockState((first, second), self._clock.running)
        outcome, series = host.match.outcome, host.series
        state = wire.State(
            sitting=self._sitting,
            revision=self._revision,
            cause=cause,
            seat=seat,
            view=self._view(host, seat),
            to_act=host.match.to_act,
            outcome=outcome,
            players=(self.players[0].name, self.players[1].name),
            series=(series[0], series[1]),
            allowed=tuple(allowed),
            clock=clock,
            offer=self._offer,
            away=tuple(
                wire.Absence(place, max(0, math.ceil(self._hold_left(player))))
                for place, player in enumerate(self.players)
                if not player.peer
            ),
            game_id=self._game_id if outcome else None,
        )
        return wire.encode(state)
