"""What a rival in a server's room is asked, in a worker: a move within a time, and whether to take a draw."""

import importlib
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from threading import Event, Timer
from typing import Any

from game.ai.contract import Control, Question
from game.ai.roster import COMPUTERS, easier_level


@contextmanager
def _limited(control: Control, seconds: float) -> Iterator[Control]:
    """A player that is stopped answers with the best that it has found."""
    stop = Event()
    timer = Timer(seconds, stop.set)
    timer.start()
    try:
        yield replace(control, stop=stop)
    finally:
        timer.cancel()


def warm_up(game: str, question: Question[Any], seconds: float, control: Control) -> bool:
    """Whether the level is ready to play. If not, its loading goes on."""
    player = importlib.import_module(COMPUTERS[game].module)
    with _limited(control, seconds) as limited:
        if COMPUTERS[game].warms_up:
            player.warm_up(question, limited)
        return not limited.stop.is_set()


def choose_move(game: str, question: Question[Any], seconds: float, control: Control) -> str | None:
    """None if the level's engine has not loaded in that time."""
    deadline = time.monotonic() + seconds
    if not warm_up(game, question, seconds, control) and _needs_engine(game, question.level):
        return None
    with _limited(control, max(seconds / 4, deadline - time.monotonic())) as limited:
        move: str = importlib.import_module(COMPUTERS[game].module).choose_move(question, limited)
    return move


def _needs_engine(game: str, level: str) -> bool:
    levels = COMPUTERS[game].levels
    return levels.index(level) > levels.index(easier_level(game, levels[-1]) or level)


def accepts_draw(game: str, question: Question[Any], seat: int, seconds: float, control: Control) -> bool:
    player = importlib.import_module(COMPUTERS[game].module)
    with _limited(control, seconds) as limited:
        return bool(player.accepts_draw(replace(question, seat=seat), limited))
