"""What a rival in a server's room is asked, in a worker: a move within a time, and whether to take a draw."""

import importlib
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from threading import Event, Timer
from typing import Any

from game.ai.contract import Control, Question
from game.ai.gomoku.budget import Budget
from game.ai.gomoku.loading import wait_for_engine
from game.ai.roster import COMPUTERS, easier_level
from game.core.grid import AXES
from game.rules.in_a_row import RowView
from game.rules.sea_battle import SeaBattleView

_OPENING_STONES = 20
_DRAW_BUDGET = Budget(nodes=30_000)
_EVEN_CHANCE = 0.55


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
    """Once the opening is over, unless it stands better."""
    view = question.view
    if isinstance(view, SeaBattleView):
        taken, given = (
            sum(shot.result != "miss" for shot in view.fields[owner].shots) for owner in (seat, 1 - seat)
        )
        return given <= taken and 3 * taken >= sum(view.options.ships)
    if not isinstance(view, RowView):
        return False
    own, other = _prospects(view, seat), _prospects(view, 1 - seat)
    if not own:
        return True
    if len(view.stones) < min(_OPENING_STONES, view.options.width * view.options.height // 3):
        return False
    if view.options.length == 5 and _needs_engine(game, question.level):
        with _limited(control, seconds) as limited:
            return _chance(view, seat, limited) <= _EVEN_CHANCE
    return own <= other


def _prospects(view: RowView, seat: int) -> int:
    """The lines that a seat could still make, each weighed by its stones. Twice that if it is to move."""
    grid, length, stones, colour = view.options.grid, view.options.length, view.stones, view.colour_of(seat)
    moves_left = (grid.width * grid.height - len(stones) + (view.to_move == seat)) // 2
    worth = 0
    for x, y in grid.cells():
        for dx, dy in AXES:
            cells = [(x + dx * step, y + dy * step) for step in range(length)]
            held = Counter(map(stones.get, cells))
            if grid.holds(cells[-1]) and not held[colour.other] and held[None] <= moves_left:
                worth += 8 ** held[colour]
    return worth * (2 if view.to_move == seat else 1)


def _chance(view: RowView, seat: int, control: Control) -> float:
    if (engine := wait_for_engine(control)) is None:
        return 1.0  # In doubt, it plays on.
    engine.position.set_position(view)
    *_, report = engine.analyse(_DRAW_BUDGET, stop=control.stop)
    return report.lines[0].chance if view.to_move == seat else 1 - report.lines[0].chance
