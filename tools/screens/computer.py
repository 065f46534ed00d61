"""A computer that is compiling, weak or unable to answer."""

from collections.abc import Iterator
from contextlib import contextmanager
from unittest.mock import patch

from game.ai.contract import COMPILING, Handicap
from game.ai.worker import Worker
from game.ai.worker_process import Job, Kind, Reply
from game.scenes.games.in_a_row.scene import RowScene
from tools.driver import Driver


class StandIn:
    """Speaks for every worker's process."""

    def __init__(self) -> None:
        self.job: Job | None = None
        self.replies: list[Reply] = []

    def say(self, kind: Kind, value: object) -> None:
        """About the latest job."""
        assert self.job is not None
        self.replies.append(Reply(self.job.revision, kind, value))


@contextmanager
def stand_in() -> Iterator[StandIn]:
    computer = StandIn()
    with (
        patch.object(Worker, "_dispatch", lambda worker: setattr(computer, "job", worker._job)),
        patch.object(Worker, "_receive", lambda _: computer.replies.pop(0) if computer.replies else None),
    ):
        yield computer


def tour(game: Driver) -> Iterator[str]:
    with stand_in() as computer:
        game.start("gomoku", level="8")
        game.click("#hint")
        game.wait(0.4, step=0.2)
        yield "computer-hint"
        game.click(game.scene(RowScene).place.centre((7, 7)))
        computer.say("status", COMPILING)
        computer.say("progress", 0.42)
        game.wait(1, step=0.5)
        yield "computer-compiling"
        computer.say("failure", "")
        game.wait(1, step=0.5)
        yield "computer-failed"
        game.key("escape")
        game.send(dt=0.5)
        yield "computer-stalled"
        game.open("#retry")
        computer.say("handicap", Handicap(True, ""))
        game.wait(1, step=0.5)
        yield "computer-weak"
        game.open("#close")
