import os
import sys

import pytest

from game.ai.contract import Control, Question
from game.ai.engine_list import OutsideEngine
from game.ai.outside import gomocup, player, process
from game.ai.outside.reports import read_reports
from game.core.colour import Colour, Stone
from game.rules.in_a_row import GOMOKU, RowOptions, RowPosition, SetUp
from tests.fake_engine import heard, process_ids, write_engine

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the engines are scripts")

BLOCK = (
    "INFO PV {}\nINFO NUMPV 2\nINFO DEPTH 7\nINFO EVAL {}\nINFO WINRATE {}\nINFO BESTLINE {}\nINFO PV DONE\n"
)


@pytest.fixture(autouse=True)
def end_engines():
    yield
    while player._programs:
        player._programs.popitem()[1].close()


def ask(path, moves, **options):
    state = GOMOKU.start(RowOptions(**options), 0)
    for move in moves.split():
        state = GOMOKU.apply(state, state.to_move, move)
    engine = OutsideEngine("Plodder", str(path), 1, knows_swap2=True)
    question = Question(GOMOKU.view(state, None, False), engine.level, 0, engine=engine)
    return player.choose_move(question, Control())


def test_it_hears_the_board_once_then_turns_and_starts_again_after_an_undo(tmp_path):
    path = write_engine(tmp_path)
    assert [ask(path, moves, rule="renju") for moves in ("h8", "h8 a15 b15", "h9")] == ["a15", "c15", "a15"]
    said = [line for line in heard(path)[1:] if line != "ABOUT" and not line.startswith("INFO t")]
    assert said == [
        *("START 15", "INFO rule 4", "BOARD", "7,7,2", "TURN 1,0"),
        *("RESTART", "INFO rule 4", "BOARD", "7,6,2"),
    ]
    assert "INFO timeout_turn 1000" in heard(path)


def test_set_up_stones_begin_with_black_and_end_with_the_opponent():
    colours = (Colour.WHITE, Colour.WHITE, Colour.BLACK, Colour.BLACK)
    stones = tuple(Stone((x, 0), colour) for x, colour in enumerate(colours))
    position = RowPosition(RowOptions(), set_up=SetUp(stones, Colour.WHITE))
    assert gomocup._stone_lines(position) == ["2,0,2", "0,0,1", "1,0,1", "3,0,2"]


@pytest.mark.parametrize(
    ("on_move", "code", "detail"),
    [
        ("time.sleep(600)", "silent", ""),
        ("os._exit(3)", "died", ""),
        ("while True: say('MESSAGE again')", "floods", ""),
        ("while True: sys.stdout.buffer.write(bytes([255]) * 9999)", "floods", ""),
        ("return say('ERROR no weights')", "error", "no weights"),
        ("return say('7,7')", "illegal", "h8"),
        ("return say('15,2')", "illegal", "15,2"),
        ("return say('-1,-1')", "illegal", "-1,-1"),
    ],
)
def test_a_fault_is_named_and_ends_the_process(tmp_path, monkeypatch, on_move, code, detail):
    monkeypatch.setattr(process, "_MOST_LINES", 2000)
    monkeypatch.setattr(process, "_MOST_BYTES", 100_000)
    monkeypatch.setattr(process, "_END_SECONDS", 0)
    if code == "silent":
        monkeypatch.setattr(gomocup, "GRACE_SECONDS", -0.9)
    failure = ask(path := write_engine(tmp_path, on_move), "h8")
    assert (failure.code, failure.detail) == (code, detail)
    with pytest.raises(ProcessLookupError):
        os.kill(*process_ids(path), 0)


def test_a_file_that_is_gone_or_is_no_program_is_told_apart(tmp_path):
    (tmp_path / "notes").write_text("hello")
    assert [ask(tmp_path / name, "h8").code for name in ("gone", "notes")] == ["missing", "no_start"]


@pytest.mark.parametrize(
    ("answers", "moves", "steps"),
    [
        ({0: "7,7 8,7 9,9"}, "", "h8 i8 j6"),
        ({3: "SWAP"}, "h8 i8 j6", "black"),
        ({3: "1,1"}, "h8 i8 j6", "white"),
        ({3: "1,1 2,2"}, "h8 i8 j6", "add b14 c13"),
        ({5: "SWAP"}, "h8 i8 j6 add b14 c13", "black"),
    ],
)
def test_a_swap2_turn_is_asked_for_once_and_taken_step_by_step(tmp_path, answers, moves, steps):
    path = write_engine(tmp_path, swap2=answers)
    for step in steps.split():
        assert ask(path, moves, opening="swap2") == step
        moves += f" {step}"
    assert heard(path).count("SWAP2BOARD") == 1


@pytest.mark.parametrize("answer", ["7,7 7,7 9,9", "SWAP"])
def test_a_bad_swap2_proposal_is_illegal(tmp_path, answer):
    assert ask(write_engine(tmp_path, swap2={0: answer}), "", opening="swap2").code == "illegal"


def test_an_engine_is_introduced_with_what_it_can_do(tmp_path):
    path = write_engine(tmp_path, name="\a")
    assert player.introduce(Question(OutsideEngine("", str(path)), "", 0), Control()) == OutsideEngine(
        "fake", str(path)
    )
    analysis = BLOCK.format(0, 5, 0.5, "1,1") + BLOCK.format(1, 0, 0.4, "2,2") + "1,1"
    write_engine(tmp_path, swap2={0: "7,7 8,7 9,9"}, analysis=analysis)
    found = player.introduce(Question(OutsideEngine("", str(path)), "", 0), Control())
    assert found == OutsideEngine("Plodder", str(path), knows_swap2=True, analyses=True)


def test_the_move_of_an_engine_that_cannot_analyse_is_rated_by_ours_and_marked(tmp_path):
    engine = OutsideEngine("Plodder", str(write_engine(tmp_path)))
    report = next(player.reports(engine, RowPosition(RowOptions(), ((7, 7),)), 3, Control()))
    assert report.is_second_hand
    assert [(line.moves[0], line.chance < 0.3) for line in report.lines] == [((0, 0), True)]


def test_reports_hold_only_legal_moves_and_sound_numbers():
    said = (
        BLOCK.format(0, "-M8", 0, "1,1 2,2 7,7 3,3")
        + BLOCK.format(1, "+M7", 1, "4,4")
        + BLOCK.format(0, 5, "nan", "1,1")
        + BLOCK.format(0, 5, 0.6, "7,7")
        + BLOCK.format(1, 5, 0.25, "5,5 99,0")
    )
    reports = read_reports(RowPosition(RowOptions(), ((7, 7),)), said.splitlines())
    assert [[(line.moves, line.chance, line.win_in) for line in report.lines] for report in reports] == [
        [(((4, 4),), 1, 4), (((1, 1), (2, 2)), 0, -4)],
        [(((5, 5),), 0.25, 0)],
    ]
