import dataclasses
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

from game.ai.contract import Control, Question
from game.ai.jit import allocate
from game.ai.lines.adviser import GLANCE, Adviser, set_up
from game.ai.lines.kernel.board import play
from game.ai.lines.kernel.state import POINTS, PREVIEWS, Position, point_of
from game.ai.lines.player import hint
from game.core.errors import Refusal
from game.rules.lines import CLASSIC, LINES, Cleared, LinesOptions, find_path, parse_move


def position(*rows, preview="none", colours=(), cells=()):
    board = bytes(int(mark) for mark in "".join(row.ljust(9, ".") for row in rows).replace(".", "0"))
    start = LINES.start(LinesOptions(preview), 0)
    return dataclasses.replace(start, board=board.ljust(81, b"\0"), next_colours=colours, next_cells=cells)


def ask(state):
    return hint(Question(LINES.view(state, 0, over=False), "hint", 0), Control())


def crowd(seed, free):
    """No two neighbours match, so no line is near."""
    board = bytearray((x + 2 * y) % 7 + 1 for x, y in CLASSIC.grid.cells())
    for offset in random.Random(seed).sample(range(81), free):
        board[offset] = 0
    return bytes(board)


@pytest.mark.parametrize("preview", PREVIEWS)
def test_it_outlasts_a_game_that_careless_play_loses_in_thirty_moves(preview):
    state = LINES.start(LinesOptions(preview), 5)
    for _ in range(60):
        state = LINES.apply(state, 0, ask(state))
    assert state.lines >= 12


@pytest.mark.parametrize("preview", PREVIEWS)
@pytest.mark.parametrize("free", [1, 2, 3, 4, 40, 80])
def test_its_move_is_legal_on_any_board(preview, free):
    state = dataclasses.replace(LINES.start(LinesOptions(preview), 0), board=crowd(free, free))
    cells = tuple(cell for cell in CLASSIC.grid.cells() if not state.board[CLASSIC.grid.offset(cell)])[:3]
    state = dataclasses.replace(state, next_cells=cells)
    assert LINES.apply(state, 0, ask(state)).moves == 1


def test_a_board_of_one_colour_stays_within_the_kernel_s_memory():
    board = bytes(int((x + 2 * y) % 5 != 0) for x, y in CLASSIC.grid.cells())
    state = dataclasses.replace(position(), board=board)
    assert LINES.apply(state, 0, ask(state)).score > 0


def test_a_full_board_has_no_hint():
    with pytest.raises(Refusal, match="no_legal_move"):
        ask(dataclasses.replace(position(), board=crowd(0, 0)))


def test_it_takes_the_line_that_saves_the_game():
    board = bytearray(crowd(0, 0))
    board[:5], board[13:15], board[22] = (1, 1, 1, 1, 0), (0, 2), 1
    assert ask(dataclasses.replace(position(), board=bytes(board))) == "e3-e1"


def test_it_lets_a_previewed_ball_finish_a_line():
    board = bytearray(crowd(0, 0))
    board[:5], board[13:15], board[72], board[80] = (1, 1, 0, 1, 0), (1, 2), 0, 0
    state = position(preview="cells", colours=(1, 4, 5), cells=((2, 0), (0, 8), (8, 8)))
    assert ask(dataclasses.replace(state, board=bytes(board))) == "e2-e1"


@pytest.mark.parametrize("preview", PREVIEWS)
def test_hidden_facts_change_nothing(preview):
    state = LINES.start(LinesOptions(preview), 8)
    for _ in range(10):
        other = dataclasses.replace(
            state,
            colour_rng=1,
            cell_rng=2,
            next_cells=state.next_cells if preview == "cells" else (),
            next_colours=state.next_colours if preview != "none" else (7, 7, 7),
        )
        move = ask(state)
        assert ask(other) == move
        state = LINES.apply(state, 0, move)


def test_the_kernel_moves_as_the_rules_do():
    before, after, clearing = allocate(Position), allocate(Position), 0
    state = LINES.start(LinesOptions("cells"), 2)
    for _ in range(150):
        move = ask(state)
        start, goal = parse_move(move)
        set_up(before, state.board, "cells", state.next_colours, state.next_cells)
        play(before, point_of(start) * POINTS + point_of(goal), after)
        displaced = goal in state.next_cells
        assert find_path(state.board, start, goal)
        state = LINES.apply(state, 0, move)
        assert after.due == (displaced and not isinstance(state.events[1], Cleared))
        if not after.due:
            assert bytes(after.board[point_of(cell)] for cell in CLASSIC.grid.cells()) == state.board
        clearing += isinstance(state.events[-1], Cleared)
    assert clearing > 30


def test_without_numba_it_advises_alike_and_the_player_loads_nothing_until_asked():
    source = """if True:
        import sys
        from game.ai.contract import Control, Question
        from game.ai.lines.player import hint
        from game.rules.lines import LINES, LinesOptions
        assert "numpy" not in sys.modules
        sys.modules["numba"] = None
        state = LINES.start(LinesOptions(), 4)
        for _ in range(3):
            print(move := hint(Question(LINES.view(state, 0, False), "hint", 0), Control()))
            state = LINES.apply(state, 0, move)
    """
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[3])}
    done = subprocess.run([sys.executable, "-c", source], env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    state, adviser, moves = LINES.start(LinesOptions(), 4), Adviser(GLANCE), []
    for _ in range(3):
        moves.append(adviser.best_move(LINES.view(state, 0, over=False)))
        state = LINES.apply(state, 0, moves[-1])
    assert done.stdout.split() == moves
