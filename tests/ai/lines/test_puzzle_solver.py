import random
from contextlib import suppress

import pytest
from msgspec.structs import replace

from game.ai.lines.puzzles import CHAPTER_LENGTH, Puzzle, puzzle_of, shipped
from game.ai.lines.solver import OutOfBudgetError, Solver
from game.core.errors import Refusal
from game.rules.lines import LINES, LinesOptions
from game.rules.lines.pieces import read_rows
from tools.lines_puzzles.course import COURSE, Brief
from tools.lines_puzzles.drafts import Draft
from tools.lines_puzzles.ideas import IDEAS, Play
from tools.lines_puzzles.making import fault, make


def options_of(picture, **more):
    rows = tuple(picture.split())
    return LinesOptions(**{"size": len(rows), "length": 3, "arrivals": 0, "start": rows} | more)


def every_solution(state, moves):
    """By the real rules alone, with nothing cut."""
    if outcome := LINES.outcome(state):
        return {()} if outcome.reason == "cleared" else set()
    legal = LINES.legal_moves(LINES.view(state, 0, False), 0) if moves else ()
    return {
        (move, *rest) for move in legal for rest in every_solution(LINES.apply(state, 0, move), moves - 1)
    }


@pytest.mark.parametrize("idea", ["blocked", "long", "crossing", "joker", "shared", "chain"])
def test_the_bounds_cut_no_solution_that_a_plain_search_finds(idea):
    chance, compared = random.Random(idea), 0
    while compared < 4:
        with suppress(IndexError, Refusal):
            moves = 2 if compared else 3
            options = Draft(Brief(idea, moves, 2, size=4, stones=2 * moves - 2, length=3), chance).options
            expected = every_solution(state := LINES.start(options, 0), moves)
            assert set(Solver(options).solutions(state.board, moves)) == expected, options.start
            compared += bool(expected)


@pytest.mark.parametrize(
    ("picture", "shape", "moves"),
    [
        ("1..1 .... 1... .1..", "squares", 3),
        ("111. 1... 1.1. ...1", "blocks", 1),
        ("**. ... ..*", "lines", 1),
    ],
)
def test_other_shapes_and_jokers_alone(picture, shape, moves):
    options = options_of(picture, shape=shape)
    solution = Solver(options).shortest(read_rows(options.start), 3)
    assert len(solution) == moves and Play(options, solution).wins


def test_a_search_that_is_given_up_does_not_pass_for_a_proof():
    puzzle = shipped()[-1]
    with pytest.raises(OutOfBudgetError):
        Solver(puzzle.options, budget=10).shortest(read_rows(puzzle.start), 6)


def test_too_few_of_a_colour_are_hopeless_unless_a_joker_or_a_bomb_can_help():
    solver = Solver(options_of(".... .... .... ...."))
    pictures = ("11.. 2..1 .... 2...", "11.. 2..1 ..*. 2...", "1a.. 2..1 .... 2...")
    assert [solver.is_hopeless(read_rows(picture.split())) for picture in pictures] == [True, False, False]


def test_the_shipped_puzzles_follow_the_course_and_the_short_ones_are_proved_again():
    puzzles = shipped()
    assert [(p.idea, p.minimum) for p in puzzles] == [(brief.idea, brief.moves) for brief in COURSE]
    assert len({puzzle.id for puzzle in puzzles}) == 6 * CHAPTER_LENGTH
    assert {puzzle.minimum for puzzle in puzzles} == {1, 2, 3, 4, 5, 6}
    for puzzle in puzzles:
        assert Play(puzzle.options, puzzle.solutions[0].split()).wins
        assert puzzle_of(puzzle.options) == puzzle and not puzzle_of(replace(puzzle.options, move_limit=9))
        if puzzle.minimum <= 3:
            assert fault(puzzle, Solver(puzzle.options)) is None


def test_the_tool_makes_the_shipped_puzzle_again():
    assert make(COURSE[7], seed=8) == shipped()[7]


@pytest.mark.parametrize(
    ("idea", "solutions", "words"),
    [
        ("line", ("c3-b3 b3-c1",), "is shorter"),
        ("line", ("c3-c2",), "other solutions"),
        ("crossing", ("b1-b2", "c3-c1"), "without the idea"),
    ],
)
def test_a_false_claim_is_caught(idea, solutions, words):
    puzzle = Puzzle(("11.", "...", "..1"), 3, idea, solutions)
    assert words in fault(puzzle, Solver(puzzle.options))


def test_the_plainest_puzzle_has_no_other_idea():
    play = Play(options_of("11. ... ..1"), ["c3-c1"])
    assert [idea for idea, holds in IDEAS.items() if holds(play)] == ["line"]
