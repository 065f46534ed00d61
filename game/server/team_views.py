"""What each member of a Lines Together room is told."""

from collections.abc import Iterable
from functools import cache

from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.record import Record
from game.net import messages as wire
from game.net.changes import change_between
from game.rules.lines_together.world import World
from game.server.move_log import MoveLog
from game.server.room import Services, User
from game.table.team_host import TeamHost

_PART_MOVES = 2000


class Audience:
    def __init__(self, services: Services) -> None:
        self.seats: dict[User, int] = {}
        self._services = services
        self._followed: dict[User, int] = {}
        self._told: dict[User, wire.World] = {}

    def follow(self, user: User, seat: int, world: World) -> None:
        if self._own_eye(user, world) is not None:
            raise Refusal("not_watching")
        if not _can_be_followed(world, seat):
            raise Refusal("no_such_agent")
        self._followed[user] = seat

    def forget(self, user: User) -> None:
        """This member gets the whole view next."""
        self._told.pop(user, None)

    def depart(self, user: User) -> None:
        self.forget(user)
        self._followed.pop(user, None)

    def publish(self, members: Iterable[User], host: TeamHost, game_id: str, lineage: str) -> None:
        """Somebody whose view has not changed hears nothing."""
        view_from, outcome = cache(host.view), host.match.outcome
        away = tuple(seat for player, seat in self.seats.items() if player.away)
        for user in members:
            seat = self.seats.get(user)
            done = 0 if seat is None else host.done[seat]
            view = view_from(self._eye(user, host.world))
            old = self._told.get(user)
            self._told[user] = new = wire.World(game_id, lineage, seat, view, done, outcome, away)
            if old is None or _needs_whole(old, new):
                self._services.send(user, new)
            elif change := change_between(old.view, view, None if done == old.done else done):
                self._services.send(user, change)

    def _own_eye(self, user: User, world: World) -> int | None:
        seat = self.seats.get(user)
        return seat if seat is not None and world.agents[seat].life != "out" else None

    def _eye(self, user: User, world: World) -> int | None:
        if (seat := self._own_eye(user, world)) is not None:
            return seat
        choices = (self._followed.get(user, 0), *range(len(world.agents)))
        if (seat := next((seat for seat in choices if _can_be_followed(world, seat)), None)) is None:
            return self.seats.get(user)
        self._followed[user] = seat
        return seat


def _needs_whole(old: wire.World, new: wire.World) -> bool:
    """A `Change` cannot take news away, which a newcomer in a leaver's seat does."""
    if (old.game_id, old.outcome, old.away) != (new.game_id, new.outcome, new.away):
        return True
    return any(was.name != now.name for was, now in zip(old.view.agents, new.view.agents, strict=False))


def _can_be_followed(world: World, seat: int) -> bool:
    return seat < len(world.agents) and world.agents[seat].present and world.agents[seat].life != "out"


def part_of(game_id: str, head: Record, log: MoveLog, start: int) -> bytes:
    """A team's record outgrows a message, so a client fetches it piece by piece."""
    if start >= len(log):
        raise Refusal("no_game")
    count = _PART_MOVES
    while True:
        piece = replace(head, moves=tuple(log.read(start, count)))
        data = wire.encode(wire.Part(game_id, start, len(log), piece))
        if len(data) <= wire.SERVER_MESSAGE_BYTES:
            return data
        count //= 2
