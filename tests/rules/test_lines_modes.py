"""Color Lines beyond the classic game: other boards and shapes, Arcade, and given starts."""

import random
from dataclasses import replace
from pathlib import Path

import pytest

from game.ai.lines.one_ply import choose
from game.core.errors import Refusal
from game.core.rng import Rng
from game.core.rules import Outcome
from game.rules.catalogue import new_record, replay
from game.rules.lines import LINES, MODES, Arrived, Cleared, LinesOptions, find_path, mode_of, move_text
from game.rules.lines.arcade import LINES_A_LEVEL, deal, level_at
from game.rules.lines.pieces import JOKER, SIGNS, STONE, colour_of, is_bomb
from game.storage.record_file import read_record


def start(picture, **options):
    rows = tuple(picture.split())
    return LINES.start(LinesOptions(size=len(rows), start=rows, **{"arrivals": 0, "length": 3} | options), 1)


def play(state, *moves):
    for move in moves:
        state = LINES.apply(state, 0, move)
    return state


def picture(state):
    signs, size = {piece: sign for sign, piece in SIGNS.items()}, state.options.size
    text = "".join(signs[piece] for piece in state.board)
    return " ".join(text[at : at + size] for at in range(0, len(text), size))


@pytest.mark.parametrize(
    ("options", "before", "move", "after", "score"),
    [
        ({"length": 4}, "111. .... .... 2..1", "d4-d1", ".... .... .... 2...", 8),
        ({"shape": "squares"}, "11.. 1... .... 2..1", "d4-b2", ".... .... .... 2...", 8),
        ({"shape": "squares"}, "111. 1.1. .... 2..1", "d4-b2", ".... .... .... 2...", 16),
        ({"shape": "squares"}, "111. 1... .... 2..1", "d4-b2", "..1. .... .... 2...", 8),
        ({"shape": "squares"}, "111. .... .... 2..1", "d4-d1", "1111 .... .... 2...", 0),
        ({"shape": "squares"}, "...1 1..1 1... .1..", "b4-a1", "1..1 1..1 1... ....", 0),
        ({"shape": "blocks"}, "111. 1... 1.1. 2..1", "d4-b3", ".... .... .... 2...", 14),
        ({"shape": "blocks"}, "111. 1... 1.1. 2..1", "d4-b2", "111. 11.. 1.1. 2...", 0),
        # A joker completes a line, serves two colours at once, and does not join them into one.
        ({}, "11.. .... .... 2..*", "d4-c1", ".... .... .... 2...", 6),
        ({}, "11.22 ..... ..... ..... 3...*", "e5-c1", "..... ..... ..... ..... 3....", 12),
        ({}, "1*.. .... .... ...2", "d4-c1", "1*2. .... .... ....", 0),
        ({}, "**.. .... .... 2..*", "d4-c1", ".... .... .... 2...", 6),
        ({}, "**.1 .... .... 2..*", "d4-c1", ".... .... .... 2...", 8),
        # A stone breaks at a line's side, not at its corner, and is no part of a line.
        ({}, "11.. #..# .... 2..1", "d4-c1", ".... ...# .... 2...", 11),
        ({}, "1#.. .... .... ...1", "d4-c1", "1#1. .... .... ....", 0),
        # A bomb reaches eight cells and other bombs, and only when it is cleared.
        ({}, "a1... 2b... .#3.4 5.... ....1", "e5-c1", "..... ..... ....4 5.... .....", 26),
        ({}, "11.. b... 3... ...1", "d4-c1", ".... b... 3... ....", 6),
    ],
)
def test_what_a_move_clears(options, before, move, after, score):
    state = play(start(before, **options), move)
    assert (picture(state), state.score) == (after, score)


def test_bombs_go_off_in_turn():
    state = play(start("a1... .b... ..c.. ..... ....1"), "e5-c1")
    assert state.events[-1].blasts == ((0, 0), (1, 1), (2, 2))


def test_a_stone_stays_where_it_is():
    with pytest.raises(Refusal, match="stone: a1"):
        play(start("#.. ... ..1"), "a1-b1")


@pytest.mark.parametrize(("arcade", "scores"), [(True, [6, 18, 18, 24]), (False, [6, 12, 12, 18])])
def test_in_arcade_successive_clears_multiply(arcade, scores):
    state = start("11..1 22..2 33..3 ..... 4....", arcade=arcade)
    for move, score in zip(("e1-c1", "e2-c2", "a5-b5", "e3-c3"), scores, strict=True):
        state = play(state, move)
        assert state.score == score


def test_levels_bring_stones_and_then_colours():
    def dealt(level):
        rng, options = Rng(1), MODES["arcade"]
        return {deal(rng, options, level_at(options, (level - 1) * LINES_A_LEVEL)) for _ in range(600)}

    assert {JOKER, 1, 5} <= dealt(1) and any(map(is_bomb, dealt(1))) and STONE not in dealt(1)
    assert STONE in dealt(2) and STONE in dealt(99)
    assert [max(map(colour_of, dealt(level))) for level in (1, 2, 3, 5, 99)] == [5, 5, 6, 7, 7]


@pytest.mark.parametrize(
    ("before", "options", "move", "outcome"),
    [
        ("11.. .... .... #..1", {}, "d4-c1", Outcome(0, "cleared")),
        ("11.. .... .... #..1", {"move_limit": 1}, "d4-c1", Outcome(0, "cleared")),
        ("11.. .... .... #..1", {"move_limit": 1}, "d4-d1", Outcome(None, "out_of_moves")),
        ("11.. .... .... #..1", {"move_limit": 2}, "d4-d1", None),
        ("11.. .... .... #..1", {"arrivals": 1}, "d4-c1", None),
        ("1#. .## ###", {"arrivals": 1}, "a1-a2", Outcome(None, "stuck")),
    ],
)
def test_endings(before, options, move, outcome):
    state = start(before, **options)
    if outcome and outcome.reason == "stuck":
        state = replace(state, next_cells=((0, 0),))
    state = play(state, move)
    assert (LINES.outcome(state), LINES.to_act(state)) == (outcome, () if outcome else (0,))


def test_a_given_start_gets_no_balls_until_the_first_move():
    state = start("1... .... .... ...2", arrivals=2)
    assert (picture(state), len(state.next_cells)) == ("1... .... .... ...2", 2)
    assert play(state, "a1-a2").board.count(0) == 12


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"size": 16}, "size must be from 3 to 15"),
        ({"colours": 8}, "colours must be"),
        ({"arrivals": -1}, "arrivals must be"),
        ({"size": 4}, "longer than the board"),
        ({"move_limit": 0}, "move_limit"),
        ({"arrivals": 0}, "needs a start"),
        ({"start": ("1..", "...", "...")}, "9 rows of 9"),
        ({"size": 3, "length": 3, "start": ("1..", ".x.", "...")}, "unknown sign 'x'"),
        ({"size": 3, "length": 3, "start": ("1#.", "#..", "...")}, "no ball that can move"),
        ({"size": 3, "length": 3, "start": ("1*1", "...", "...")}, "already have vanished"),
    ],
)
def test_options_that_make_no_game_are_refused_by_name(options, cause):
    with pytest.raises(Refusal, match=cause):
        LINES.start(LinesOptions(**options), 0)


def test_each_kind_of_game_is_compared_only_with_its_like():
    kinds = [*MODES.values(), LinesOptions("none", size=7), LinesOptions(size=7), LinesOptions(move_limit=9)]
    assert [mode_of(options) for options in kinds] == [*MODES, "custom", "custom", "challenge"]
    assert len({LINES.variant(options) for options in kinds}) == len(kinds)
    assert [new_record("lines", options, 0).rules_version for options in kinds] == [1] + [2] * 8
    assert new_record("lines", MODES["classic"], 0).options == {"preview": "cells"}


@pytest.mark.parametrize("mode", MODES)
def test_the_events_alone_rebuild_a_game(mode):
    state, chance = LINES.start(MODES[mode], 3), random.Random(3)
    board, score, grid = bytearray(state.board), 0, state.options.grid
    while state.lines < 2:
        move = choose(LINES.view(state, 0, False), chance, 0.6)
        state = play(state, move_text(*move))
        board[grid.offset(move[1])], board[grid.offset(move[0])] = board[grid.offset(move[0])], 0
        for event in state.events[1:]:
            for cell, piece in (
                event.balls if isinstance(event, Arrived) else dict.fromkeys(event.cells, 0).items()
            ):
                board[grid.offset(cell)] = piece
            score += event.points if isinstance(event, Cleared) else 0
        assert (board, score) == (state.board, state.score)


def test_the_legal_moves_are_those_with_a_way():
    state = start("1.#.. .#2.. #.... ..#a# 3#.#.")
    cells = dict(zip(state.options.grid.cells(), state.board, strict=True))
    ways = [(a, b) for a in cells for b in cells if cells[a] not in (0, STONE) and not cells[b]]
    moves = [move_text(*way) for way in ways if find_path(state.board, *way)]
    assert sorted(LINES.legal_moves(LINES.view(state, 0, False), 0)) == sorted(moves)


def test_a_recorded_arcade_game_still_ends_the_same_way():
    match = replay(read_record(Path(__file__).parents[1] / "samples" / "lines-2-arcade.quadrille"))
    assert (len(match.moves), match.state.score, match.outcome.reason) == (146, 930, "board_full")
