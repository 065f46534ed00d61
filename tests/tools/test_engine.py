import argparse
import sys

import msgspec
import numpy as np
import pytest

from game.ai.contract import Control
from game.ai.gomoku import weights
from game.ai.gomoku.kernel.evaluation import _MAX_SWING, evaluate
from game.ai.gomoku.kernel.state import EVEN_ODDS_SCALE, ORDER_SCALE
from game.ai.gomoku.loading import wait_for_engine
from game.ai.gomoku.position import point_of
from game.rules.in_a_row import RowOptions
from tools.bench import gomoku
from tools.engine import fit, match, points, samples, self_play
from tools.engine.soap import Soap


@pytest.fixture
def engine(monkeypatch):
    compiled = [(points, name) for name in ("accumulate", "policy_loss", "backpropagate", "renumber")]
    for module, name in (*compiled, (samples, "describe")):  # Compiling would take longer.
        function = getattr(module, name)
        monkeypatch.setattr(module, name, getattr(function, "py_func", function))
    loaded = wait_for_engine(Control())
    loaded.forget()
    return loaded


def test_the_fitter_scores_a_position_as_the_kernel_does(engine):
    moves, scores, odds = [(7, 7), (8, 8), (8, 6), (6, 8), (7, 8), (7, 6), (7, 9)], [], []
    for rule, size in (("freestyle", 20), ("standard", 11), ("renju", 15)):
        opening = moves[: 5 + len(scores)]
        game = self_play.Game(1, rule, opening, [self_play.Turn((0, 0), (0, 0), 0)], size)
        (group,) = samples.collect(engine.position, [game])
        done, s = fit.run(weights.read(), group, np.arange(1)), engine.position.state
        odds.append(done.odds[0])
        engine.position.set_game(RowOptions(size, size, rule=rule), opening)
        scores.append(evaluate(s, engine.position.side))
        assert done.swings[0].clip(-_MAX_SWING, _MAX_SWING) == pytest.approx([s.upside, s.downside], abs=0.08)
    assert np.ptp(scores) > 100
    assert np.multiply(odds, EVEN_ODDS_SCALE) == pytest.approx(scores, abs=20)


def test_a_gradient_step_lowers_the_loss_as_predicted(engine):
    turns = [self_play.Turn((6, 8), (6, 8), 300), self_play.Turn((5, 9), (9, 5), -500)]
    game = self_play.Game(1, "freestyle", [(7, 7), (8, 8), (8, 6), (7, 8)], turns)
    (group,) = samples.collect(engine.position, [game])

    start, chance = fit.random_weights(), group.samples["chance"]
    errors = fit._errors(fit.run(start, group, np.arange(2)).odds, chance)

    def loss_and_gradients(chosen):
        done = fit.run(chosen, group, np.arange(2))
        loss = np.logaddexp(0, done.odds) - chance * done.odds
        loss += fit._SWING_LOSS_WEIGHT * (done.swings + errors * np.exp(-done.swings)).sum(axis=1)
        return loss.sum() + fit._POLICY_LOSS_WEIGHT * done.policy_loss, done.gradients

    before, gradients = loss_and_gradients(start)
    steps = [
        0.001 * gradient / (gradient**2).sum() for gradient in gradients
    ]  # Each table predicts the same gain.
    after, _ = loss_and_gradients(weights.Weights(*map(np.subtract, start, steps)))
    assert before - after == pytest.approx(0.001 * len(steps), rel=0.08)


def test_raising_all_priorities_alike_has_no_gradient(engine):
    game = self_play.Game(
        1, "freestyle", [(7, 7), (8, 8), (8, 6), (7, 8)], [self_play.Turn((6, 8), (6, 8), 0)]
    )
    (group,) = samples.collect(engine.position, [game])
    gradient = fit.run(weights.read(), group, np.arange(1)).gradients.distance_bias
    assert gradient.any()
    assert gradient.sum(axis=1) == pytest.approx(np.zeros((2, 2)), abs=1e-6)


def test_the_fitter_and_the_kernel_give_the_best_move_the_same_prior(engine):
    moves, best = [(2, 3), (3, 3), (3, 5), (4, 5), (9, 9)], (4, 4)
    (group,) = samples.collect(
        engine.position, [self_play.Game(1, "freestyle", moves, [self_play.Turn(best, best, 0)])]
    )
    engine.position.set_game(RowOptions(), moves)
    gaps = {cell: engine.position.state.root_gap[point_of(cell)] for cell in engine.candidates()}
    loss = gaps[best] / ORDER_SCALE + np.logaddexp.reduce(np.divide([*gaps.values()], -ORDER_SCALE))
    assert fit.run(weights.read(), group, np.arange(1)).policy_loss == pytest.approx(loss, abs=0.1)


def test_self_play_gives_a_sample_for_each_searched_position(engine):
    (game,) = self_play.play_games(engine, RowOptions(11, 11, rule="renju"), games=1, nodes=400, seed=1)
    game = msgspec.json.decode(msgspec.json.encode(game), type=self_play.Game)
    ((rule, found, _),) = samples.collect(engine.position, [game])
    assert len(found) == sum(turn.score is not None for turn in game.turns) > 0
    assert (rule, set(found["side"]), found["kinds"].shape[1]) == ("renju", {0, 1}, 121)
    assert all(0 <= chance <= 1 for chance in found["chance"])


def test_the_optimiser_finds_the_bottom_of_a_narrow_slanted_valley():
    steepness, table = np.float32([[1, 0.99], [0.99, 1]]), np.float32([[1], [-0.5]])
    optimiser = Soap(table)
    for step in range(150):
        table -= 0.05 * (1 - step / 150) * optimiser.direction(steepness @ table)
    assert abs(table).max() < 0.01


def test_weights_are_written_and_read_and_a_strange_file_is_named(tmp_path):
    weights.write(weights.read(), tmp_path / "copy.npz")
    assert all(map(np.array_equal, weights.read(tmp_path / "copy.npz"), weights.read()))
    np.savez(tmp_path / "strange.npz", version=1)
    with pytest.raises(ValueError, match=r"strange\.npz does not hold weights"):
        weights.read(tmp_path / "strange.npz")


def test_the_sequential_test_waits_for_enough_games():
    better, even = [1, 1, 1, 0, 0, 1, 1, 1, 0, 0], [1, 1, 1, 0, 0, 0]
    assert (
        0 < match.log_likelihood_ratio(better, 20) < match.BOUND < match.log_likelihood_ratio(better * 40, 20)
    )
    assert (
        0 > match.log_likelihood_ratio(even, 20) > -match.BOUND > match.log_likelihood_ratio(even * 500, 20)
    )


def test_the_score_and_its_error_over_pairs():
    result = gomoku.summary([1, 1, 1, 0, 0.5, 0.5, 0, 0])
    assert result == {
        "games": 8,
        "wins": 3,
        "draws": 2,
        "losses": 3,
        "score_percent": 50,
        "error_percent": 20.4,
        "elo": 0,
    }


def test_playing_the_same_openings_again_does_not_shrink_the_error():
    points = [1, 1, 1, 0, 0.5, 0.5, 1, 0.5]
    once, often = gomoku.summary(points, 4), gomoku.summary(points * 5, 4)
    assert (once["error_percent"], often["error_percent"], often["elo"]) == (12.0, 12.0, 137)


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
        f"#!/bin/sh\necho >> {tmp_path}/launches\n"
        "while read a b; do case $a in *START) echo OK;; DONE|TURN) echo 0,0;; END) exit;; esac; done\n"
    )
    opponent.chmod(0o755)
    parser = argparse.ArgumentParser()
    gomoku.add_arguments(parser)
    result = gomoku.run(parser.parse_args(["--opponent", str(opponent), "--games", "2", "--nodes", "300"]))
    assert (result["wins"], result["illegal_moves"]) == (2, {"ours": 0, "opponent's": 2})
    assert all(0 <= times["mean"] <= times["slowest"] for times in result["move_ms"].values())
    assert (tmp_path / "launches").read_text() == "\n"
    assert list(result["move_ms"]) == ["ours", "opponent's"]
