import random

import pytest

from game.ai.coach.threats import forbidden_points, foul_lines, threat_made, threat_of
from game.core.colour import Colour, Stone
from game.rules.in_a_row import GOMOKU, RowOptions, RowPosition, SetUp, winning_line

BLACK, WHITE = Colour


def position(black, white="", rule="freestyle", **options):
    options = RowOptions(rule=rule, **options)
    names = [(name, colour) for colour, side in ((BLACK, black), (WHITE, white)) for name in side.split()]
    stones = tuple(Stone(options.grid.parse(name), colour) for name, colour in names)
    return RowPosition(options, set_up=SetUp(stones, BLACK))


def names(board, cells):
    return " ".join(sorted(map(board.options.grid.name, cells)))


@pytest.mark.parametrize(
    ("black", "white", "rule", "shape", "points"),
    [
        ("f8 g8 h8", "", "freestyle", "open_three", "e8 i8"),
        ("f8 g8 i8", "", "freestyle", "open_three", "h8"),
        ("f8 g8 h8", "d8", "freestyle", "open_three", "i8"),
        ("f8 g8 h8", "d8 j8", "freestyle", None, ""),
        ("a8 b8 c8", "", "freestyle", None, ""),
        ("f8 g8 h8 i8", "", "freestyle", "open_four", "e8 j8"),
        ("f8 g8 h8 j8", "", "freestyle", "four", "i8"),
        ("e8 f8 g8 i8 j8", "d8", "freestyle", "four", "h8"),
        ("e8 f8 g8 i8 j8", "d8", "standard", None, ""),  # Six would not win.
        ("d8 f8 g8 h8 i8", "", "freestyle", "open_four", "e8 j8"),
        ("d8 f8 g8 h8 i8", "", "standard", "four", "j8"),
        ("c8 f8 g8 h8 k8", "", "freestyle", "open_three", "e8 i8"),
        ("c8 f8 g8 h8 k8", "", "renju", None, ""),
        ("d8 f8 g8 h8 j8", "", "freestyle", "double_four", "e8 i8"),
        ("f8 g8 h8 i8 i7 i6", "e8", "renju", "four_three", "j8"),
        ("f8 g8 h8 h7 h6", "", "freestyle", "double_three", "e8 h5 h9 i8"),
        ("f8 g8 i8 h7 h6 h5", "h4", "freestyle", "open_three", "h8"),
        ("f8 g8 i8 h7 h6 h5", "h4", "renju", None, ""),  # Its open four would be a double four.
    ],
)
def test_a_line_is_named_by_its_rule(black, white, rule, shape, points):
    board = position(black, white, rule)
    threat = threat_of(board, BLACK)
    assert (threat and threat.shape, names(board, threat.points if threat else ())) == (shape, points)


def test_a_four_that_cannot_be_blocked_for_a_foul_is_a_trap():
    stones = ("f8 g8 h7 h6 m13", "j10 k11 l12")
    for rule, shape in (("renju", "trap"), ("standard", "four")):
        board = position(*stones, rule)
        threat = threat_made(board, board.options.grid.parse("i9"), WHITE)
        assert (threat.shape, names(board, threat.stones)) == (shape, "i9 j10 k11 l12")


def test_other_lengths_have_only_fours():
    board = position("a1 c3", "b2 a2", width=3, height=3, length=3)
    assert threat_of(board, BLACK) is None and threat_of(board, WHITE).shape == "four"
    assert threat_made(board, board.options.grid.parse("c1"), BLACK).shape == "double_four"


def test_random_boards_agree_with_the_rules():
    chance, fouls = random.Random(1), set()
    for rule in ("freestyle", "standard", "renju", "renju") * 25:
        options = RowOptions(9, 9, rule=rule)
        cells = chance.sample(list(options.grid.cells()), 28)
        stones = tuple(Stone(cell, Colour(index > 19)) for index, cell in enumerate(cells))
        board = RowPosition(options, set_up=SetUp(stones, WHITE))
        marks = GOMOKU.state_of(board).board
        if any(winning_line(options, marks, cell) for cell in cells):
            continue
        free = {cell: options.grid.offset(cell) for cell in options.grid.cells() if cell not in cells}
        wins = {c for c, at in free.items() if winning_line(options, marks[:at] + b"\1" + marks[at + 1 :], c)}
        threat = threat_of(board, BLACK)
        if threat and threat.moves_to_win == 1:
            assert set(threat.points) <= wins
        else:
            assert not wins
        for cell, foul in forbidden_points(board).items():
            fouls.add(foul)
            lines = foul_lines(board, cell)
            assert len(lines) >= (1 if foul == "overline" else 2) and all(cell in line for line in lines)
    assert fouls == {"double_three", "double_four", "overline"}
