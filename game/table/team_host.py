"""The authority over a game of Lines Together, on this machine or in a server's room. It keeps the pace."""

from collections import deque
from collections.abc import Collection, Iterable

from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.record import Move, Player, Record
from game.rules.catalogue import replay
from game.rules.lines_together import SEATS, TICKS_A_SECOND, TogetherView
from game.rules.lines_together.commands import JOIN, LEAVE, LONGEST_NAME, MARK, REACH, WAIT
from game.rules.lines_together.lattice import STEPS
from game.rules.lines_together.sight import view_of
from game.rules.lines_together.world import World, advance, next_happening
from game.table.team_calls import CallGuard

STEPS_A_SECOND = 8
MOST_WAITING = 16

_STEP_TICKS = TICKS_A_SECOND / STEPS_A_SECOND
_SLACK_TICKS = 3 * _STEP_TICKS
"""Steps that a link has held up come in a bunch, and must catch up, or the rest of the walk would lag."""


class TeamHost:
    """Commands wait for the next tick, in which the ball moves first and then the agents, by seat."""

    def __init__(self, record: Record) -> None:
        self.match = replay(replace(record, undone=()))
        self.match.forget_history()
        self.world: World = self.match.state
        """Ahead of the match while a ball rolls, since the ticks between commands are not recorded."""
        self.done = [0] * SEATS
        """The serial of each seat's last command that has been carried out or refused."""
        self._head = replace(record, moves=(), undone=())
        self._waiting: list[deque[tuple[int, str]]] = [deque() for _ in range(SEATS)]
        self._calls = CallGuard()
        self._rested = [0.0] * SEATS
        """The tick at which each agent will have finished its steps so far."""

    @property
    def head(self) -> Record:
        """The record without its moves."""
        names = [agent.name for agent in self.world.agents] + [""] * SEATS
        return replace(self._head, players=tuple(map(Player, names[:SEATS])))

    @property
    def record(self) -> Record:
        return replace(self.head, moves=tuple(self.match.moves))

    @property
    def next_tick(self) -> int | None:
        """When `run` next has something to do; None in an idle game."""
        return self.world.tick + 1 if any(self._waiting) else next_happening(self.world)

    def view(self, seat: int | None) -> TogetherView:
        return view_of(self.world, seat, self.world.ended is not None)

    def apply(self, moves: Iterable[Move]) -> None:
        """Go on with a record's moves, which the caller keeps. Raises `Refusal`."""
        for move in moves:
            self.match.play(move)
        self.match.forget_history()
        self.take_moves()
        self.world = self.match.state

    def take_moves(self) -> list[Move]:
        """The moves since the last call, for a caller that keeps them itself: `record` then lacks them."""
        moves, self.match.moves = self.match.moves, []
        return moves

    def join(self, name: str, tick: int) -> int | None:
        """Returns the seat: the name's old one, a new one, or a leaver's. None if the game is over."""
        self._pass_time(tick)
        if self.world.ended:
            return None
        name, agents = name[:LONGEST_NAME], self.world.agents
        vacant = [agent for agent in agents if not agent.present]
        seats = [agent.seat for agent in vacant if agent.name == name]
        seat = [*seats, *range(len(agents), SEATS), *(agent.seat for agent in vacant)][0]
        self._play(seat, f"{JOIN} {name}" if name else JOIN)
        return seat

    def leave(self, seat: int, tick: int) -> None:
        self._pass_time(tick)
        self.interrupt(seat)
        if not self.world.ended:
            self._play(seat, LEAVE)

    def dismiss(self, but: Collection[int] = ()) -> None:
        """Take the agents off, for another team to go on. Those who are out go first, lest the game end."""
        for agent in sorted(self.world.agents, key=lambda agent: agent.life != "out"):
            if agent.present and agent.seat not in but:
                self.leave(agent.seat, self.world.tick)

    def interrupt(self, seat: int) -> None:
        """The seat's connection has changed, so its commands are numbered anew."""
        self._waiting[seat].clear()
        self.done[seat] = 0

    def order(self, seat: int, serial: int, command: str) -> None:
        waiting = self._waiting[seat]
        if len(waiting) >= MOST_WAITING:
            waiting.clear()
            self.done[seat] = serial
            raise Refusal("too_fast")
        waiting.append((serial, command))

    def run(self, tick: int) -> list[tuple[int, Refusal]]:
        """Play up to this tick, with one waiting command of each seat. Returns the refusals, by seat."""
        self._pass_time(tick)
        refusals = []
        for seat, waiting in enumerate(self._waiting):
            if not waiting or (waiting[0][1] in STEPS and self._rested[seat] > tick + _SLACK_TICKS):
                continue
            self.done[seat], command = waiting.popleft()
            try:
                if command not in STEPS and command.partition(" ")[0] not in (REACH, MARK):
                    raise Refusal("malformed_move", command[:20])
                self._calls.check(before := self.world, seat, command)
                self._play(seat, command)
            except Refusal as refusal:
                refusals.append((seat, refusal))
            else:
                self._calls.follow(before, self.world, seat)
                self._rested[seat] = max(self._rested[seat], tick) + _STEP_TICKS * (command in STEPS)
        return refusals

    def _pass_time(self, tick: int) -> None:
        before, self.world = self.world, advance(self.world, max(tick, self.world.tick))
        if self.world.news != before.news:
            self._play(self.world.news[-1].seat, WAIT)
        elif self.world.returns != before.returns:
            self._play(before.returns[0][1], WAIT)

    def _play(self, seat: int, command: str) -> None:
        self.match.play(Move(seat, f"{self.world.tick} {command}"))
        self.match.forget_history()
        self.world = self.match.state
