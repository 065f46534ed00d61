"""One go at a puzzle: the player's moves, each checked, and the computer's defence."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from game.ai.coach.findings import Finding, Query
from game.ai.coach.puzzles import Puzzle
from game.core.colour import Stone
from game.core.errors import Refusal
from game.core.grid import Cell
from game.rules.in_a_row import RowState, play

Stage = Literal["to_move", "checking", "replying", "wrong", "solved"]

_REPLY_SECONDS = 0.4


class _Turn(NamedTuple):
    state: RowState
    plan: tuple[Cell, ...]
    """Both sides' moves from here to the win."""
    left: int
    """How many of them are the solver's."""


class Solving:
    def __init__(self, puzzle: Puzzle, happened: Callable[[Stage], None]) -> None:
        """`happened` is told of each stage that a move leads to."""
        self.puzzle, self._happened = puzzle, happened
        self.stage: Stage = "to_move"
        self.helped = self.hinting = False
        self.refutation = Finding()
        """Why the last move was wrong, if it was."""
        self.query: Query | None = None
        """For the coach's `resist`, or `refute` in a defence, until its finding is given to `answer`."""
        self._turns: list[_Turn] = []
        self._wait = 0.0
        self._stand(_Turn(puzzle.start(), puzzle.line, puzzle.length))
        self.colour = self.view.turn

    @property
    def moves_made(self) -> int:
        return len(self._turns)

    @property
    def hint(self) -> Cell | None:
        return self._plan[0] if self.hinting and self._plan else None

    def play(self, cell: Cell) -> None:
        """After a wrong move, this one replaces it. Raises `Refusal`."""
        if self.stage == "replying":
            self._reply()
        if self.stage in ("solved", "checking"):
            raise Refusal("game_over" if self.stage == "solved" else "not_your_turn")
        turn = self._turns[-1] if self.stage == "wrong" else _Turn(self._state, self._plan, self.left)
        state = play(turn.state, Stone(cell, self.colour))
        if self.stage != "wrong":
            self._turns.append(turn)
        self._stand(_Turn(state, turn.plan[1:], turn.left - 1))
        self._wait = _REPLY_SECONDS
        if state.outcome:
            self.refutation = Finding(over=True)
            self._enter("solved" if state.line else "wrong")
        elif self.puzzle.threat and turn.plan == (cell,):
            self._enter("solved")
        elif turn.plan[:1] == (cell,) and self._plan:
            self._enter("replying")
        else:
            self._enter("checking")
            self.query = Query.about(self.view)

    def undo(self) -> None:
        if not self._turns:
            raise Refusal("nothing_to_undo")
        self._stand(self._turns.pop())
        self.stage = "to_move"

    def ask_hint(self) -> None:
        if self.stage == "replying":
            self._reply()
        elif self.stage != "to_move":
            self.undo()
        self.helped = self.hinting = True

    def update(self, dt: float) -> None:
        self._wait -= dt
        if self.stage == "replying" and self._wait <= 0:
            self._reply()

    def answer(self, found: Finding) -> None:
        """Any move after which the defender is proved to lose is right, not only the stored one."""
        self.query = None
        if found.loss and not self.puzzle.threat:
            self._plan, self.left, self.stage = found.line, found.loss, "replying"
        else:
            self.refutation = found
            self._enter("wrong")

    def turn_to(self, puzzle: Puzzle) -> "Solving":
        """Starting the same puzzle again before it is solved does not forget a hint."""
        fresh = Solving(puzzle, self._happened)
        fresh.helped = self.helped and puzzle == self.puzzle and self.stage != "solved"
        return fresh

    def _stand(self, turn: _Turn) -> None:
        self._state, self._plan, self.left = turn
        self.view = self.puzzle.rules.view(turn.state, None, False)
        self.hinting, self.query = False, None

    def _enter(self, stage: Stage) -> None:
        self.stage = stage
        self._happened(stage)

    def _reply(self) -> None:
        state = play(self._state, Stone(self._plan[0], self.colour.other))
        self._stand(_Turn(state, self._plan[1:], self.left))
        self._enter("to_move")
