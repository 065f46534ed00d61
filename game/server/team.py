"""A room for Lines Together: one to eight players, who come and go while the game runs."""

import math
import secrets
import time
from typing import Self

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.record import Record
from game.net import messages as wire
from game.rules.catalogue import new_record, read_options, write_options
from game.rules.lines_together import LINES_TOGETHER, SEATS, TICKS_A_SECOND
from game.server.limits import Allowance
from game.server.room import Room, Services, User
from game.server.team_views import Audience, part_of
from game.table.team_host import TeamHost

_LEFT = "00"
"""Ends the id of the save that is made when a game's last player leaves."""
_PHASE_SECONDS = 0.0125
"""Rooms tick at four moments within a tick, so that many share one commit without all waiting for it."""


class _Saved(Struct):
    players: list[tuple[wire.Name, str, int | None]]
    """Names, keys and seats."""
    game_id: wire.Key
    lineage: wire.Key
    head: Record
    """Its moves are in the archive."""


class Team(Room):
    capacity = SEATS

    def __init__(self, number: int, setup: wire.Setup, services: Services) -> None:
        self._options = read_options(setup.game, setup.options)
        super().__init__(number, wire.Setup(setup.game, write_options(setup.game, self._options)), services)
        self._audience = Audience(services)
        self._seats = self._audience.seats
        self._saving = Allowance(services.limits.saves)
        self._last_finished: tuple[str, Record] | None = None
        self._epoch, self._paused = 0.0, True
        self._alarm: float | None = None
        self._load(new_record(setup.game, self._options, services.new_seed()))

    @classmethod
    def restore(cls, number: int, data: bytes, services: Services) -> Self:
        saved = msgspec.json.decode(data, type=_Saved)
        room = cls(number, wire.Setup(LINES_TOGETHER.game, saved.head.options), services)
        room._load(replace(saved.head, moves=services.archive.moves(number)), saved.lineage)
        room._game_id, room._written = saved.game_id, len(room._host.match.moves)
        for name, key, seat in saved.players:
            room.players.append(User(name, key, None, room, time.monotonic()))
            if seat is not None:
                room._seats[room.players[-1]] = seat
        present = [agent.seat for agent in room._host.world.agents if agent.present]
        if room.stage == "over":
            room._last_finished = (room._game_id, room._host.record)
        elif sorted(room._seats.values()) != present or len(present) != len(room.players):
            raise Refusal("bad_players")
        return room

    @classmethod
    def resume(cls, save_id: str, services: Services, number: int) -> Self:
        about, record = services.archive.kept(save_id)
        room = cls(number, wire.Setup(LINES_TOGETHER.game, record.options), services)
        room._load(record, about.id.removesuffix(_LEFT) if about.automatic else about.id)
        room._host.dismiss()
        room._kept_at = room._host.world.lines.moves
        return room

    def dump(self) -> bytes:
        players = [(player.name, player.key, self._seats.get(player)) for player in self.players]
        return wire.encode(_Saved(players, self._game_id, self._lineage, self._host.head))

    @property
    def stage(self) -> wire.Stage:
        return "over" if self._host.world.ended else "playing"

    def info(self) -> wire.RoomInfo:
        players = tuple(wire.Member(user.name, False, not user.peer) for user in self.players)
        score = min(self._host.world.lines.score, 1_000_000)
        return wire.RoomInfo(
            self.number, self.setup, self.stage, players, SEATS, len(self.watchers), score, self.rules_version
        )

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
        # So that no game is lost by leaving it.
        unsaved = self.stage == "playing" and self._host.world.lines.moves > self._kept_at
        if unsaved and len(self.players) == 1:
            self._keep(automatic=True)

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
        for player in [player for player in self._held if self._hold_ends(player) <= time.monotonic()]:
            self.services.evict(player)

    def _load(self, record: Record, lineage: str = "") -> None:
        self._host, self._game_id = TeamHost(record), secrets.token_hex(8)
        self._lineage = lineage or self._game_id
        """The same for a game and all that are resumed from its saves."""
        self._written = self._kept_at = 0
        """How many commands are in the archive, and how many balls had been moved at the last save."""
        self._seats.clear()

    @property
    def _tick(self) -> int:
        """After a restart, time stands until somebody is back."""
        return 0 if self._paused else math.floor((time.monotonic() - self._epoch) * TICKS_A_SECOND)

    def _start_clock(self) -> None:
        now = time.monotonic()
        self._epoch = now - now % _PHASE_SECONDS - self._host.world.tick / TICKS_A_SECOND
        self._paused = False

    def _seat(self, player: User) -> None:
        if (seat := self._host.join(player.name, self._tick)) is not None:
            self._seats[player] = seat

    def _play_again(self) -> None:
        if self.stage != "over":
            raise Refusal("already_started")
        self._load(new_record(self.setup.game, self._options, self.services.new_seed()))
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
        world, save_id = self._host.world, self._lineage + _LEFT * automatic
        now, score = int(time.time()), world.lines.score
        self.services.archive.discard(self._lineage + _LEFT)
        self.services.archive.keep(
            wire.SavedGame(save_id, self._names, score, now, world.options, automatic), self._host.record
        )

    def _save(self, user: User) -> None:
        if not self._saving.spend():
            raise Refusal("too_fast")
        self._keep(automatic=False)
        if not self.services.commit():
            raise Refusal("cannot_save")
        self._kept_at = self._host.world.lines.moves
        self.services.log("team_saved", room=self.number, name=user.name)
        for member in self.members:
            self.services.send(member, wire.Saved(user.name))

    def _changed(self) -> None:
        moves, world = self._host.match.moves, self._host.world
        if len(moves) > self._written:
            self.services.archive.note_moves(self.number, self._written, moves[self._written :])
            self._written = len(moves)
            self.services.save(None)
            if world.ended:
                self._finish()
        self._publish()
        self._set_timer()

    def _finish(self) -> None:
        archive, score = self.services.archive, self._host.world.lines.score
        self._last_finished = (self._game_id, self._host.record)
        archive.discard(self._lineage + _LEFT)
        archive.add_score(LINES_TOGETHER.variant(self._options), self._lineage, self._names, score)
        self.services.log("team_finished", room=self.number, players=", ".join(self._names), score=score)
        self.services.commit()
        teams = archive.listing("")
        for member in self.members:
            self.services.send(member, teams)
        self.announce()

    def _publish(self) -> None:
        self._audience.publish(self.members, self._host, self._game_id, self._lineage)

    @property
    def _held(self) -> list[User]:
        """The dropped players whose time is running. A game that everybody has dropped from is kept."""
        away = [player for player in self.players if not player.peer]
        return away if len(away) < len(self.players) or self.stage == "over" else []

    def _hold_ends(self, player: User) -> float:
        return player.away_since + self.services.limits.hold_seconds

    def _set_timer(self) -> None:
        """An idle room has none."""
        times = [self._hold_ends(player) for player in self._held]
        if not self._paused and (tick := self._host.next_tick) is not None:
            times.append(self._epoch + max(tick, self._tick + 1) / TICKS_A_SECOND)
        if times and (self._alarm is None or min(times) < self._alarm):
            self._alarm = min(times)
            self.wake_in(max(0, self._alarm - time.monotonic()) + 0.0002)
