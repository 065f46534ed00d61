"""The computer's part in an opening rule. It reads the rule's steps, and knows no rule by name."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from game.ai.gomoku.judges import Judge
from game.core.grid import Cell
from game.rules.in_a_row import GOMOKU, RowOptions, RowView
from game.rules.in_a_row.even import even_openings
from game.rules.in_a_row.openings import ADD, COLOURS, OFFERS, Step, Task
from game.rules.in_a_row.symmetry import twins

_EVEN = 0.5
_DOUBT = 0.04
"""Chances this close count as equal, which varies the play."""
_REACH = 2
"""Of a good move, from the nearest stone."""
_TRIED, _FINALISTS = 24, 4
_FIRST_JUDGED = 3
"""With fewer stones a position says nothing yet: the later steps decide how it stands."""


def choose_step(view: RowView, judge: Judge, rng: Random) -> str:
    """The move for `view.step`."""
    step, name = view.step, view.options.grid.name
    assert step is not None
    assert view.opening is not None
    match step.task:
        case Task.CHOOSE:
            return _choose(view, step, judge, rng)
        case Task.COUNT:
            fifths = judge.best(view, _distinct(view, _REACH), len(step.choices), 1)
            _, move = min(zip(fifths, step.choices, strict=False), key=lambda p: abs(p[0].chance - _EVEN))
            return move
        case Task.OFFER:
            return name(judge.best(view, _distinct(view, _REACH), 1, 2 / (1 + step.total))[0].cell)
        case Task.PICK:
            return name(judge.best(view, view.opening.offers, len(view.opening.offers), 1)[-1].cell)
        case Task.PLACE:
            return name(_place(view, step, judge, rng))


def swap2_turn(options: RowOptions, stones: Sequence[Cell], judge: Judge, rng: Random) -> list[Cell]:
    """A whole turn after none, three or five stones: the stones to add, or none to take Black."""
    state, name = GOMOKU.start(replace(options, opening="swap2"), 0), options.grid.name
    for cell in stones:
        if (step := state.position.step) and step.task is Task.CHOOSE:
            state = GOMOKU.apply(state, state.to_move, ADD)
        state = GOMOKU.apply(state, state.to_move, name(cell))
    seat = state.to_move
    while (view := GOMOKU.view(state, seat, False)).step and state.to_move == seat:
        state = GOMOKU.apply(state, seat, choose_step(view, judge, rng))
    if state.to_move == seat:
        return [judge.best(view, _distinct(view, _REACH), 1, 1)[0].cell]
    return list(state.moves[len(stones) :])


def _choose(view: RowView, step: Step, judge: Judge, rng: Random) -> str:
    if len(view.moves) < _FIRST_JUDGED:
        return rng.choice(step.choices)
    following = {move: view.step_after(move) for move in step.choices}
    most = max(after.total if after and after.task is Task.OFFER else 1 for after in following.values())
    chances = [move.chance for move in judge.best(view, _distinct(view, _REACH), most, 1)]

    def worth(move: str) -> float:
        after, chance = following[move], chances[0]
        if move == ADD:
            return _EVEN
        if after and after.task is Task.OFFER:
            chance = chances[: after.total][-1]  # The other side keeps the worst offer.
        elif after and view.step_after(move, ""):
            chance = min(chance, _EVEN)  # A better move would be swapped for.
        return chance if move in OFFERS or COLOURS[move] == view.turn else 1 - chance

    return max(step.choices, key=lambda move: worth(move) + rng.uniform(0, _DOUBT))


def _place(view: RowView, step: Step, judge: Judge, rng: Random) -> Cell:
    if (after := view.step_after("")) is None:
        return judge.best(view, _distinct(view, _REACH), 1, 1)[0].cell
    placed = len(view.moves)
    known = [
        cells for cells in even_openings(view.options) if cells[:placed] == view.moves and cells[placed:]
    ]
    if known and not step.zone:
        return rng.choice(known)[placed]
    if after.task is Task.PLACE or placed + 1 < _FIRST_JUDGED:
        return rng.choice(_near(view, _REACH))
    cells = _distinct(view, _REACH + 1)
    # A third move need only be playable, since the fourth can still even the game out.
    tried = _FINALISTS if step.zone and placed < _FIRST_JUDGED else min(_TRIED, len(cells) * 3 // 4 + 1)
    return _evenest(view, rng.sample(cells, min(len(cells), tried)), judge, rng)


def _evenest(view: RowView, cells: list[Cell], judge: Judge, rng: Random) -> Cell:
    """The other side will take the better colour, so the best move is the one that favours neither."""
    for kept in (_FINALISTS, 1):
        rated = judge.best(view, cells, len(cells), 0.5)
        rated.sort(key=lambda move: abs(move.chance - _EVEN) + rng.uniform(0, _DOUBT))
        cells = [move.cell for move in rated[:kept]]
    return cells[0]


def _near(view: RowView, reach: int) -> list[Cell]:
    """The legal points near the stones; on an empty board, near the centre."""
    if view.step and view.step.choices:  # No point is legal before the choice, which is about the next move.
        view = replace(view, opening=None)
    grid, free = view.options.grid, view.free
    anchors = view.moves or ((grid.width // 2, grid.height // 2),)
    near = [(x, y) for x, y in free if any(max(abs(x - a), abs(y - b)) <= reach for a, b in anchors)]
    return near or free


def _distinct(view: RowView, reach: int) -> list[Cell]:
    """The same, with one point for each set of symmetrical ones."""
    cells: list[Cell] = []
    for cell in _near(view, reach):
        if not any(twin in cells for twin in twins(view.moves, cell)):
            cells.append(cell)
    return cells
