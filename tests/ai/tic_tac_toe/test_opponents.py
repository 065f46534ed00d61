import random
from threading import Event

import pytest

from game.ai.contract import Control, Question
from game.ai.roster import COMPUTERS
from game.ai.tic_tac_toe import player, scanner, search
from game.ai.tic_tac_toe.sheet import Sheet
from game.ai.tic_tac_toe.windows import Windows
from game.rules.in_a_row import TIC_TAC_TOE, RowOptions, RowView

LEVELS = COMPUTERS["tic-tac-toe"].levels
CLASSIC = RowOptions(3, 3, 3)
BIG = RowOptions(19, 19)


def view_of(own, other, options=BIG):
    """The two sides' marks, with `own` to move."""
    own, other = ([options.grid.parse(name) for name in names.split()] for names in (own, other))
    first, second = (own, other) if len(own) == len(other) else (other, own)
    moves = [None] * (len(first) + len(second))
    moves[::2], moves[1::2] = first, second
    return RowView(options, tuple(moves))


def answers(view, level, seeds=12):
    return {player.choose_move(Question(view, level, seed), Control()) for seed in range(seeds)}


def winners(state, seat, level, seed):
    """The results of every line of play against a level."""
    if state.outcome:
        return {state.outcome.winner}
    view, grid = TIC_TAC_TOE.view(state, None, False), state.options.grid
    if state.to_move == seat:
        moves = [player.choose_move(Question(view, level, seed), Control())]
    else:
        moves = [grid.name(cell) for cell in grid.cells() if cell not in state.moves]
    return set().union(
        *(winners(TIC_TAC_TOE.apply(state, state.to_move, m), seat, level, seed) for m in moves)
    )


@pytest.mark.parametrize("seat", [0, 1])
def test_on_three_by_three_the_master_never_loses_and_easy_can(seat):
    start = TIC_TAC_TOE.start(CLASSIC, 0)
    assert all(winners(start, seat, "master", seed) == {seat, None} for seed in range(4))
    assert sum(1 - seat in winners(start, seat, "easy", seed) for seed in range(20)) >= 15


def test_the_levels_called_unbeatable_are_those_that_never_lose():
    start = TIC_TAC_TOE.start(CLASSIC, 0)
    unbeaten = [
        level
        for level in TIC_TAC_TOE.computer.levels
        if not any(1 - seat in winners(start, seat, level, 0) for seat in (0, 1))
    ]
    assert tuple(unbeaten) == TIC_TAC_TOE.unbeatable_levels(CLASSIC)


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_wins_on_the_last_cell_and_before_blocking(level):
    assert answers(view_of("a1 b2 b3 c2", "a2 a3 b1 c1", CLASSIC), level) == {"c3"}
    assert answers(view_of("a1 b1 c1", "a3 b3 c3", RowOptions(7, 7, 4)), level) == {"d1"}


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("shape", [(3, 30, 6), (30, 30, 3), (4, 4, 4), (3, 6, 5), (7, 4, 5), (7, 7, 6)])
def test_every_level_finishes_a_legal_game(monkeypatch, level, shape):
    monkeypatch.setitem(player._EFFORTS, "master", search.Effort(depth=9, nodes=60))
    monkeypatch.setitem(player._ENGINE_LEVELS, "master", "6")
    state = TIC_TAC_TOE.start(RowOptions(*shape, first=1), 0)
    while not state.outcome:
        move = player.choose_move(Question(TIC_TAC_TOE.view(state, None, False), level, 5), Control())
        state = TIC_TAC_TOE.apply(state, state.to_move, move)
    assert len(state.moves) >= 2 * shape[2] - 1


@pytest.mark.parametrize(
    ("own", "other", "rating"),
    [
        ("", "i10", 100),
        ("a1 a19", "i10 k10", 200),
        ("g10 a1", "h10 i10", 150),
        ("h10 l10", "i10 k10", 150),
        ("k10 a1", "h10 i10", 200),
        ("a1 a19", "h10 g10", 0),
        ("f10 a1 a19", "g10 h10 i10", 250),
        ("a1 a19 s1 s19", "h10 i10 k11 l12", 247),
        ("a1 a19 s1 s19 a5 a9", "h10 i10 k11 l12 j9 j8", 247),
    ],
)
def test_the_scanners_rating_of_a_cell(own, other, rating):
    assert scanner.rating(Sheet(view_of(own, other)), BIG.grid.parse("j10")) == rating


def test_the_edge_closes_a_series():
    assert scanner.rating(Sheet(view_of("s19", "a1 b1")), BIG.grid.parse("c1")) == 150


def test_the_scanners_choices():
    assert answers(view_of("", ""), "scanner") == {"j10"}
    assert len(answers(view_of("", "j10"), "scanner", 60)) == 8
    # A half-closed three comes before two open twos, and a win in one before an open three.
    assert answers(view_of("a1 s1 s19 a19 s5 s9", "b1 c1 d1 h10 i10 k11 l12"), "scanner") == {"e1"}
    assert answers(view_of("s1 s19 a19 s5 s9 s13", "a1 b1 d1 e1 h10 i10 j10"), "scanner") == {"c1"}
    # Of the ends of a two, it takes the one beside its own series.
    assert answers(view_of("k11 k12", "i10 j10"), "scanner") == {"k10"}


def test_the_search_makes_and_stops_a_fork():
    options = RowOptions(9, 9, 6)
    assert answers(view_of("c5 d5 e5 f5", "a1 a9 i1 i9", options), "strong", 3) <= {"b5", "g5"}
    assert answers(view_of("a1 a9 i1", "c5 d5 e5 f5", options), "strong", 3) <= {"b5", "g5"}
    assert player.hint(Question(view_of("", "a1", CLASSIC), "easy", 0), Control()) == "b2"


def test_a_stopped_search_still_answers():
    stop, sheet = Event(), Sheet(view_of("", "j10", RowOptions(19, 19, 6)))
    stop.set()
    assert sheet.is_free(search.choose(sheet, search.Effort(99, 10**9, 10**9), random.Random(0), stop))


def test_erasing_a_mark_restores_the_windows():
    options = RowOptions(6, 5, 4)
    board, fresh = (Windows(Sheet(view_of("c3 d3", "c2 b3", options))) for _ in range(2))
    marks = list(enumerate(random.Random(0).sample(sorted(board.free), 20)))
    for index, cell in marks:
        board.mark(cell, index % 2)
    for index, cell in reversed(marks):
        board.erase(cell, index % 2)
    assert (board.worth, board.key) == (fresh.worth, fresh.key)
    assert sorted(board.gaps(0, 2)) == sorted(fresh.gaps(0, 2)) != []
