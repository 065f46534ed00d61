"""The hint outside Classic."""

import random

import pytest
from msgspec.structs import replace

from game.ai.contract import Control, Question
from game.ai.lines import player
from game.ai.lines.puzzles import shipped
from game.rules.lines import LINES, MODES, LinesOptions
from tools.bench.lines_greedy import greedy


@pytest.fixture(autouse=True)
def no_compiler(monkeypatch):
    monkeypatch.delattr(player, "_start")


def ask(view):
    return player.hint(Question(view, "hint", 0), Control())


def play(options, moves, choose=ask):
    state = LINES.start(options, 3)
    while LINES.to_act(state) and state.moves < moves:
        state = LINES.apply(state, 0, choose(LINES.view(state, 0, False)))
    return state


def given(picture, **more):
    rows = tuple(picture.split())
    return LinesOptions(**{"size": len(rows), "length": 3, "arrivals": 0, "start": rows} | more)


@pytest.mark.parametrize("mode", sorted(MODES.keys() - {"classic"}))
def test_it_keeps_clearing_in_every_mode(mode):
    state = play(MODES[mode], 40)
    assert state.moves == 40 and state.lines >= 6


@pytest.mark.parametrize("seed", range(18))
def test_its_move_is_legal_with_any_options_on_any_board(seed):
    chance = random.Random(seed)
    size, free = (3, 7, 15)[seed // 6], chance.choice([1, 3, 60])
    signs = [
        chance.choice("1234567"[(x + 2 * y) % 7] * 20 + "##*a") for y in range(size) for x in range(size)
    ]
    signs[:2] = ".1"
    signs = [
        sign if chance.randrange(size * size) >= free or at < 2 else "." for at, sign in enumerate(signs)
    ]
    options = LinesOptions(
        preview=chance.choice(["cells", "colours", "none"]),
        size=size,
        length=min(size, 6),
        shape=("lines", "squares", "blocks")[seed % 3],
        arrivals=chance.choice([0, 1, 6]),
        arcade=seed % 2 == 0,
        start=tuple("".join(signs[y * size : (y + 1) * size]) for y in range(size)),
    )
    assert play(options, 1).moves == 1


@pytest.mark.parametrize("choose", [ask, greedy])
@pytest.mark.parametrize(
    ("picture", "shape"),
    [("11.. 1.45 ...* 6...", "squares"), ("a1.. 23.5 ...* 6...", "lines"), ("111. 1... 1.1. 2..1", "blocks")],
)
def test_it_takes_a_clear_that_is_there(picture, shape, choose):
    assert play(given(picture, shape=shape, arrivals=6), 1, choose).lines >= 1


def test_it_solves_every_puzzle_in_the_fewest_moves():
    for puzzle in shipped():
        assert LINES.outcome(play(puzzle.options, puzzle.minimum)).reason == "cleared"


def test_it_searches_a_position_that_is_not_shipped():
    puzzle = shipped()[19]
    assert LINES.outcome(play(replace(puzzle.options, move_limit=puzzle.minimum), 9)).reason == "cleared"


def test_beyond_its_search_it_still_clears_the_board_and_strands_no_ball(monkeypatch):
    monkeypatch.setattr(player, "_SEARCH", 0)
    options = given("11.1..2 ....... 2..3..1 .3...2. ...1... 3.....3 ..2....", length=4)
    assert LINES.outcome(play(options, 20)).reason == "cleared"
