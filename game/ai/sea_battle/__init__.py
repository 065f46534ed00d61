"""The computer's Sea Battle player. It has its own seat's view, so it cannot peek."""

from collections.abc import Callable
from random import Random

import numpy as np
from numpy.typing import NDArray

from game.ai.contract import Control, Question
from game.ai.sea_battle.habits import learn_habits
from game.ai.sea_battle.hiding import hidden_fleet
from game.ai.sea_battle.novices import cabin_boy_shot, cadet_shot
from game.ai.sea_battle.odds import true_odds
from game.ai.sea_battle.placements import BySpot, Floats, Position
from game.ai.sea_battle.sampling import expected_ships, independent_ships
from game.core.errors import Refusal
from game.core.grid import Cell
from game.rules.sea_battle import FieldView, SeaBattleOptions, SeaBattleView, fleet_text, random_fleet

_WASTE = 0.2
"""What the Admiral holds against a cell that is sure to be marked as empty for free, beside a sunk ship."""
_FOUND_TWICE = 0.5
"""What a salvo's second hit on an unhurt ship is worth beside the first, which also finds the ship."""
_FALLBACK_SAMPLES = 6

_Shooter = Callable[[Question[SeaBattleView], FieldView, int, Random], list[Cell]]
"""A level: it picks so many cells of the enemy's field."""


def choose_move(question: Question[SeaBattleView], control: Control) -> str:
    """A fleet if this seat has none yet, else a shot or a salvo."""
    if question.level not in _SHOTS:
        raise Refusal("unknown_level", question.level[:40])
    options, (own, enemy) = question.view.options, _fields(question.view)
    random = _random(question, enemy)
    if own.placed:
        count = question.view.salvo_size(question.view.seat or 0)
        return " ".join(map(options.grid.name, _SHOTS[question.level](question, enemy, count, random)))
    if question.level == "admiral":
        return fleet_text(options, hidden_fleet(options, random))
    return fleet_text(options, random_fleet(options, random.getrandbits(64)))


def accepts_draw(question: Question[SeaBattleView], control: Control) -> bool:
    """Once it has lost a third of its fleet, unless it leads in hits."""
    taken, given = (sum(shot.result != "miss" for shot in side.shots) for side in _fields(question.view))
    return given <= taken and 3 * taken >= sum(question.view.options.ships)


def hint(question: Question[SeaBattleView], control: Control) -> tuple[float, ...]:
    """The chance of a ship on each cell of the enemy's field, row by row; 0 where a shot would be refused.

    The question's seed plays no part, so that a hint and the debrief give a position the same figures.
    """
    return _chances(question, rough=False)


def estimate(question: Question[SeaBattleView], control: Control) -> tuple[float, ...]:
    """As `hint`, but quick enough to do for a whole battle, and good only for sums over many shots."""
    return _chances(question, rough=True)


def _chances(question: Question[SeaBattleView], rough: bool) -> tuple[float, ...]:
    _, enemy = _fields(question.view)
    position, habits = Position(question.view.options, enemy), _habits(question)
    if habits or (odds := true_odds(position, rough)) is None:
        samples = [
            position.coverage(_expected(position, habits, Random(n))) for n in range(_FALLBACK_SAMPLES)
        ]
        odds = np.mean(samples, axis=0).clip(0, 1)
    return tuple(odds.tolist())


def _fields(view: SeaBattleView) -> tuple[FieldView, FieldView]:
    if view.seat is None:
        raise Refusal("not_your_turn")
    if view.over:
        raise Refusal("game_over")
    return view.fields[view.seat], view.fields[1 - view.seat]


def _random(question: Question[SeaBattleView], enemy: FieldView) -> Random:
    """Differs from shot to shot even if the seed stays."""
    return Random(f"{question.seed}/{len(enemy.shots)}")


def _habits(question: Question[SeaBattleView]) -> BySpot | None:
    return learn_habits(question.view.options, question.past, _fields(question.view)[1].sunk)


def _expected(position: Position, habits: BySpot | None, random: Random) -> BySpot:
    return expected_ships(position, habits, np.random.default_rng(random.getrandbits(64)))


def _best(size: int, scores: Floats, allowed: NDArray[np.bool_], random: Random) -> Cell:
    best = np.flatnonzero(allowed & np.isclose(scores, scores[allowed].max(), rtol=1e-6, atol=0))
    y, x = divmod(random.choice(best.tolist()), size)
    return x, y


def _scores(position: Position, expected: BySpot, waste: float) -> Floats:
    chances = position.coverage(expected)
    return chances - waste * (position.claims(expected) - chances)


def _salvo(position: Position, expected: BySpot, waste: float, count: int, random: Random) -> list[Cell]:
    """The best cells one by one, each making less of the unhurt ships that it would find."""
    cells: list[Cell] = []
    left = position.unknown.copy()
    for _shot in range(count):
        possible = left & (position.coverage(expected) > 0)
        x, y = _best(
            position.size, _scores(position, expected, waste), possible if possible.any() else left, random
        )
        cells.append((x, y))
        left[offset := y * position.size + x] = False
        for length, group in position.candidates.items():
            expected[length][(group.cells == offset).any(axis=1) & (group.wounds == 0)] *= _FOUND_TWICE
    return cells


def _novice(shot: Callable[[SeaBattleOptions, FieldView, Random, list[Cell]], Cell]) -> _Shooter:
    def shots(question: Question[SeaBattleView], enemy: FieldView, count: int, random: Random) -> list[Cell]:
        marked: list[Cell] = []
        for _shot in range(count):
            marked.append(shot(question.view.options, enemy, random, marked))
        return marked

    return shots


def _captain(question: Question[SeaBattleView], enemy: FieldView, count: int, random: Random) -> list[Cell]:
    position = Position(question.view.options, enemy)
    if count > 1:
        return _salvo(position, independent_ships(position, None), 0, count, random)
    return [_best(position.size, position.count_placements(), position.unknown, random)]


def _admiral(question: Question[SeaBattleView], enemy: FieldView, count: int, random: Random) -> list[Cell]:
    options = question.view.options
    position = Position(options, enemy)
    expected = _expected(position, _habits(question), random)
    waste = 0 if options.touching else _WASTE
    if count > 1:
        return _salvo(position, expected, waste, count, random)
    allowed = position.unknown if options.touching else position.count_placements() > 0
    if enemy.wounds and not options.touching:
        # A wounded ship comes first, because its ring is then had for free.
        beside = [options.grid.offset(cell) for hit in enemy.wounds for cell in options.grid.neighbours(hit)]
        allowed &= np.isin(np.arange(position.area), beside)
    return [_best(options.size, _scores(position, expected, waste), allowed, random)]


_SHOTS: dict[str, _Shooter] = {
    "cabin-boy": _novice(cabin_boy_shot),
    "cadet": _novice(cadet_shot),
    "captain": _captain,
    "admiral": _admiral,
}
