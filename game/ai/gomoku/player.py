"""The computer's Gomoku player."""

import random
from threading import Event
from typing import TYPE_CHECKING

from game.ai.contract import Control, Question
from game.ai.gomoku.budget import Budget
from game.ai.gomoku.levels import HINT, LEVELS, Attention
from game.ai.gomoku.loading import wait_for_engine
from game.core.errors import Refusal
from game.core.grid import Cell
from game.rules.in_a_row import RowView

if TYPE_CHECKING:
    from game.ai.gomoku.engine import Engine


def choose_move(question: Question[RowView], control: Control) -> str:
    if question.level not in LEVELS:
        raise Refusal("unknown_level", question.level)
    return _answer(question, LEVELS[question.level], control)


def hint(question: Question[RowView], control: Control) -> str:
    return _answer(question, HINT, control)


def warm_up(question: Question[RowView], control: Control) -> None:
    if engine := wait_for_engine(control):
        engine.position.set_game(question.view.options, ())


def _answer(question: Question[RowView], level: Attention | Budget, control: Control) -> str:
    view, grid = question.view, question.view.options.grid
    chance = random.Random(f"{question.seed} {len(view.moves)}")
    barred = {*view.moves, *(cell for cell, _ in view.forbidden)}
    free = [cell for cell in grid.cells() if cell not in barred]
    if not free:
        raise Refusal("no_legal_move")
    # The first stone needs no engine, and a stopped question needs only some legal answer.
    engine = wait_for_engine(control) if view.moves else None
    if engine is None:
        centre = (grid.width // 2, grid.height // 2)
        return grid.name(centre if centre in free else free[0])
    engine.position.set_game(view.options, view.moves)
    return grid.name(_think(engine, level, chance, control.stop))


def _think(engine: "Engine", level: Attention | Budget, chance: random.Random, stop: Event) -> Cell:
    if isinstance(level, Attention):
        from game.ai.gomoku import glance  # Needs the kernel, which has only now been loaded.

        return glance.choose(engine.position, level, chance)
    engine.forget()
    return engine.think(level, chance.getrandbits(32), stop).move
