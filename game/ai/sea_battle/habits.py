"""Where an opponent likes to put ships, learned from the fleets of finished games.

Three habits are looked for: keeping ships as far from the edge as before, on the same cells, and on the very
same spots. Each counts as far as it would have predicted one of these fleets from the others, so that
a player without habits is met as a stranger is.
"""

from functools import cache, lru_cache

import numpy as np

from game.ai.contract import REMEMBERED_GAMES
from game.ai.sea_battle.placements import BySpot, Floats, Indices, Position, placements_of
from game.ai.sea_battle.sampling import expected_ships
from game.rules.sea_battle import FieldView, Fleet, SeaBattleOptions, SeaBattleView
from game.rules.sea_battle.packing import mirrored

_DECAY = 0.95
"""What a game counts for beside the one after it."""
_PRIOR = np.array([4.0, 0.4, 0.3, 0.3])
"""In ships' worth of evidence: no habit, and then each of the three."""
_DEEPEST = 3
_ONE_SIDED = 0.25
"""How far from the middle, in field widths, long ships must lie on average to count as crowding an edge."""
_MOST_EVIDENCE = 300
"""Ships of one length; beyond this, older games are left unread."""

_Used = dict[int, tuple[Indices, Indices]]
"""For each length, the game and the spot of every such ship."""


def learn_habits(options: SeaBattleOptions, past: tuple[SeaBattleView, ...], sunk: Fleet) -> BySpot | None:
    """How many times likelier than by chance each spot is; None without games on a field of this size."""
    fleets = [
        view.fields[1 - view.seat].fleet
        for view in past
        if view.over and view.seat is not None and view.options.size == options.size
    ]
    recent = tuple(fleet for fleet in fleets if fleet)[:REMEMBERED_GAMES]
    if not recent:
        return None
    if any(ship.length > 1 for ship in sunk):
        recent = _turned_to(_side(options.size, sunk)[0], options.size, recent)
    return _learn(options, recent)


def _side(size: int, ships: Fleet) -> tuple[int, float]:
    """The edge that long ships lie along, as the symmetry that takes the top there, and their shift to it."""
    long = [ship for ship in ships if ship.length > 1]
    middle, scale = (size - 1) / 2, size * max(1, len(long))
    x = sum(ship.bow[0] - middle for ship in long if ship.vertical) / scale
    y = sum(ship.bow[1] - middle for ship in long if not ship.vertical) / scale
    return max(((0, -y), (2, y), (4, -x), (6, x)), key=lambda side: side[1])


@lru_cache(maxsize=4)
def _turned_to(side: int, size: int, fleets: tuple[Fleet, ...]) -> tuple[Fleet, ...]:
    """For a player who crowds one edge, but not always the same: every fleet turned to this one."""
    sides, shifts = zip(*(_side(size, fleet) for fleet in fleets), strict=True)
    if len(set(sides)) == 1 or sum(shifts) / len(shifts) < _ONE_SIDED:
        return fleets
    to_top = {0: 0, 2: 2, 4: 4, 6: 5}
    return tuple(
        tuple(mirrored(mirrored(ship, size, to_top[old]), size, side) for ship in fleet)
        for fleet, old in zip(fleets, sides, strict=True)
    )


@lru_cache(maxsize=4)
def _learn(options: SeaBattleOptions, fleets: tuple[Fleet, ...]) -> BySpot:
    by_chance = _by_chance(options)
    ages = _DECAY ** np.arange(len(fleets))
    others = ages * (1 - np.eye(len(fleets)))
    others /= np.maximum(others.sum(axis=1, keepdims=True), 1e-9)
    used = _spots_used(options, fleets)
    habits: BySpot = {}
    # Players hide their one-cell ships in other ways than their long ones.
    for alike in ({n: used[n] for n in used if n > 1}, {n: used[n] for n in used if n == 1}):
        if not alike:
            continue
        predicted = _predict(options, len(fleets), alike, by_chance)
        evidence = [
            np.einsum("sg,hgs->sh", others[games], predicted[length][:, :, spots])
            for length, (games, spots) in alike.items()
        ]
        weights = _mixture_weights(np.concatenate(evidence))
        for length in alike:
            habits[length] = np.einsum("h,g,hgs->s", weights, ages / ages.sum(), predicted[length])
    return habits


def _predict(options: SeaBattleOptions, count: int, used: _Used, by_chance: BySpot) -> BySpot:
    """For each length, by habit, game and spot: how many times likelier than by chance the spot is."""
    size = options.size
    cells = {length: placements_of(size, options.touching, length).cells for length in used}
    depths, covered = np.zeros((count, _DEEPEST + 1)), np.zeros((count, size * size))
    for length, (games, spots) in used.items():
        np.add.at(depths, (games, _depths(size, length)[spots]), 1)
        covered[games[:, None], cells[length][spots]] = 1
    predicted = {}
    for length, (games, spots) in used.items():
        depth = _depths(size, length)
        rows = np.zeros((len(_PRIOR), count, len(depth)))
        rows[1] = depths[:, depth] / np.bincount(depth, by_chance[length])[depth]
        rows[2] = covered[:, cells[length].T].mean(axis=1) ** 2
        rows[3, games, spots] = 1
        # The first row, and a game without such ships, predict nothing.
        rows[~rows.any(axis=2)] = 1
        predicted[length] = rows / (rows * by_chance[length]).sum(axis=2, keepdims=True)
    return predicted


def _mixture_weights(evidence: Floats) -> Floats:
    """The mixture of habits that best explains the ships, by expectation-maximisation."""
    weights: Floats = _PRIOR / _PRIOR.sum()
    evidence = evidence[evidence[:, 0] > 0]
    for _ in range(30):
        credit = evidence * weights
        weights = (credit / credit.sum(axis=1, keepdims=True)).sum(axis=0) + _PRIOR
        weights /= weights.sum()
    return weights


def _spots_used(options: SeaBattleOptions, fleets: tuple[Fleet, ...]) -> _Used:
    numbers = {n: placements_of(options.size, options.touching, n).numbers for n in options.ships}
    found: dict[int, list[tuple[int, int]]] = {length: [] for length in numbers}
    for game, fleet in enumerate(fleets):
        for ship in fleet:
            if ship.length in found and len(found[ship.length]) < _MOST_EVIDENCE:
                found[ship.length].append((game, numbers[ship.length][ship]))
    pairs = {length: np.array(found[length], np.intp).reshape(-1, 2) for length in found}
    return {length: (pairs[length][:, 0], pairs[length][:, 1]) for length in pairs}


@cache
def _depths(size: int, length: int) -> Indices:
    """How far from the edge each spot reaches; 0 if it lies along one."""
    y, x = np.divmod(placements_of(size, True, length).cells, size)
    depths: Indices = np.minimum.reduce([x, y, size - 1 - x, size - 1 - y]).max(axis=1).clip(max=_DEEPEST)
    return depths


@lru_cache(maxsize=4)
def _by_chance(options: SeaBattleOptions) -> BySpot:
    """Each spot's share of uniform fleets, which lean to the edges by themselves."""
    untouched = Position(options, FieldView(True, (), (), (), (), options.ships))
    expected = expected_ships(untouched, None, np.random.default_rng(0))
    return {
        n: 0.9 * chances / max(chances.sum(), 1e-9) + 0.1 / len(chances) for n, chances in expected.items()
    }
