"""The computer's Sea Battle player. It has its own seat's view, so it cannot peek."""

from collections.abc import Callable
from random import Random

import numpy as np
from numpy.typing import NDArray

from game.ai.contract import Control, Question
from game.ai.sea_battle.berths import BySpot, Floats, Position
from game.ai.sea_battle.habits import learn_habits
from game.ai.sea_battle.hiding import hidden_fleet
from game.ai.sea_battle.novices import cabin_boy_shot, cadet_shot
from game.ai.sea_battle.odds import expected_ships
from game.core.errors import Refusal
from game.core.grid import Cell
from game.rules.sea_battle import FieldView, SeaBattleView, fleet_text, random_fleet

_WASTE = 0.2
"""What the Admiral holds against a cell that is sure to be marked as empty for free, beside a sunk ship."""
_HINT_SAMPLES = 6
"""A shot can bear some noise; figures that a player reads cannot."""


def choose_move(question: Question[SeaBattleView], control: Control) -> str:
    """A fleet if this seat has none yet, else a shot."""
    if question.level not in _SHOTS:
        raise Refusal("unknown_level", question.level[:40])
    options, (own, enemy) = question.view.options, _fields(question.view)
    random = _random(question, enemy)
    if own.placed:
        return options.grid.name(_SHOTS[question.level](question, enemy, random))
    if question.level == "admiral":
        return fleet_text(options, hidden_fleet(options, random))
    return fleet_text(options, random_fleet(options, random.getrandbits(64)))


def hint(question: Question[SeaBattleView], control: Control) -> tuple[float, ...]:
    """The chance of a ship on each cell of the enemy's field, row by row; 0 where a shot would be refused."""
    _, enemy = _fields(question.view)
    position = Position(question.view.options, enemy)
    random = _random(question, enemy)
    samples = [position.hulls(_expected(question, position, random)) for _ in range(_HINT_SAMPLES)]
    return tuple(np.mean(samples, axis=0).clip(0, 1).tolist())


def _fields(view: SeaBattleView) -> tuple[FieldView, FieldView]:
    if view.seat is None:
        raise Refusal("not_your_turn")
    if view.over:
        raise Refusal("game_over")
    return view.fields[view.seat], view.fields[1 - view.seat]


def _random(question: Question[SeaBattleView], enemy: FieldView) -> Random:
    """Differs from shot to shot even if the seed stays."""
    return Random(f"{question.seed}/{len(enemy.shots)}")


def _expected(question: Question[SeaBattleView], position: Position, random: Random) -> BySpot:
    habits = learn_habits(question.view.options, question.past, _fields(question.view)[1].sunk)
    return expected_ships(position, habits, np.random.default_rng(random.getrandbits(64)))


def _best(size: int, merits: Floats, allowed: NDArray[np.bool_], random: Random) -> Cell:
    best = np.flatnonzero(allowed & np.isclose(merits, merits[allowed].max(), rtol=1e-6, atol=0))
    y, x = divmod(random.choice(best.tolist()), size)
    return x, y


def _captain(question: Question[SeaBattleView], enemy: FieldView, random: Random) -> Cell:
    position = Position(question.view.options, enemy)
    return _best(question.view.options.size, position.count_placements(), position.unknown, random)


def _admiral(question: Question[SeaBattleView], enemy: FieldView, random: Random) -> Cell:
    options = question.view.options
    position = Position(options, enemy)
    expected = _expected(question, position, random)
    merits = position.hulls(expected)
    if options.touching:
        return _best(options.size, merits, position.unknown, random)
    # A wounded ship comes first, because its ring is then had for free.
    allowed = position.count_placements() > 0
    beside = np.zeros_like(allowed)
    beside[[options.grid.offset(cell) for hit in enemy.wounds for cell in options.grid.neighbours(hit)]] = (
        True
    )
    if enemy.wounds:
        allowed &= beside
    return _best(options.size, merits - _WASTE * (position.claims(expected) - merits), allowed, random)


_SHOTS: dict[str, Callable[[Question[SeaBattleView], FieldView, Random], Cell]] = {
    "cabin-boy": lambda question, enemy, random: cabin_boy_shot(question.view.options, enemy, random),
    "cadet": lambda question, enemy, random: cadet_shot(question.view.options, enemy, random),
    "captain": _captain,
    "admiral": _admiral,
}
