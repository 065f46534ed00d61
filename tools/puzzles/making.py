"""Cutting puzzles from the engine's games."""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import count, cycle, islice

from msgspec.structs import replace

from game.ai.coach.prover import Prover
from game.ai.coach.puzzles import GRADES, Puzzle, spell
from game.ai.coach.threats import forbidden_points
from game.ai.gomoku.budget import Budget
from game.ai.gomoku.engine import Engine
from game.core.colour import Colour
from game.core.grid import Cell
from game.rules.in_a_row import RowOptions, RowPosition
from tools.puzzles.checks import fault, fouls_matter
from tools.puzzles.games import play_game

_FREESTYLE = RowOptions()
_STONES = range(8, 51)
_LAST_PLIES = 30
_LONGEST = 14
_RENJU_LENGTHS = (2, 3, 4, 5, 6)
_GLANCE_NODES = 20_000
_NODES = 200_000
_ESTIMATE = Budget(3_000)
_CLEARLY_AHEAD = 500
_TRIES = 25


def with_trap_in_view(puzzle: Puzzle) -> Puzzle:
    """Any reply to a trap loses at once. This picks the nearest that leaves the point forbidden."""
    *opening, reply, five = puzzle.line
    position = RowPosition(puzzle.options, (*puzzle.cells, *opening))
    if five not in forbidden_points(position) or not position.options.has_fouls(position.turn):
        return puzzle
    free = puzzle.rules.view(puzzle.rules.state_of(position), None, False).free
    nearest = (reply, *sorted(free, key=lambda cell: math.dist(cell, five)))
    reply = next(cell for cell in nearest if five in forbidden_points(position.with_move(cell)))
    return replace(puzzle, solution=spell(puzzle.options, (*opening, reply, five)))


class Maker:
    def __init__(self, engine: Engine, prover: Prover, options: RowOptions = _FREESTYLE) -> None:
        self._engine, self._prover, self._options = engine, prover, options

    def puzzles(self, in_a_grade: int, first_seed: int) -> Iterator[Puzzle]:
        """At most one from a game, until every grade is full."""
        made: Counter[int] = Counter()
        seen: set[str] = set()
        for seed in count(first_seed):
            wanted = [grade for grade in range(len(GRADES)) if made[grade] < in_a_grade]
            if not wanted:
                return
            lengths = [n for n in range(2, _LONGEST + 1) if bisect_right(GRADES, n) - 1 in wanted]
            good = filter(self._is_sound, self.wins(seed, lengths))
            if (puzzle := next(good, None)) and puzzle.id not in seen:
                seen.add(puzzle.id)
                made[puzzle.grade] += 1
                yield puzzle

    def renju_puzzles(self, count_wanted: int, first_seed: int) -> Iterator[Puzzle]:
        """Wins in which forbidden points matter: as many for each side, and of each length."""
        kinds = [(colour, length) for length in _RENJU_LENGTHS for colour in Colour]
        wanted = Counter(islice(cycle(kinds), count_wanted))
        seen: set[str] = set()
        for seed in count(first_seed):
            if not (left := +wanted):
                return
            for puzzle in self.wins(seed, {length for _, length in left}):
                kind = puzzle.start().position.turn, puzzle.length
                if left[kind] and puzzle.id not in seen and fouls_matter(puzzle) and self._is_sound(puzzle):
                    seen.add(puzzle.id)
                    wanted[kind] -= 1
                    yield with_trap_in_view(puzzle)
                    break

    def wins(self, seed: int, lengths: Collection[int]) -> Iterator[Puzzle]:
        """The game's wins of these lengths, the longest first."""
        self._engine.forget()
        game, board = play_game(self._engine, seed, self._options), self._prover.board
        board.forget()
        found = []
        for stones in range(len(game), len(game) - _LAST_PLIES, -1):
            if stones in _STONES:
                board.set_position(RowPosition(self._options, game[:stones]))
                win = self._prover.win(_GLANCE_NODES, max(lengths))
                if win and win.length > 1 and board.answers()[1] != 1:  # Blocking a four is no puzzle.
                    found.append((win.length, game[:stones]))
        for length, moves in sorted(found, reverse=True):
            if length < min(lengths):
                break
            puzzle = self._solve(moves, length, seed)
            if puzzle and puzzle.length in lengths and not self._is_padded(puzzle):
                yield puzzle

    def _solve(self, moves: tuple[Cell, ...], length: int, seed: int) -> Puzzle | None:
        position = self._engine.position
        position.set_game(self._options, moves)
        position.side = 1 - position.side
        if self._engine.think(_ESTIMATE).score < -_CLEARLY_AHEAD:
            return None  # Even passing would do.
        self._prover.board.set_position(RowPosition(self._options, moves))
        if not (win := self._prover.win(_NODES, length)):
            return None
        win, line = self._prover.line(win, _NODES // 4)
        position.set_game(self._options, moves)
        return Puzzle(
            options=self._options,
            moves=spell(self._options, moves),
            length=win.length,
            solution=spell(self._options, line),
            threes=not self._engine.prove_win(Budget(_NODES, fours=40)),
            source=seed,
        )

    def _is_sound(self, puzzle: Puzzle) -> bool:
        return self._is_fair(puzzle) and not fault(self._prover, puzzle)

    def _is_padded(self, puzzle: Puzzle) -> bool:
        """By the loser's idle fours."""
        position, idle = self._engine.position, 0
        for played in range(2, len(puzzle.line), 2):
            position.set_game(self._options, puzzle.cells + puzzle.line[:played])
            idle += position.five_cell(1 - position.side) is not None
        return idle > puzzle.length // 4

    def _is_fair(self, puzzle: Puzzle) -> bool:
        """Whether no first move wins past the prover's sight."""
        position, prover = self._engine.position, self._prover
        position.set_game(self._options, puzzle.cells)
        solver = position.side
        for move in self._engine.candidates()[:_TRIES]:
            position.set_game(self._options, (*puzzle.cells, move))
            while len(forced := self._engine.candidates()) == 1 and not position.five_cell(position.side):
                position.play(forced[0])
            if self._engine.think(_ESTIMATE).score * (1 if position.side == solver else -1) > _CLEARLY_AHEAD:
                prover.board.set_position(RowPosition(self._options, (*puzzle.cells, move)))
                if not prover.defend(_NODES, _NODES // 2).length:
                    return False
        return True
