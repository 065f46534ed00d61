import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from game import __version__
from game.ai.gomoku.protocol import Brain

ROOT = Path(__file__).parents[3]


def say(brain, *lines):
    return [reply for line in lines for reply in brain.answer(line) if not reply.startswith("MESSAGE")]


@pytest.fixture
def brain(engine):
    started = Brain(lambda: engine)
    assert say(started, "INFO max_node 300", "START 15") == ["OK"]
    return started


def test_the_command_holds_a_recorded_conversation(engine):
    lines = (
        (ROOT / "tests/samples/gomocup-session.txt").read_text().replace("VERSION", __version__).splitlines()
    )
    sent = b"\xff\xfe\r\n" + b"".join(line[2:].encode() + b"\r\n" for line in lines if line.startswith(">"))
    command = [sys.executable, "-m", "game.ai.gomoku.pbrain"]
    done = subprocess.run(command, input=sent + b"ABOUT\n", cwd=ROOT, capture_output=True, check=True)
    replies = [line for line in done.stdout.decode().splitlines() if not line.startswith("MESSAGE")]
    assert replies[0].startswith("UNKNOWN")
    assert replies[1:] == [line for line in lines if not line.startswith(">")]
    assert done.stderr == b""


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["START 4"], "from 5 to 30"),
        (["RECTSTART 15,31"], "from 5 to 30"),
        (["START"], "a whole number"),
        (["TURN 7,7"], "7,7 is taken"),
        (["TURN 15,0"], "off the board"),
        (["TURN -1,0"], "off the board"),
        (["TURN 1;2"], "2 whole numbers"),
        (["BEGIN"], "empty board"),
        (["TAKEBACK 1,1"], "no stone at 1,1"),
        (["INFO rule 2"], "0, 1 or 4"),
        (["INFO timeout_turn soon"], "a whole number"),
        (["INFO time_left " + "9" * 400], "a whole number"),
        (["BOARD", "1,1,1", "1,1,2", "DONE"], "1,1 is taken"),
        (["BOARD", "1,1,3", "2,2,1", "DONE"], "1 or 2"),
        (["YXBOARD", "1,1", "DONE"], "3 whole numbers"),
    ],
)
def test_a_bad_command_gets_one_error_and_changes_nothing(brain, lines, cause):
    assert say(brain, "BEGIN") == ["7,7"]
    (reply,) = say(brain, *lines)
    assert reply.startswith("ERROR")
    assert cause in reply
    assert say(brain, "TAKEBACK 7,7", "BEGIN") == ["OK", "7,7"]


@pytest.mark.parametrize("lines", [["BEGIN"], ["TURN 1,1"], ["RESTART"], ["YXSHOWFORBID"], ["BOARD", "DONE"]])
def test_play_needs_start(engine, lines):
    assert say(Brain(lambda: engine), *lines) == ["ERROR START must come first"]


def test_a_full_board_is_an_error(brain):
    stones = [f"{x},{y},{(x // 2 + y) % 2 + 1}" for x in range(5) for y in range(5)]
    assert say(brain, "START 5", "BOARD", *stones, "DONE") == ["OK", "ERROR no legal move is left"]


@pytest.mark.parametrize(
    ("info", "most"),
    [
        (["timeout_turn 200"], 0.19),
        (["timeout_turn 30000", "timeout_match 3000"], 0.3),
        (["timeout_turn 30000", "timeout_match 180000", "time_left 900"], 0.09),
        (["timeout_turn 1000", "timeout_match 0", "time_left 0"], 0.99),
        (["timeout_turn 0"], None),
        (["time_left -20"], None),
    ],
)
def test_the_hosts_limits_become_the_budget(brain, engine, monkeypatch, info, most):
    budgets, think = [], engine.think
    monkeypatch.setattr(
        engine, "think", lambda b: budgets.append(b) or think(replace(b, nodes=50, seconds=None))
    )
    monkeypatch.setattr("game.ai.gomoku.protocol.time.perf_counter", lambda: 0.0)
    say(brain, "INFO max_node 0", *(f"INFO {line}" for line in info), "TURN 7,7")
    (budget,) = budgets
    assert most / 3 < budget.seconds < most if most else budget.nodes <= 500


WORDS = ["TURN", "BOARD", "YXBOARD", "DONE", "BEGIN", "TAKEBACK", "YXSHOWFORBID", "INFO rule", "INFO", ""]
NUMBERS = st.lists(st.integers(-1, 5).map(str), max_size=3).map(",".join)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=60, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(WORDS), NUMBERS | st.text(max_size=5)).map(" ".join), max_size=25))
def test_any_lines_get_printable_replies(brain, lines):
    assert all(reply.isascii() and reply.isprintable() for reply in say(brain, *lines))
