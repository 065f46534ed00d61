import pytest

from game.core.grid import Grid
from game.core.rng import Rng
from game.rules.renju import foul, fouls

GRID = Grid(15, 15, rows_from_bottom=True)

# Black's stones, White's stones, and what Black's move at h8 would be.
CASES = {
    "one three": ("f8 g8", "", None),
    "two threes": ("f8 g8 h9 h10", "", "double_three"),
    "two split threes": ("e8 g8 j10 k11", "", "double_three"),
    "a blocked three is no three": ("f8 g8 h9 h10", "e8", None),
    "a three with no room for a straight four": ("g8 i8 h9 h10", "e8 k8", None),
    "a three with room on one side": ("g8 i8 h9 h10", "e8", "double_three"),
    "a three that could only grow towards six": ("g8 i8 d8 l8 h9 h10", "", None),
    "four and three": ("e8 f8 g8 h9 h10", "", None),
    "a four and two threes": ("e8 f8 g8 h9 h10 i9 j10", "", "double_three"),
    "a straight four is one four": ("e8 f8 g8", "", None),
    "two fours": ("e8 f8 g8 h9 h10 h11", "", "double_four"),
    "two fours, each blocked at one end": ("e8 f8 g8 h9 h10 h11", "d8 h12", "double_four"),
    "a dead four is no four": ("e8 f8 g8 h9 h10 h11", "d8 i8", None),
    "a four that could only become six": ("e8 f8 g8 j8 h9 h10 h11", "d8", None),
    "two fours in one line, 1-3-1": ("e8 g8 i8 k8", "", "double_four"),
    "two fours in one line, 2-2-2": ("e8 f8 i8 k8 l8", "", "double_four"),
    "two fours in one line, 3-1-3": ("d8 e8 f8 j8 k8 l8", "", "double_four"),
    "six": ("e8 f8 g8 i8 j8", "", "overline"),
    "nine": ("d8 e8 f8 g8 i8 j8 k8 l8", "", "overline"),
    "a five overrides six": ("e8 f8 g8 i8 j8 h9 h10 h11 h12", "", None),
    "a five overrides two threes": ("d8 e8 f8 g8 h9 h10 i9 j10", "", None),
    "a five overrides two fours": ("d8 e8 f8 g8 h9 h10 h11 i9 j10 k11", "", None),
    # The three e8 f8 . h8 can become a straight four only at g8.
    "false three: its four would be six": ("e8 f8 h9 h10 g5 g6 g7 g9 g10", "i7 i9", None),
    "false three: its four would be two fours": ("e8 f8 h9 h10 g5 g6 g7", "", None),
    "real three: the other four is dead": ("e8 f8 h9 h10 g5 g6 g7", "g4 g9", "double_three"),
    "false three: its four would be two threes": ("e8 f8 i9 j10 g10 g11 i10 j11", "", None),
    "real three: one of those threes is blocked": ("e8 f8 i9 j10 g10 g11 i10 j11", "g12", "double_three"),
    # One level deeper: g8's three on the g file is itself false, since g9 would be two fours.
    "real three: one of those threes is false": (
        "e8 f8 i9 j10 g10 g11 i10 j11 d9 e9 f9",
        "",
        "double_three",
    ),
}


def board_of(black, white, turn=lambda x, y: (x, y)):
    board = bytearray(225)
    for stone, names in ((1, black), (2, white)):
        for name in names.split():
            board[GRID.offset(turn(*GRID.parse(name)))] = stone
    return bytes(board)


@pytest.mark.parametrize("case", CASES)
def test_a_position_in_every_orientation_and_either_colour(case):
    black, white, expected = CASES[case]
    for turn in (
        lambda x, y: (x, y),
        lambda x, y: (y, x),
        lambda x, y: (14 - x, y),
        lambda x, y: (y, 14 - x),
    ):
        assert foul(GRID, board_of(black, white, turn), (7, 7), 1) == expected
        assert fouls(GRID, board_of(white, black, turn), 2).get((7, 7)) == expected


def test_the_edge_blocks_a_three():
    assert foul(GRID, board_of("a8 b8 c9 c10", ""), GRID.parse("c8"), 1) is None
    assert foul(GRID, board_of("b8 c8 d9 d10", ""), GRID.parse("d8"), 1) == "double_three"


def test_the_quick_search_misses_no_forbidden_point():
    grid, rng, found = Grid(9, 9), Rng(3), set()
    for _ in range(25):
        board = bytes(rng.choice([0, 0, 0, 0, 0, 0, 1, 1, 1, 2]) for _ in range(81))
        every = {cell: foul(grid, board, cell, 1) for cell in grid.cells() if not board[grid.offset(cell)]}
        assert fouls(grid, board, 1) == {cell: reason for cell, reason in every.items() if reason}
        found.update(every.values())
    assert found == {None, "double_three", "double_four", "overline"}
