import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from queue import SimpleQueue
from threading import Event

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from game import __version__
from game.ai.gomoku.pbrain import _read_ahead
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
    # Release 1 did not know SWAP2BOARD, which now waits for its DONE.
    assert replies[1:] == [line for line in lines if not line.startswith(">") and "SWAP2BOARD" not in line]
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
        (["INFO rule 8", "TURN 1,1", "INFO rule 0"], "rule 8 is not supported"),
        (["INFO rule 3", "BOARD", "DONE", "INFO rule 0"], "rule 3 is not supported"),
        (["YXNBEST 0"], "at least one"),
        (["SWAP2BOARD", "1,1", "DONE"], "0, 3 or 5 stones"),
        (["SWAP2BOARD", "1,1", "2,2", "1,1", "DONE"], "1,1 is taken"),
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
        engine, "think", lambda b, stop: budgets.append(b) or think(replace(b, nodes=50, seconds=None))
    )
    monkeypatch.setattr("game.ai.gomoku.protocol.time.perf_counter", lambda: 0.0)
    say(brain, "INFO max_node 0", *(f"INFO {line}" for line in info), "TURN 7,7")
    (budget,) = budgets
    assert most / 3 < budget.seconds < most if most else budget.nodes <= 500


@pytest.mark.parametrize(("rule", "points"), [(1, ""), (2, "0707"), (5, "0707")])
def test_yixin_boards_session_and_the_bits_of_the_rule(engine, rule, points):
    session = (
        (ROOT / "tests/samples/pasted/yixin_board.session").read_text().replace("rule 2", f"rule {rule}")
    )
    assert say(Brain(lambda: engine), *session.splitlines()) == ["OK", f"FORBID {points}."]


def test_an_analysis_reports_each_line_at_each_depth_and_plays_the_best(engine):
    told = []
    brain = Brain(lambda: engine, told.append)
    say(brain, "START 15", "INFO max_depth 3", "INFO thread_num 2", "INFO SHOW_DETAIL 2")
    board = ["YXBOARD", "5,7,1", "0,0,2", "6,7,1", "0,14,2", "7,7,1"]
    (move,) = say(brain, *board, "DONE", "YXNBEST 2")

    def values(key):
        return [line.split(maxsplit=2)[2] for line in told if line.split()[1] == key]

    assert values("DEPTH") == ["1", "1", "2", "2", "3", "3"]
    assert values("PV")[:4] == ["0", "DONE", "1", "DONE"]
    assert {line.split()[0] for line in values("BESTLINE")[-2:]} == {"4,7", "8,7"}
    assert values("BESTLINE")[-2].startswith(move)
    assert say(brain, f"TAKEBACK {move}", *board, "14,0,2", "DONE", "YXNBEST 1")[0] == "OK"
    assert (values("EVAL")[-1], values("WINRATE")[-1]) == ("+M3", "1.0000")


def test_a_stop_ends_the_searches_before_it_and_the_end_only_an_analysis():
    queue = SimpleQueue()
    _read_ahead(iter(["BEGIN", "YXNBEST 2", "yxstop", "TURN 1,1", "YXNBEST 1", "END", "ABOUT"]), queue)
    stopped = [(line, stop.is_set()) for line, stop in iter(queue.get, None) if line[0] in "BYTA"]
    assert stopped == [("BEGIN", True), ("YXNBEST 2", True), ("TURN 1,1", False), ("YXNBEST 1", True)]


def test_a_stopped_search_answers_at_once(brain):
    stop = Event()
    stop.set()
    say(brain, "INFO max_node 0", "INFO timeout_match 0", "INFO timeout_turn 999999999", "BEGIN")
    assert [brain.answer(line, stop)[-1].count(",") for line in ("TURN 8,8", "YXNBEST 3")] == [1, 1]
    assert brain.answer("YXSTOP") == []


def test_swap2_is_proposed_and_judged(brain):
    (proposal,) = say(brain, "INFO rule 1", "SWAP2BOARD", "DONE")
    assert len(set(proposal.split())) == 3
    assert say(brain, "SWAP2BOARD", "7,7", "0,0", "8,8", "DONE") == ["SWAP"]
    assert say(brain, "SWAP2BOARD", "7,7", "0,0", "8,8", "0,14", "9,9", "DONE") == ["SWAP"]
    assert say(brain, "TURN 14,0") in (["6,6"], ["10,10"])  # It has taken Black.
    assert say(brain, "SWAP2BOARD", "0,0", "7,7", "14,14", "8,8", "0,14", "DONE")[0].count(",") == 1


WORDS = [
    "SWAP2BOARD",
    "YXNBEST",
    "TURN",
    "BOARD",
    "YXBOARD",
    "DONE",
    "BEGIN",
    "TAKEBACK",
    "YXSHOWFORBID",
    "INFO rule",
    "INFO",
    "",
]
NUMBERS = st.lists(st.integers(-1, 5).map(str), max_size=3).map(",".join)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=60, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(WORDS), NUMBERS | st.text(max_size=5)).map(" ".join), max_size=25))
def test_any_lines_get_printable_replies(brain, lines):
    assert all(reply.isascii() and reply.isprintable() for reply in say(brain, *lines))
