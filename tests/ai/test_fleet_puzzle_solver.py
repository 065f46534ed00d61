from random import Random

import pytest

from game.ai.contract import Control, Question
from game.ai.fleet_puzzle import hint
from game.ai.fleet_puzzle.generator import FLEETS, generate
from game.ai.fleet_puzzle.solver import Solver
from game.core.errors import Refusal
from game.core.match import Match
from game.core.record import Move
from game.rules.fleet_puzzle import FLEET_PUZZLE, GRADES, PuzzleOptions, move_text

KINDS = [(size, grade) for size in FLEETS for grade in GRADES]
SHAPES = {
    "single": [set()],
    "left": [{(1, 0)}],
    "right": [{(-1, 0)}],
    "top": [{(0, 1)}],
    "bottom": [{(0, -1)}],
    "middle": [{(1, 0), (-1, 0)}, {(0, 1), (0, -1)}],
}


def solutions(clues):
    """Every fleet that fits, by trying each row in turn. It shares nothing with the solver."""
    size, counts, given = clues.size, [line.ships for line in clues.lines], dict(clues.given)

    def patterns(y):
        shown = [(x, piece != "water") for (x, row), piece in given.items() if row == y]
        rows = (row for row in range(1 << size) if row.bit_count() == counts[y])
        return [row for row in rows if all(row >> x & 1 == is_ship for x, is_ship in shown)]

    def extend(rows, left):
        if len(rows) == size:
            yield {(x, y) for y, row in enumerate(rows) for x in range(size) if row >> x & 1}
            return
        barred = sum(1 << x for x in range(size) if not left[x]) | (
            rows[-1] << 1 | rows[-1] >> 1 if rows else 0
        )
        for row in choices[len(rows)]:
            if not row & barred:
                rest = [count - (row >> x & 1) for x, count in enumerate(left)]
                if max(rest) < size - len(rows) and lengths_fit([*rows, row]):
                    yield from extend([*rows, row], rest)

    def lengths_fit(rows):
        """The ships that end above the last row are all in the fleet."""
        cells = {(x, y) for y, row in enumerate(rows) for x in range(size) if row >> x & 1}
        ended = [length for length, bottom in ships_in(cells) if bottom < len(rows) - 1]
        return all(ended.count(length) <= clues.ships.count(length) for length in ended)

    def ships_in(cells):
        for x, y in cells:
            if (x - 1, y) not in cells and (x, y - 1) not in cells:
                (dx, dy), length = (1, 0) if (x + 1, y) in cells else (0, 1), 1
                while (x + dx * length, y + dy * length) in cells:
                    length += 1
                yield length, y + dy * (length - 1)

    def fits(cells):
        sides = ((1, 0), (-1, 0), (0, 1), (0, -1))
        return sorted(length for length, _ in ships_in(cells)) == sorted(clues.ships) and all(
            {(dx, dy) for dx, dy in sides if (x + dx, y + dy) in cells} in SHAPES[piece]
            for (x, y), piece in given.items()
            if piece != "water"
        )

    choices = [patterns(y) for y in range(size)]
    return [cells for cells in extend([], counts[size:]) if fits(cells)]


def start(options):
    match = Match(FLEET_PUZZLE, options, 0)
    return match, {cell for ship in match.state.fleet for cell in ship.cells}


def advice(match):
    return hint(Question(match.view(0), "hint", 0), Control())


def test_the_search_sees_a_second_solution_and_the_hint_admits_that_it_is_stuck():
    match, _ = start(PuzzleOptions(6, "easy", "a1 c3", ""))
    assert len(solutions(match.view(0).clues)) == 2
    while (step := advice(match)).cells:
        match.play(Move(0, move_text(match.options.grid, step.mark, list(step.cells))))
    assert step.reason == "stuck"


@pytest.mark.parametrize(("size", "grade"), KINDS)
def test_a_puzzle_has_one_solution_and_needs_its_grade(size, grade):
    for seed in range({6: 8, 8: 3, 10: 1}[size]):
        match, hulls = start(generate(size, grade, seed))
        clues = match.view(0).clues
        assert solutions(clues) == [hulls]
        assert [Solver(clues).solve(each) for each in GRADES].index(True) == GRADES.index(grade)


@pytest.mark.parametrize(("size", "grade"), KINDS)
def test_hints_lead_to_the_solution_from_any_right_marks(size, grade):
    match, hulls = start(generate(size, grade, 20))
    for cell in Random(size).sample(match.view(0).changeable("ship"), 4):
        match.play(Move(0, move_text(match.options.grid, "ship" if cell in hulls else "water", [cell])))
    while not match.outcome:
        step = advice(match)
        assert {cell in hulls for cell in step.cells} == {step.mark == "ship"}
        match.play(Move(0, move_text(match.options.grid, step.mark, list(step.cells))))
    assert match.outcome.reason == "solved"


def test_a_hint_points_at_wrong_marks_first():
    match, _ = start(PuzzleOptions())
    match.play(Move(0, "water a2 a3"))
    assert advice(match)[:3] == ("mistake", "clear", ((0, 1),))


def test_a_seed_is_the_same_puzzle_everywhere():
    assert generate(6, "easy", 1) == PuzzleOptions(6, "easy", "b5-d5 c1-c2 e1-e2 a2 f4 f6", "d5")
    with pytest.raises(Refusal, match="bad_options"):
        generate(7, "easy", 1)
