import argparse
import sys

import msgspec
import pytest

from game.ai.contract import Control
from game.ai.gomoku import weights
from game.ai.gomoku.loading import wait_for_engine
from game.rules.in_a_row import RowOptions
from tools.bench import gomoku
from tools.engine import fit, samples, self_play
from tools.engine.first_guess import first_guess


def test_the_fitter_reads_the_evaluation_that_the_kernel_computes():
    position = wait_for_engine(Control()).position
    position.set_game(RowOptions(rule="renju"), [(7, 7), (8, 8), (8, 6), (6, 8), (7, 8), (7, 6), (6, 7)])
    value = [term for row in weights.read().renju_second.value for term in row]
    assert samples._features(position)[: len(value)] @ value == position.state.worth[7][1]


def test_fitting_learns_that_own_lines_are_good_and_the_opponents_bad(monkeypatch):
    monkeypatch.setattr(fit, "_STEPS", 5)
    games = list(self_play.play_games(wait_for_engine(Control()), "freestyle", games=6, nodes=400, seed=1))
    games = [msgspec.json.decode(msgspec.json.encode(game), type=self_play.Game) for game in games]
    found = samples.collect(games)["free"]
    blank = msgspec.structs.replace(first_guess().free, value=[[0] * weights.TERMS] * 2)
    own, opponents = fit.fit_style(blank, found, (False, False)).value
    assert sum(own) > 0 > sum(opponents)


def test_the_score_and_its_error_over_pairs():
    result = gomoku.summary([1, 1, 1, 0, 0.5, 0.5, 0, 0])
    assert result == {
        "games": 8,
        "wins": 3,
        "draws": 2,
        "losses": 3,
        "score_percent": 50,
        "error_percent": 20.4,
    }


def test_openings_are_read_from_the_centre_and_a_bad_line_is_named(tmp_path):
    file = tmp_path / "openings.txt"
    file.write_text("0,0, -7,1,2, 3\n\n")
    assert [state.moves for state in gomoku.read_openings(file, RowOptions())] == [((7, 7), (0, 8), (9, 10))]
    for bad in ("0,0, 0,0", "0,0, 1", "8,0", "h8"):
        file.write_text(f"0,0\n{bad}\n")
        with pytest.raises(SystemExit, match="line 2"):
            gomoku.read_openings(file, RowOptions())


@pytest.mark.skipif(sys.platform == "win32", reason="the opponent is a shell script")
def test_an_opponent_that_repeats_a_point_forfeits(tmp_path):
    opponent = tmp_path / "stubborn"
    opponent.write_text(
        "#!/bin/sh\n"
        "while read a b; do case $a in START) echo OK;; DONE|TURN) echo 0,0;; END) exit;; esac; done\n"
    )
    opponent.chmod(0o755)
    parser = argparse.ArgumentParser()
    gomoku.add_arguments(parser)
    result = gomoku.run(parser.parse_args(["--opponent", str(opponent), "--games", "2", "--nodes", "300"]))
    assert (result["wins"], result["illegal_moves"]) == (2, {"ours": 0, "opponent's": 2})
