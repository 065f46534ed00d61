import pytest

from game.core.errors import Refusal
from game.core.grid import Grid


def test_names_count_rows_from_either_edge():
    assert Grid(9, 9).name((0, 0)) == "a1"
    assert Grid(15, 15, rows_from_bottom=True).name((8, 0)) == "i15"
    assert [Grid(30, 3).name((x, 2)) for x in (25, 26, 29)] == ["z3", "aa3", "ad3"]


@pytest.mark.parametrize("grid", [Grid(30, 12), Grid(7, 30, rows_from_bottom=True)])
def test_every_cell_has_its_own_name_and_offset(grid):
    cells = list(grid.cells())
    assert [grid.parse(grid.name(cell)) for cell in cells] == cells
    assert [grid.offset(cell) for cell in cells] == list(range(grid.width * grid.height))


@pytest.mark.parametrize(
    ("names", "code"),
    [
        (["j1", "a0", "a10", "aa1"], "off_board"),
        (["", "a", "1a", "a-1", "a1\n", "а1", "a١"], "malformed_move"),
    ],
)
def test_bad_names_are_refused(names, code):
    for name in names:
        with pytest.raises(Refusal, match=code):
            Grid(9, 9).parse(name)


def test_neighbours_share_a_side():
    assert sorted(Grid(3, 3).neighbours((1, 1))) == [(0, 1), (1, 0), (1, 2), (2, 1)]
    assert sorted(Grid(3, 3).neighbours((2, 0))) == [(1, 0), (2, 1)]


def test_a_run_stops_at_the_edge_and_at_another_value():
    board = bytes([2, 1, 1, 1, 1, 0])
    assert Grid(3, 2).run(board, (2, 0), (1, 0)) == [(1, 0), (2, 0)]
    assert Grid(3, 2).run(board, (2, 0), (1, -1)) == [(1, 1), (2, 0)]
