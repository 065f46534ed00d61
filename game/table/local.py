"""A table on this machine: people at this screen, and perhaps a computer player."""

import time
from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Literal

from msgspec.structs import replace

from game.ai.contract import COMPILING, THINKING, Question
from game.ai.engine_list import OutsideEngine, engine_name, find_engine
from game.ai.roster import COMPUTERS, easier_level
from game.ai.worker import Worker, WorkerError, Workers
from game.core.errors import Refusal
from game.core.match import AGREED_DRAW, RESIGN, TIMEOUT
from game.core.record import Move, Record
from game.core.rng import SEED_LIMIT, Rng
from game.rules.catalogue import AnyMatch, Replay, is_duel, replay
from game.table.clock import time_for_move
from game.table.host import Host
from game.table.table import Advice, Cause, Delay, Failure, Refused, Request, Update

Task = Literal["choose_move", "hint", "warm_up", "accepts_draw"]

CLOCK_SAVE_SECONDS = 5
"""A killed window gives a player back at most this much time."""


def check_players(record: Record) -> None:
    """Refuse a record that could not be played on from this screen."""
    computer = COMPUTERS.get(record.game)
    known, outside = (computer.levels, computer.outside) if computer else ((), "")
    levels = [player.level for player in record.players]
    if not (outside or None in levels) or not all(
        level in (None, *known) or (outside and engine_name(level)) for level in levels
    ):
        raise Refusal("bad_players")


class LocalTable:
    def __init__(
        self,
        record: Record,
        workers: Workers,
        chance: Rng,
        on_change: Callable[[Record, AnyMatch], None],
        past: Callable[[], list[Record]] = list,
        host: Host | None = None,
        engines: Callable[[], Iterable[OutsideEngine]] = tuple,
    ) -> None:
        """`on_change` is called before anything is shown of a change; `past` gives finished games."""
        check_players(record)
        self._host = host or Host(record)
        if host is None:
            Replay.remember(record, self._host.match)
        self._workers, self._chance = workers, chance
        self._on_change, self._past = on_change, past
        self._computer = COMPUTERS.get(record.game)
        self._engines, self._has_engine = engines, any(engine_name(p.level) for p in record.players)
        self._worker: Worker | None = None
        self._task: Task | None = None
        self._delay = Delay(THINKING)
        self._memory: tuple[Any, ...] | None = None
        self._updates: deque[Update] = deque()
        self._mine = tuple(seat for seat, player in enumerate(record.players) if player.level is None)
        self._seat = self._mine[0] if self._mine else 0
        self._held = self._offering = False
        self._declined_at: int | None = None
        """The revision at which the computer last declined a draw."""
        self._saved_at = time.monotonic()
        self._host.run_clock(self._host.timed_seat, self._saved_at)
        computers = [(seat, player.level) for seat, player in enumerate(record.players) if player.level]
        if self._computer and self._computer.warms_up and computers:
            self._ask("warm_up", *computers[0])
        self._publish("start")

    @property
    def waiting(self) -> bool:
        return bool(self._updates) or self._task not in (None, "warm_up")

    def record(self) -> Record:
        return self._host.record

    def submit(self, move: str) -> None:
        if not self._mine:
            has_failed = self._task is None and not self._host.match.outcome
            self._updates.append(Refused("not_your_turn" if has_failed else "not_seated"))
            return
        self._attempt(lambda: self._host.play(self._seat, move), "move")

    def request(self, request: Request) -> None:
        if request not in self._offered():
            self._updates.append(Refused("undo_off" if request is Request.UNDO else "not_offered"))
        elif request is Request.UNDO:
            self._attempt(lambda: self._host.undo(self._mine), "undo")
        elif request is Request.REDO:
            self._attempt(lambda: self._host.redo(self._mine), "redo")
        elif request is Request.RESIGN:
            self._attempt(lambda: self._host.end(self._seat, RESIGN), "refresh")
        elif request is Request.DRAW:
            self._offer_draw()
        elif request not in self._allowed():
            self._updates.append(Refused("game_over" if self._host.match.outcome else "not_your_turn"))
        elif self._offering:
            self._updates.append(Refused("offer_pending"))
        elif self._task != "hint":
            self.note_hint()
            self._ask("hint", self._seat, "")

    def note_hint(self) -> None:
        """The player has had help, from a hint or from the screen."""
        if not self._host.record.used_hint:
            self._host.note_hint()
            self._on_change(self._host.record, self._host.match)

    def hold(self, held: bool) -> None:
        """The clocks stand while the player cannot see the game."""
        self._held = held
        self._keep_time()

    def poll(self) -> Update | None:
        self._keep_time()
        if not self._updates and self._worker and self._task:
            self._hear(self._worker, self._task)
        return self._updates.popleft() if self._updates else None

    def close(self) -> None:
        self.hold(True)
        self._stop_thinking()
        if self._worker and self._has_engine:
            self._worker.close()  # An idle engine may hold much memory, or ponder.

    def _keep_time(self) -> None:
        host, now = self._host, time.monotonic()
        if (clock := host.clock) is None:
            return
        if (flagged := clock.flagged(now)) is not None:
            host.end(flagged, TIMEOUT)
            self._changed("refresh")
            return
        seat = None if self._held else host.timed_seat
        if seat not in self._mine and (self._task is None or self._delay.code == COMPILING):
            seat = None  # A computer that has failed or is still compiling loses no time.
        if seat != clock.running or (seat is not None and now > self._saved_at + CLOCK_SAVE_SECONDS):
            self._save(seat)
            self._updates.extend(filter(None, [host.clocks(now)]))

    def _save(self, running: int | None) -> None:
        self._saved_at = time.monotonic()
        self._host.run_clock(running, self._saved_at)
        self._on_change(self._host.record, self._host.match)

    def _changed(self, cause: Cause) -> None:
        self._save(None if self._held else self._host.timed_seat)
        self._publish(cause)

    def _offer_draw(self) -> None:
        """Two at one screen have agreed before they ask."""
        if self._host.match.outcome or len(self._mine) > 1:
            self._attempt(lambda: self._host.end(self._seat, AGREED_DRAW), "refresh")
        elif self._declined_at == self._host.revision:
            self._updates.append(Refused("already_declined"))
        elif not self._offering:
            self._offering = True
            self._publish("refresh")

    def _attempt(self, change: Callable[[], None], cause: Cause) -> None:
        self._keep_time()
        try:
            change()
        except Refusal as refusal:
            self._updates.append(Refused(refusal.code, refusal.detail))
        else:
            self._changed(cause)

    def _publish(self, cause: Cause) -> None:
        self._stop_thinking()
        match = self._host.match
        people = [seat for seat in match.to_act if seat in self._mine]
        if people and self._seat not in people:
            if match.rules.secret and cause == "move":
                self._show(cause)  # The mover sees what came of the move before the screen changes hands.
                cause = "handover"
            self._seat = people[0]
        self._offering &= not match.outcome and cause in ("move", "refresh")
        self._show(cause)
        for seat, player in enumerate(self._host.players):
            if player.level and (self._offering or seat in match.to_act):
                self._ask("accepts_draw" if self._offering else "choose_move", seat, player.level)

    def _show(self, cause: Cause) -> None:
        snapshot = self._host.snapshot(cause, self._seat, self._mine, self._allowed(), self._offered())
        self._updates.append(replace(snapshot, clocks=self._host.clocks(time.monotonic())))

    def _offered(self) -> tuple[Request, ...]:
        if not self._mine:
            return ()
        rules = self._host.match.rules
        can_undo = rules.takes_back and self._host.take_back_limit != 0
        known = {
            Request.UNDO: can_undo,
            Request.REDO: can_undo,
            Request.HINT: self._computer is not None,
            Request.DRAW: is_duel(rules.game),
            Request.RESIGN: True,
        }
        return tuple(request for request, offered in known.items() if offered)

    def _allowed(self) -> tuple[Request, ...]:
        match = self._host.match
        possible = {
            Request.UNDO: self._host.why_no_undo(self._mine) is None,
            Request.REDO: bool(match.undone),
            Request.HINT: self._seat in match.to_act,
            Request.DRAW: not (match.outcome or self._offering or self._declined_at == self._host.revision),
            Request.RESIGN: match.outcome is None,
        }
        return tuple(request for request in self._offered() if possible[request])

    def _ask(self, task: Task, seat: int, level: str) -> None:
        assert self._computer is not None
        self._worker = self._worker or self._workers.get(
            self._computer.outside if self._has_engine else self._computer.module
        )
        past = self._earlier_games() if self._computer.remembers and task == "choose_move" else ()
        level = level or self._computer.levels[-1]
        view, clock = self._host.match.view(seat), self._host.clock
        seconds = time_for_move(clock.left(time.monotonic())[seat], clock.increment) if clock else None
        engine = find_engine(self._engines(), level)
        self._worker.ask(task, Question(view, level, self._question_seed(), past, seat, seconds, engine))
        self._task = task

    def _question_seed(self) -> int:
        return self._chance.below(SEED_LIMIT)

    def _earlier_games(self) -> tuple[Any, ...]:
        if self._memory is None:
            self._memory = tuple(
                replay(record).view(seat)
                for record in self._past()
                for seat, player in enumerate(record.players)
                if player.level
            )
        return self._memory

    def _stop_thinking(self) -> None:
        if self._worker and self._task != "warm_up":
            self._worker.cancel()
            self._task = None

    def _hear(self, worker: Worker, task: Task) -> None:
        try:
            if reply := worker.poll():
                self._task = None
                self._take(task, reply.value)
        except WorkerError as error:
            self._task = None
            self._fail(task, error)
        delay = Delay(worker.status, worker.progress if worker.status == COMPILING else 0)
        if task != "warm_up" and delay != self._delay:
            self._delay = delay
            self._updates.append(delay)

    def _take(self, task: Task, answer: Any) -> None:
        if task == "warm_up":
            return
        if task == "accepts_draw":
            self._answer_offer(answer is True)
            return
        if isinstance(answer, Refusal):
            self._updates.append(Failure(answer, partial(self._publish, "refresh")))
            return
        match = self._host.match
        try:
            if answer is None or (task == "choose_move" and not isinstance(answer, str)):
                raise Refusal("malformed_move")
            if task == "choose_move":
                self._host.play(self._computer_seat(), answer)
            elif isinstance(answer, str):
                match.rules.apply(match.state, self._seat, answer)
                self._host.note_advice(Move(self._seat, answer))
        except Refusal as refusal:
            raise WorkerError(f"The computer answered {answer!r}, which is refused: {refusal}") from refusal
        if task == "hint":
            self._updates.append(Advice(answer))
        else:
            self._changed("move")

    def _answer_offer(self, accepted: bool) -> None:
        self._offering = False
        if accepted:
            self._attempt(lambda: self._host.end(self._seat, AGREED_DRAW), "refresh")
        else:
            self._declined_at = self._host.revision
            self._publish("refresh")
            self._updates.append(Refused("declined"))

    def _computer_seat(self) -> int:
        return next(seat for seat in self._host.match.to_act if seat not in self._mine)

    def _fail(self, task: Task, error: WorkerError) -> None:
        """A warm-up or an offer fails unseen: the next move will fail too, and say so."""
        if task == "hint":
            self._updates.append(Failure(error))
        elif task == "accepts_draw":
            self._answer_offer(False)
        elif task == "choose_move":
            seat = self._computer_seat()
            level = easier_level(self._host.record.game, self._host.players[seat].level or "")
            easier = partial(self._hand_over, seat, level) if level else None
            self._updates.append(Failure(error, partial(self._publish, "refresh"), easier))

    def _hand_over(self, seat: int, level: str) -> None:
        self._attempt(partial(self._host.set_level, seat, level), "refresh")
