"""Cutting defence puzzles from the engine's games: positions in which all moves but one lose."""

from collections import Counter
from collections.abc import Container, Iterator
from itertools import count, cycle, islice

from game.ai.coach.prover import Prover
from game.ai.coach.puzzles import REFUTED_WITHIN, Puzzle, spell
from game.ai.coach.threats import threat_made
from game.ai.gomoku.budget import Budget
from game.ai.gomoku.engine import Engine
from game.core.grid import Cell
from game.rules.in_a_row import RowOptions, RowPosition
from tools.puzzles.checks import fault
from tools.puzzles.games import play_game

_OPTIONS = RowOptions()
_STONES = range(8, 41)
_HIDDEN = (False, False, True)
"""The set's shares of open threes, and of threats that take a four or more first."""
_NODES = 10_000
"""A refutation that takes more is too deep to set."""
_ESTIMATE = Budget(100_000)
_STILL_A_GAME = 250


class DefenceMaker:
    def __init__(self, engine: Engine, prover: Prover) -> None:
        self._engine, self._prover = engine, prover

    def puzzles(self, count_wanted: int, first_seed: int) -> Iterator[Puzzle]:
        """At most one from a game."""
        wanted = Counter(islice(cycle(_HIDDEN), count_wanted))
        seen: set[str] = set()
        for seed in count(first_seed):
            if not (left := +wanted):
                return
            self._engine.forget()
            self._prover.board.forget()
            game = play_game(self._engine, seed, _OPTIONS)
            cuts = (self._cut(game[:stones], left, seed) for stones in _STONES if stones < len(game))
            if (puzzle := next(filter(None, cuts), None)) and puzzle.id not in seen:
                seen.add(puzzle.id)
                wanted[puzzle.length > 2] -= 1
                yield puzzle

    def _cut(self, moves: tuple[Cell, ...], kinds: Container[bool], seed: int) -> Puzzle | None:
        prover, position = self._prover, RowPosition(_OPTIONS, moves)
        prover.board.set_position(position)
        answers, threatened = prover.board.answers()
        if threatened < 2 or (threatened > 2) not in kinds or prover.board.completes():
            return None
        holding = list(islice(filter(self._may_hold, answers), 2))
        if len(holding) != 1 or not self._is_quiet_and_sound(position, holding[0]):
            return None
        prover.board.set_position(RowPosition(_OPTIONS, moves, passes=(len(moves),)))
        if not (win := prover.win(_NODES, threatened)):
            return None
        win, line = prover.line(win, _NODES)
        puzzle = Puzzle(
            moves=spell(_OPTIONS, moves),
            length=win.length,
            solution=_OPTIONS.grid.name(holding[0]),
            threat=spell(_OPTIONS, line),
            source=seed,
        )
        return puzzle if (win.length > 2) in kinds and not fault(prover, puzzle) else None

    def _may_hold(self, move: Cell) -> bool:
        with self._prover.after(move):
            return not self._prover.any_win(_NODES, REFUTED_WITHIN)

    def _is_quiet_and_sound(self, position: RowPosition, move: Cell) -> bool:
        """A four would only put the question off. Nor may the engine see a loss that the prover does not."""
        if (made := threat_made(position, move, position.turn)) and made.moves_to_win < 2:
            return False
        self._engine.position.set_position(position.with_move(move))
        analysis = self._engine.think(_ESTIMATE)
        return analysis.depth > 0 and analysis.score < _STILL_A_GAME
