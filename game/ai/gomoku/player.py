"""The computer's Gomoku player."""

import random
from dataclasses import replace

from game.ai.contract import Control, Question, settles_for_draw
from game.ai.gomoku.budget import Budget
from game.ai.gomoku.judges import CountingJudge, Judge, SearchJudge
from game.ai.gomoku.levels import HINT, LEVELS, Attention
from game.ai.gomoku.loading import wait_for_engine
from game.ai.gomoku.opening import choose_step
from game.core.errors import Refusal
from game.rules.in_a_row import PASS, RowView

_JUDGING = Budget(nodes=1_000_000, seconds=2.0)
_JUDGING_EFFORT = 10
"""A level judges an opening or an offer with so many times the nodes of a move, up to `_JUDGING`."""
_OFFER_SECONDS = 0.3
_EARLY_STONES = 20


def choose_move(question: Question[RowView], control: Control) -> str:
    if question.level not in LEVELS:
        raise Refusal("unknown_level", question.level)
    return _answer(question, LEVELS[question.level], control)


def hint(question: Question[RowView], control: Control) -> str:
    return _answer(question, HINT, control)


def accepts_draw(question: Question[RowView], control: Control) -> bool:
    view, level = question.view, LEVELS.get(question.level, HINT)
    if view.step or not view.stones:
        return False
    if not view.free:
        return True
    question = replace(question, seconds=question.within(_OFFER_SECONDS))
    best = view.options.grid.parse(_answer(question, level, control))
    chance = _judge(question, level, control).best(view, [best], 1, 1)[0].chance
    return settles_for_draw(chance if view.to_move == question.seat else 1 - chance, is_late(view))


def is_late(view: RowView) -> bool:
    return len(view.stones) >= min(_EARLY_STONES, view.options.width * view.options.height // 3)


def warm_up(question: Question[RowView], control: Control) -> None:
    """Loads the level's tables while the player thinks about a first move."""
    if isinstance(LEVELS.get(question.level), Attention):
        from game.ai.gomoku import novice

        novice.Board(question.view)
    elif engine := wait_for_engine(control):
        engine.position.set_game(question.view.options, ())


def _judge(question: Question[RowView], level: Attention | Budget, control: Control) -> Judge:
    if isinstance(level, Budget) and (engine := wait_for_engine(control)):
        engine.forget()
        nodes = min(_JUDGING_EFFORT * level.nodes, _JUDGING.nodes)
        return SearchJudge(engine, Budget(nodes, question.within(_JUDGING.seconds)), control.stop)
    return CountingJudge()


def _answer(question: Question[RowView], level: Attention | Budget, control: Control) -> str:
    view, grid = question.view, question.view.options.grid
    rng = random.Random(f"{question.seed} {len(view.moves)}")
    if view.step:
        return choose_step(view, _judge(question, level, control), rng)
    if not (free := view.free):
        if view.may_pass:
            return PASS
        raise Refusal("no_legal_move")
    if view.stones and isinstance(level, Attention):
        from game.ai.gomoku import novice  # Imports numpy, which tic-tac-toe's own levels do without.

        return grid.name(novice.choose(view, level, rng))
    if view.stones and isinstance(level, Budget) and (engine := wait_for_engine(control)):
        engine.position.set_position(view)
        engine.forget()
        threads = min(level.threads, question.threads or level.threads)
        level = replace(level, seconds=question.within(level.seconds), threads=threads)
        return grid.name(engine.think(level, rng.getrandbits(32), control.stop).move)
    # The first stone needs no thought, and a stopped question needs only some legal answer.
    centre = (grid.width // 2, grid.height // 2)
    return grid.name(centre if centre in free else free[0])
