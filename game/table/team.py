"""A table for Lines Together, where time passes and a player's commands are confirmed a little later."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable

from game.ai.cast import rival_named
from game.ai.teammate.manners import is_person
from game.core.errors import Refusal
from game.core.record import Player, Record
from game.core.rules import Outcome
from game.rules.catalogue import AnyMatch, replay
from game.rules.lines_together import LINES_TOGETHER, TICKS_A_SECOND, TogetherView
from game.rules.lines_together.commands import WAIT
from game.rules.lines_together.memory import Memory
from game.table.crew import Crew
from game.table.table import Cause, Refused, Request, Snapshot, Update
from game.table.team_host import TeamHost

_BACKLOG = 500
_RECALLED_COMMANDS, _MOST_REPLAYED = 1500, 6000
"""Of the player's own, and of the whole team's."""
_REST_TICKS = 10


class TeamTable(ABC):
    """A `Table`. Its snapshots have the cause "start" for each new game, and else "move" or "refresh"."""

    def __init__(self) -> None:
        self.memory = Memory()
        """For the scene to fill. It is kept here so that it outlasts a scene."""
        self.away: tuple[int, ...] = ()
        """The seats whose connections have dropped."""
        self._unconfirmed: deque[tuple[int, str]] = deque()
        self._updates: deque[tuple[Update, int]] = deque(maxlen=_BACKLOG)
        self._serial = self._revision = 0

    @property
    def pending(self) -> list[str]:
        """The submitted commands that the last snapshot from `poll` does not hold yet."""
        return [command for _, command in self._unconfirmed]

    @property
    def waiting(self) -> bool:
        return True

    def submit(self, move: str) -> None:
        """A command without its tick."""
        self._serial += 1
        if self._order(self._serial, move):
            self._unconfirmed.append((self._serial, move))

    def poll(self) -> Update | None:
        if not self._updates:
            return None
        update, done = self._updates.popleft()
        while self._unconfirmed and self._unconfirmed[0][0] <= done:
            self._unconfirmed.popleft()
        return update

    def refuse(self, refused: Refused) -> None:
        self._updates.append((refused, 0))

    def pass_time(self, seconds: float) -> None:  # noqa: B027
        """For a table that keeps the time itself."""

    def request(self, request: Request) -> None:
        self.refuse(Refused("undo_off" if request is Request.UNDO else "not_offered"))

    @abstractmethod
    def record(self) -> Record | None: ...

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _order(self, serial: int, command: str) -> bool:
        """Returns whether the command is on its way."""

    def _show(
        self, cause: Cause, view: TogetherView, seat: int | None, outcome: Outcome | None, done: int
    ) -> None:
        self._revision += 1
        snapshot: Snapshot[TogetherView] = Snapshot(
            game=LINES_TOGETHER.game,
            revision=self._revision,
            cause=cause,
            view=view,
            seat=seat,
            mine=() if seat is None else (seat,),
            to_act=() if outcome else tuple(agent.seat for agent in view.agents if agent.walks),
            outcome=outcome,
            players=tuple(Player(agent.name, remote=agent.seat != seat) for agent in view.agents),
            series=(),
            allowed=(),
            offered=(),
        )
        self._updates.append((snapshot, done))


class SoloTable(TeamTable):
    """One person, without a network, and the computers that the record names among its players.

    The person's picks and calls and each landing are saved at once, and walks when everybody has stopped.
    """

    def __init__(self, record: Record, name: str, on_change: Callable[[Record, AnyMatch], None]) -> None:
        super().__init__()
        self._host = host = TeamHost(record)
        self._on_change = on_change
        self._time = float(host.world.tick)
        staying = [agent for agent in host.world.agents if agent.present and agent.life != "out"]
        seat = next((agent.seat for agent in staying if is_person(agent)), None)
        self._recall(record, seat)
        host.dismiss(but=[agent.seat for agent in staying if agent.seat == seat or not is_person(agent)])
        self._seat = (
            host.join("" if rival_named(name) else name, host.world.tick) if seat is None else seat
        ) or 0
        for player in () if record.moves else record.players:
            if rival_named(player.name):
                host.join(player.name, 0)
        self.crew = Crew(host, record.seed + len(record.moves))
        self._saved, self._moved_at = len(host.match.moves), self._time
        self._publish("start")

    def pass_time(self, seconds: float) -> None:
        self._time += seconds * TICKS_A_SECOND
        while (tick := self._next_tick) is not None and tick <= self._time:
            self._run(tick)
        if self._host.next_tick is None and self._time > self._moved_at + _REST_TICKS:
            self._save()

    def record(self) -> Record:
        return self._host.record

    def close(self) -> None:
        self._save()

    def _order(self, serial: int, command: str) -> bool:
        if self._next_tick != self._host.world.tick + 1:
            self._host.run(int(self._time))  # So that the command is stamped with the present.
        try:
            self._host.order(self._seat, serial, command)
        except Refusal as refusal:
            self._unconfirmed.clear()
            self.refuse(Refused(refusal.code))
            return False
        return True

    @property
    def _next_tick(self) -> int | None:
        world = self._host.world
        return world.tick + 1 if self.crew.mates and not world.ended else self._host.next_tick

    def _run(self, tick: int) -> None:
        host, before = self._host, self._host.world
        is_idle = host.next_tick != tick
        for seat, refusal in host.run(tick):
            if seat == self._seat:
                self.refuse(Refused(refusal.code, refusal.detail))
        if host.world.agents[self._seat].life == "out":  # The computers do not play on by themselves.
            host.dismiss(but=[self._seat])
        self.crew.act()
        if is_idle:
            return
        fresh = [news for news in host.world.news if news not in before.news]
        if host.world.ended or any(news.seat == self._seat or news.kind == "landed" for news in fresh):
            self._save()
        self._moved_at = tick
        self._publish("move")

    def _publish(self, cause: Cause) -> None:
        host = self._host
        self._show(cause, host.view(self._seat), self._seat, host.match.outcome, host.done[self._seat])

    def _save(self) -> None:
        if self._saved != len(self._host.match.moves):
            self._saved = len(self._host.match.moves)
            self._on_change(self._host.record, self._host.match)

    def _recall(self, record: Record, seat: int | None) -> None:
        """A game that goes on another day begins with what its player had seen."""
        if seat is None:
            return
        own = [index for index, move in enumerate(record.moves) if move.seat == seat]
        first = max(own[-_RECALLED_COMMANDS:][0], len(record.moves) - _MOST_REPLAYED)
        match = replay(record).branch(first)
        for move in record.moves[first:]:
            match.play(move)
            if move.seat == seat or move.text.endswith(WAIT):
                self.memory.see(match.view(seat))
