"""A race on this machine, in which the computer moves at its own pace and not in answer."""

import time

from game.ai.roster import pause_before_move
from game.ai.worker import WorkerError
from game.table.local import CLOCK_SAVE_SECONDS, LocalTable, Task
from game.table.race import RaceClock
from game.table.table import Cause, Request


class RaceTable(LocalTable):
    _failed = False
    """The time stands until the computer is asked again."""
    _asks_at: float | None = None
    """What will be left of the game at the computer's next move."""

    @property
    def _race(self) -> RaceClock:
        assert self._host.race is not None
        return self._host.race

    @property
    def _runs(self) -> bool:
        return not (self._held or self._failed or self._host.match.outcome)

    def _keep_time(self) -> None:
        host, race, now = self._host, self._race, time.monotonic()
        if move := race.overdue(now):
            if move.seat not in self._mine:
                self._stop_thinking()  # About a board that is no more.
            host.force(move)
            self._changed("move")
        elif self._runs != race.running or (race.running and now > self._saved_at + CLOCK_SAVE_SECONDS):
            self._save(None)
            self._updates.extend(filter(None, [host.clocks(now)]))
        for seat, player in enumerate(host.players) if race.running else ():
            if player.level:
                self._pace(seat, player.level, race.left(now))

    def _pace(self, seat: int, level: str, left: float) -> None:
        if self._asks_at is None:
            rules = self._host.match.rules
            pause = pause_before_move(rules.game, level, self._chance)
            self._asks_at = min(left, rules.time_limit or left) - pause
        elif left <= self._asks_at and self._task is None:
            self._asks_at = None
            self._ask("choose_move", seat, level)

    def _save(self, running: int | None) -> None:
        self._saved_at = time.monotonic()
        self._host.run_race(self._runs, self._saved_at)
        self._on_change(self._host.record, self._host.match)

    def _publish(self, cause: Cause) -> None:
        """The player's move changes nothing that the computer is thinking about."""
        if self._host.match.outcome:
            self._stop_thinking()
        self._failed = False
        self._show(cause)

    def _offered(self) -> tuple[Request, ...]:
        return (Request.RESIGN,)

    def _fail(self, task: Task, error: WorkerError) -> None:
        self._failed = task == "choose_move"
        super()._fail(task, error)
