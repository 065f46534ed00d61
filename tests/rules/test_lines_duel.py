"""Lines Duel: the stones, and what a window can know of its own board."""

import dataclasses
import itertools

import pytest
from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.rng import Rng
from game.core.rules import TIME_UP, WAIT, Outcome
from game.rules.lines import Arrived, Cleared, Line, Rolled
from game.rules.lines.pieces import STONE, read_rows
from game.rules.lines_duel import BOARD, LINES_DUEL, DuelOptions, predict
from game.rules.lines_duel.duel import DuelState

START = LINES_DUEL.start(DuelOptions(), 1)


def with_board(*rows):
    """Seat 0 has these rows, and its next balls come in the last."""
    board = read_rows(rows).ljust(81, b"\0")
    lines = dataclasses.replace(START.sides[0].lines, board=board, next_cells=((0, 8), (4, 8), (8, 8)))
    return DuelState((START.sides[0]._replace(lines=lines), START.sides[1]))


def play(state, seat, *moves):
    for move in moves:
        state = LINES_DUEL.apply(state, seat, move)
    return state


def side(state, seat):
    return LINES_DUEL.view(state, None, False).sides[seat]


def any_move(state, seat, rng):
    return LINES_DUEL.random_move(LINES_DUEL.view(state, seat, False), seat, rng)


def test_both_get_the_same_start_and_colours_whatever_they_play():
    state, rng = START, Rng(0)
    assert side(state, 0) == side(state, 1) and 81 - side(state, 0).board.count(0) == 9
    for _ in range(8):
        state = play(play(state, 0, any_move(state, 0, rng)), 1, WAIT)
        assert side(state, 0).next_pieces == side(state, 1).next_pieces
    assert side(state, 0).board != side(state, 1).board


@pytest.mark.parametrize(
    ("rows", "moves", "stones", "score"),
    [
        (("1111.....", "....1...5"), ["e2-e1"], 1, 10),
        (("1111.11..", "....1...5"), ["e2-e1"], 3, 18),
        (("1111....1", ".........", "2222....2", "5........"), ["i1-e1", "i3-e3"], 4, 30),
    ],
)
def test_long_lines_and_combos_send_more(rows, moves, stones, score):
    state = play(with_board(*rows), 0, *moves)
    assert (side(state, 1).queued, side(state, 0).score) == (stones, score)
    assert replace(side(state, 1), queued=0) == side(START, 1)


def test_stones_are_announced_by_one_move_and_fall_with_the_next_five_at_most():
    state = play(DuelState((START.sides[0]._replace(queued=7), START.sides[1])), 0, WAIT)
    own = side(state, 0)
    cells = [cell for cell, piece in zip(own.next_cells, own.next_pieces, strict=True) if piece == STONE]
    assert (STONE in own.board, len(cells), own.queued) == (False, 5, 2)
    own = side(play(state, 0, WAIT), 0)
    assert [own.board[BOARD.grid.offset(cell)] for cell in cells] == [STONE] * 5
    assert (own.next_pieces.count(STONE), own.queued) == (2, 0)


def test_a_player_foresees_its_board_exactly_whatever_the_rival_sends():
    state, rng, onto_previews = START, Rng(3), 0
    while LINES_DUEL.to_act(state):
        before, move = side(state, 0), any_move(state, 0, rng)
        attacked = state.sides[0]._replace(queued=state.sides[0].queued + rng.below(2))
        state = play(DuelState((attacked, state.sides[1])), 0, move)
        foreseen, real = predict(before, move), side(state, 0)
        assert (foreseen.board, foreseen.score, foreseen.events) == (real.board, real.score, real.events)
        onto_previews += real.events[0].path[-1] in before.next_cells
    assert onto_previews and LINES_DUEL.outcome(state) == Outcome(1, "board_full")


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_two_boards_that_nobody_has_touched_draw(order):
    state, seats = START, itertools.cycle(order)
    while not LINES_DUEL.outcome(state):
        state = play(state, next(seats), WAIT)
    assert LINES_DUEL.outcome(state) == Outcome(None, "board_full")


def test_at_the_time_limit_the_score_decides():
    ahead = play(with_board("1111.....", "....1...5"), 0, "e2-e1")
    assert LINES_DUEL.outcome(play(START, 0, TIME_UP)) == Outcome(None, "score")
    assert LINES_DUEL.outcome(play(ahead, 0, TIME_UP)) == Outcome(0, "score")
    assert LINES_DUEL.outcome(play(DuelState(ahead.sides[::-1]), 0, TIME_UP)) == Outcome(1, "score")


@pytest.mark.parametrize(
    "change",
    [
        {"board": bytes(80)},
        {"board": b"\x63" * 81},
        {"next_cells": ((9, 0),)},
        {"next_pieces": (0, 0, 0)},
        {"events": ()},
        {"events": (Rolled(((0, 0),), 1),)},
        {"events": (Arrived((((0, -1), 1),)),)},
        {"events": (Cleared((Line((), 1, 10),)),)},
    ],
)
def test_a_view_that_could_not_be_drawn_is_refused(change):
    view = LINES_DUEL.view(START, 0, False)
    with pytest.raises(Refusal):
        LINES_DUEL.check_view(
            replace(view, sides=(view.sides[0], replace(view.sides[1], **change))), 0, (0, 1), None
        )
