"""A room for Lines Together: one to eight players, who come and go while the game runs."""

import math
import secrets
import time
from collections.abc import Callable
from typing import Self

import msgspec
from msgspec import Struct

from game.core.errors import Refusal
from game.core.record import Record
from game.net import messages as wire
from game.rules.catalogue import new_record, read_options, write_options
from game.rules.lines_together import LINES_TOGETHER, TICKS_A_SECOND
from game.rules.lines_together.commands import opening_seed
from game.server.archive import LEFT
from game.server.move_log import PIECE_MOVES, MoveLog
from game.server.pace import Steps
from game.server.room import Room, Services, User
from game.server.team_views import Audience, part_of
from game.table.team_host import TeamHost

_MOVES_A_STEP = 50
_PHASE_SECONDS = 0.0125
"""Rooms tick at four moments within a tick, so that many share one commit without all waiting for it."""


class _Saved(Struct):
    players: list[tuple[wire.Name, str, int | None]]
    """Names, keys and seats."""
    game_id: wire.Key
    lineage: wire.Key
    head: Record
    """Its moves are in the archive."""


def _replay(host: TeamHost, log: MoveLog) -> Steps[None]:
    for start in range(0, len(log), PIECE_MOVES):
        moves = log.read(start, PIECE_MOVES)
        for first in range(0, len(moves), _MOVES_A_STEP):
            host.apply(moves[first : first + _MOVES_A_STEP])
            yield


class Team(Room):
    def __init__(self, number: int, setup: wire.Setup, services: Services) -> None:
        self._options = read_options(setup.game, setup.options)
        super().__init__(number, wire.Setup(setup.game, write_options(setup.game, self._options)), services)
        self._audience = Audience(services)
        self._seats = self._audience.seats
        self._last_finished: tuple[str, Record, MoveLog] | None = None
        self._epoch, self._paused = 0.0, True
        self._alarm: float | None = None
        self._deal()

    @classmethod
    def restore(cls, number: int, data: bytes, services: Services) -> Self:
        saved = msgspec.json.decode(data, type=_Saved)
        room = cls(number, wire.Setup(LINES_TOGETHER.game, saved.head.options), services)
        host, log = TeamHost(saved.head), services.archive.moves(number)
        if not len(log):
            raise Refusal("moves_missing")
        for _ in _replay(host, log):
            pass
        room._load(host, log, saved.lineage)
        room._game_id = saved.game_id
        # Salvage may have lost the last moves, and with them somebody's coming or going.
        agents = {agent.seat: agent.name for agent in host.world.agents if agent.present}
        for name, key, seat in saved.players:
            room.players.append(User(name, key, None, room, services.now()))
            if seat is not None and agents.get(seat) == name:
                room._seats[room.players[-1]] = seat
        if not room.players:
            raise Refusal("bad_players")
        for seat in agents.keys() - room._seats.values():
            host.leave(seat, host.world.tick)
        if room.stage == "over":
            room._last_finished = (room._game_id, host.head, log)
        log.extend(host.take_moves())
        room._written = len(log)
        # All the moves are written again, since salvage or version 1 may have left other rows.
        services.archive.put_moves(number, log, 0)
        return room

    @classmethod
    def resume(cls, save_id: str, services: Services) -> Steps[Callable[[int], Room]]:
        """Replays the save, and then gives what makes its room under a number."""
        lineage, head, log = services.archive.kept(save_id)
        host = TeamHost(head)
        yield from _replay(host, log)
        host.dismiss()

        def make(number: int) -> Room:
            room = cls(number, wire.Setup(LINES_TOGETHER.game, head.options), services)
            room._load(host, log, lineage)
            room._kept_at = room._resumed_at = host.world.lines.moves
            return room

        return make

    def dump(self) -> bytes:
        players = [(player.name, player.key, self._seats.get(player)) for player in self.players]
        return wire.encode(_Saved(players, self._game_id, self._lineage, self._host.head))

    @property
    def stage(self) -> wire.Stage:
        return "over" if self._host.world.ended else "playing"

    @property
    def at_stake(self) -> int:
        return self._host.world.lines.moves - self._kept_at if self.stage == "playing" else 0

    @property
    def abandoned(self) -> bool:
        """A game that was only resumed is still in its save, and need not wait for long."""
        if self._resumed_at == self._host.world.lines.moves:
            return (self.deserted_for or 0) > self.services.limits.hold_seconds
        return super().abandoned

    def save_whole(self) -> None:
        super().save_whole()
        self.services.archive.put_moves(self.number, self._log, 0)

    def info(self) -> wire.RoomInfo:
        players = tuple(wire.Member(user.name, False, user.away) for user in self.players)
        return self._info(players, min(self._host.world.lines.score, 1_000_000))

    def show(self, user: User) -> None:
        self._audience.forget(user)
        self._publish()

    def handle(self, user: User, message: wire.FromClient) -> None:
        if isinstance(message, wire.Follow):
            self._audience.follow(user, message.seat, self._host.world)
            self._publish()
        elif user not in self.players:
            raise Refusal("not_seated")
        elif isinstance(message, wire.Fetch):
            if self._last_finished is None or self._last_finished[0] != message.game_id:
                raise Refusal("no_game")
            self.services.send(user, part_of(*self._last_finished, message.start))
        elif isinstance(message, wire.Start):
            self._play_again()
        elif not isinstance(message, wire.Act | wire.Save):
            raise Refusal("not_offered")
        elif self.stage == "over":
            raise Refusal("game_over")
        elif isinstance(message, wire.Save):
            self._save(user)
        else:
            try:
                self._host.order(self._seats[user], message.serial, message.command)
            except Refusal:
                self._publish()  # The dropped commands count as done.
                raise
            self._set_timer()

    def before_leaving(self, player: User) -> None:
        if (seat := self._seats.pop(player, None)) is not None:
            self._host.leave(seat, self._tick)
        if self.people == [player]:
            self.before_closing()

    def before_closing(self) -> None:
        """Save an unfinished game, so that leaving or dropping does not lose it."""
        if self.at_stake:
            self._keep(automatic=True)
            self._kept_at = self._host.world.lines.moves

    def release(self, user: User) -> None:
        super().release(user)
        self._audience.depart(user)
        self._changed()

    def presence_changed(self, player: User) -> None:
        if self._paused:
            self._start_clock()
        if player in self._seats:
            self._host.interrupt(self._seats[player])
        else:
            self._seat(player)
        self._audience.forget(player)
        self.announce()
        self._changed()

    def wake(self) -> None:
        self._alarm = None
        if self._tick > self._host.world.tick:
            by_seat = {seat: player for player, seat in self._seats.items()}
            for seat, refusal in self._host.run(self._tick):
                self.services.refuse(by_seat[seat], refusal, "act")
        self._changed()
        for player in [player for player in self._held if self._hold_ends(player) <= self.services.now()]:
            self.services.evict(player)

    def _deal(self) -> None:
        seed = opening_seed(self.services.new_seed())
        self._load(TeamHost(new_record(self.setup.game, self._options, seed)), MoveLog())

    def _load(self, host: TeamHost, log: MoveLog, lineage: str = "") -> None:
        self._host, self._log, self._game_id = host, log, secrets.token_hex(8)
        self._lineage = lineage or self._game_id
        """The same for a game and all that are resumed from its saves."""
        self._written = self._kept_at = 0
        """How many commands are in the archive, and how many balls had been moved at the last save."""
        self._resumed_at: int | None = None
        self._seats.clear()

    @property
    def _tick(self) -> int:
        """After a restart, time is stopped until a player is back."""
        return 0 if self._paused else math.floor((self.services.now() - self._epoch) * TICKS_A_SECOND)

    def _start_clock(self) -> None:
        now = self.services.now()
        self._epoch = now - now % _PHASE_SECONDS - self._host.world.tick / TICKS_A_SECOND
        self._paused = False

    def _seat(self, player: User) -> None:
        if (seat := self._host.join(player.name, self._tick)) is not None:
            self._seats[player] = seat

    def _play_again(self) -> None:
        if self.stage != "over":
            raise Refusal("already_started")
        self._deal()
        self._start_clock()
        for player in self.players:
            self._seat(player)
        self.services.save(self)
        self.announce()
        self._changed()

    @property
    def _names(self) -> tuple[str, ...]:
        return tuple(agent.name for agent in self._host.world.agents)

    def _keep(self, automatic: bool) -> None:
        host, world, save_id = self._host, self._host.world, self._lineage + LEFT * automatic
        now, score = int(time.time()), world.lines.score
        about = wire.SavedGame(save_id, self._names, score, now, world.options, automatic)
        self._log.extend(host.take_moves())
        self.services.archive.keep(about, host.head, self._log, self.origin, world.lines.moves)
        self.services.save(None)

    def _save(self, user: User) -> None:
        self.services.allowances.spend("saves", user.origin, user.name)
        self._keep(automatic=False)
        if not self.services.commit():
            raise Refusal("cannot_save")
        self._kept_at = self._host.world.lines.moves
        self.services.log("team_saved", room=self.number, name=user.name)
        for member in self.members:
            self.services.send(member, wire.Saved(user.name))

    def _changed(self) -> None:
        self._log.extend(self._host.take_moves())
        if len(self._log) > self._written:
            self.services.archive.put_moves(self.number, self._log, self._written)
            self._written = len(self._log)
            self.services.save(None)
            if self._host.world.ended:
                self._finish()
        self._publish()
        self._set_timer()

    def _finish(self) -> None:
        archive, score = self.services.archive, self._host.world.lines.score
        self._last_finished = (self._game_id, self._host.head, self._log)
        archive.discard(self._lineage + LEFT)
        archive.add_score(LINES_TOGETHER.variant(self._options), self._lineage, self._names, score)
        self.services.log("team_finished", room=self.number, players=", ".join(self._names), score=score)
        teams = archive.listing("")
        for member in self.members:
            self.services.send(member, teams)
        self.announce()

    def _publish(self) -> None:
        self._audience.publish(self.members, self._host, self._game_id, self._lineage)

    @property
    def _held(self) -> list[User]:
        """The dropped players who will lose their seats. If all have dropped, the game waits for them."""
        away = [player for player in self.players if player.away]
        return away if len(away) < len(self.people) or self.stage == "over" else []

    def _hold_ends(self, player: User) -> float:
        return player.away_since + self.services.limits.hold_seconds

    def _set_timer(self) -> None:
        """Wake at the next tick or the end of a hold. An idle room has no timer."""
        times = [self._hold_ends(player) for player in self._held]
        if not self._paused and (tick := self._host.next_tick) is not None:
            times.append(self._epoch + max(tick, self._tick + 1) / TICKS_A_SECOND)
        if times and (self._alarm is None or min(times) < self._alarm):
            self._alarm = min(times)
            self.wake_in(max(0, self._alarm - self.services.now()) + 0.0002)
