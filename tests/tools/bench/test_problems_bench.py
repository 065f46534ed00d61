import pytest

from game.rules.in_a_row import RowOptions
from tools.bench.problems import announced_plies, read_problems

RENJU = RowOptions(rule="renju")


@pytest.mark.parametrize(
    ("messages", "plies"),
    [
        (["MESSAGE depth 9 score 29989 nodes 5 time 1"], 11),
        (["MESSAGE depth 9 score -29990 nodes 5 time 1"], 0),
        (["MESSAGE Depth 9-12 | Eval +M7 | Time 2ms", "MESSAGE Bestline H8"], 7),
        (["MESSAGE Depth 9-12 | Eval +M7 | Time 2ms", "MESSAGE Depth 10-12 | Eval 900 | Time 3ms"], 0),
        (["MESSAGE Depth 9-12 | Eval -M8 | Time 2ms"], 0),
        ([], 0),
    ],
)
def test_only_a_win_in_the_last_score_counts(messages, plies):
    assert announced_plies(messages) == plies


def test_a_problems_stones_come_in_any_order_but_not_twice(tmp_path):
    path = tmp_path / "problems.txt"
    path.write_text("f8a1g8a3h9a5h10a7h8\n")  # The last was a double three.
    (problem,) = read_problems(path, RENJU)
    assert (problem.to_move, len(problem.position.stones)) == (1, 9)
    assert RENJU.grid.parse("a1") in problem.position.stones
    path.write_text("h8i9j10k11\nh8i9j10h8\n")
    with pytest.raises(SystemExit, match="position 2"):
        read_problems(path, RENJU)
