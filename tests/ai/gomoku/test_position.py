import random

import numpy as np
import pytest

from game.ai.gomoku.kernel import correction
from game.ai.gomoku.kernel.evaluation import evaluate
from game.ai.gomoku.kernel.shapes import FIVE, Shape
from game.ai.gomoku.position import Position
from game.rules import renju
from game.rules.in_a_row import RowOptions, winning_line


def crowded_boards(options, seed, black_share):
    """Random stones, none of which makes a line: the stones so far and the rules' board, now and then."""
    chance, grid = random.Random(seed), options.grid
    cells = [cell for cell in grid.cells() if cell[0] >= grid.width - 11 and cell[1] >= grid.height - 11]
    board, stones = bytearray(grid.width * grid.height), []
    for cell in chance.sample(cells, len(cells) * 2 // 3):
        side = int(chance.random() > black_share)
        board[grid.offset(cell)] = side + 1
        if winning_line(options, board, cell):
            board[grid.offset(cell)] = 0
            continue
        stones.append((cell, side))
        if len(stones) % 12 == 0:
            yield list(stones), board


@pytest.mark.parametrize("rule", ["freestyle", "standard", "renju"])
@pytest.mark.parametrize("size", [(5, 5), (15, 15), (30, 7), (6, 30), (30, 30)])
def test_the_engine_and_the_rules_agree_on_what_makes_five(engine, rule, size):
    options, position = RowOptions(*size, rule=rule), engine.position
    fives = 0
    for seed, black_share in enumerate((0.85, 0.15)):
        for stones, board in crowded_boards(options, seed, black_share):
            position.set_stones(options, stones, 0)
            for side in (0, 1):
                expected = set()
                for cell in position.empty_cells():
                    after = bytearray(board)
                    after[options.grid.offset(cell)] = side + 1
                    if winning_line(options, after, cell):
                        expected.add(cell)
                assert {
                    c for c in position.empty_cells() if Shape.FIVE in position.shapes(c, side)
                } == expected
                assert position.state.threats[len(stones)][side][FIVE] == len(expected)
                assert position.five_cell(side) in (expected or {None})
                fives += len(expected)
    assert fives or size == (5, 5)


def test_the_engine_and_the_rules_agree_on_fouls(engine):
    options, position = RowOptions(11, 11, rule="renju"), engine.position
    kinds, false_double_threes = set(), 0
    for seed in range(25):
        for stones, board in crowded_boards(options, seed, 0.8):
            position.set_stones(options, stones, 0)
            expected = renju.fouls(options.grid, bytes(board), 1)
            assert {cell for cell in position.empty_cells() if position.forbids(cell)} == set(expected)
            kinds |= set(expected.values())
            for cell in set(position.empty_cells()) - set(expected):
                shapes = position.shapes(cell, 0)
                threes = sum(shape in (Shape.OPEN_THREE, Shape.WIDE_THREE) for shape in shapes)
                false_double_threes += threes > 1 and Shape.FIVE not in shapes
    assert kinds == {"double_three", "double_four", "overline"}
    assert false_double_threes > 10


def test_taking_stones_back_and_their_order_leave_no_trace(engine):
    options = RowOptions(rule="renju")
    *_, (stones, _) = crowded_boards(options, 1, 0.5)
    engine.position.set_stones(options, stones, 0)
    engine.position.set_stones(options, stones[:30], 0)
    fresh = Position()
    fresh.set_stones(options, stones[:30][::-1], 0)
    used, new = engine.position.state, fresh.state
    assert used.key == new.key
    assert np.array_equal(used.rating, new.rating)
    assert evaluate(used, 0) == evaluate(new, 0)
    assert np.array_equal(used.threats[30], new.threats[30])


@pytest.mark.parametrize(
    ("black", "white", "rule", "shape"),
    [
        ("", "a1", "freestyle", Shape.OPEN_ONE),
        ("g8", "", "freestyle", Shape.WIDEST_TWO),
        ("f8 g8", "", "freestyle", Shape.WIDE_THREE),
        ("e8 g8", "", "freestyle", Shape.OPEN_THREE),
        ("f8 g8", "e8", "freestyle", Shape.THREE),
        ("f8 g8", "e8 j8", "freestyle", Shape.DEAD),
        ("e8 f8 g8", "d8", "freestyle", Shape.FOUR),
        ("e8 f8 g8", "", "freestyle", Shape.OPEN_FOUR),
        ("e8 f8 g8 j8", "", "standard", Shape.FOUR),
        ("e8 g8 i8 k8", "", "freestyle", Shape.OPEN_FOUR),
        ("e8 g8 i8 k8", "", "renju", Shape.TWO_FOURS),
        ("e8 f8 g8 i8 j8", "", "freestyle", Shape.FIVE),
        ("e8 f8 g8 i8 j8", "", "standard", Shape.OVERLINE),
    ],
)
def test_shapes_along_a_row(engine, set_up, black, white, rule, shape):
    grid = set_up(black, white, rule=rule)
    assert engine.position.shapes(grid.parse("h8"), 0)[0] == shape


@pytest.mark.parametrize("rule", ["freestyle", "standard", "renju"])
def test_the_accumulator_does_not_depend_on_how_the_position_came_about(engine, rule):
    options, position = RowOptions(rule=rule), engine.position
    *_, (stones, _) = crowded_boards(options, 2, 0.5)
    for placed in range(len(stones) + 1):
        position.set_stones(options, stones[:placed], 0)
        score = evaluate(position.state, 0)
    kept = np.array(position.state.accumulator[len(stones)])
    position.set_stones(options, stones[:-1], 0)
    position.set_stones(options, stones[:9] + stones[:8:-1], 0)
    assert evaluate(position.state, 0) == score
    assert kept.any()
    assert np.array_equal(kept, position.state.accumulator[len(stones)])


def test_a_position_and_its_mirror_images_score_alike(engine):
    moves, scores = [(2, 3), (3, 3), (3, 4), (4, 5), (2, 5), (1, 1), (2, 4)], set()
    for turn in (lambda x, y: (x, y), lambda x, y: (y, x), lambda x, y: (14 - x, y)):
        engine.position.set_game(RowOptions(), [turn(*cell) for cell in moves])
        scores.add(evaluate(engine.position.state, 1))
    assert len(scores) == 1
    assert scores.pop() < 0  # The other side has an open three, and more to come.


def test_the_size_of_the_board_does_not_change_the_evaluation(engine):
    scores = []
    for size in (27, 30):
        engine.position.set_game(RowOptions(size, size), [(10, 10), (11, 11)])
        scores.append([evaluate(engine.position.state, side) for side in (0, 1)])
    assert scores[0] == scores[1] != [0, 0]


def test_an_error_that_the_search_keeps_finding_corrects_scores_after_the_same_stones(engine):
    note_error, corrected = (getattr(f, "py_func", f) for f in (correction.note_error, correction.corrected))
    position, s = engine.position, engine.position.state
    engine.forget()
    position.set_game(RowOptions(), [(7, 7), (8, 8)])
    for _ in range(40):
        note_error(s, 0, 7, 100)
    assert (corrected(s, 0, 10), corrected(s, 1, 10)) == (pytest.approx(95, abs=1), 10)
    position.set_game(RowOptions(), [(6, 6), (8, 8)])
    assert corrected(s, 0, 10) == pytest.approx(65, abs=1)
    engine.forget()
    assert corrected(s, 0, 10) == 10
