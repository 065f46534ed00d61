import pytest

from game.ai.coach.reasons import decisive, reasons, warning
from tests.ai.coach.test_threats import BLACK, position


@pytest.mark.parametrize(
    ("black", "white", "move", "said"),
    [
        ("d8 e8 f8 g8", "d2 e2 f2 g2", "h8", "makes five"),
        ("h7 h6", "e8 f8 g8", "h8", "blocks open_three makes open_three"),
        ("h7 h6", "d8 e8 f8 g8", "h8", "cannot_stop open_four"),
        ("a1", "f8 g8 h7 h6", "h8", "prevents double_three"),
        ("i9 j9", "f8 g8 h7 h6", "h9", "prevents double_three makes open_three"),
        ("f8 g8 h6", "a1", "h7", "prepares double_three"),
        ("a1", "e8 f8 g8", "o15", ""),
    ],
)
def test_a_move_has_its_most_pressing_reason(black, white, move, said):
    board = position(black, white)
    found = reasons(board, board.options.grid.parse(move))
    assert " ".join(f"{does} {threat.shape}" for does, threat in found) == said


def test_there_is_no_warning_for_the_side_that_is_faster():
    assert warning(position("a1", "e8 f8 g8")).shape == "open_three"
    assert warning(position("e3 f3 g3", "e8 f8 g8")) is None
    assert warning(position("e3 f3 g3", "e8 f8 g8 i8")).shape == "four"


def test_a_line_is_named_by_its_fork_and_not_by_the_four_that_follows():
    board = position("e8 f8 g8 h7 h6", "d8")
    line = [board.options.grid.parse(name) for name in ("h8", "i8", "h5", "h4", "h9")]
    cell, threat = decisive(board, line, BLACK)
    assert (cell, threat.shape) == (line[0], "four_three")
