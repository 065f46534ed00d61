"""One go at a puzzle: the player's moves, each checked, and the computer's defence."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from game.ai.coach.findings import Finding, Query
from game.ai.coach.puzzles import Puzzle
from game.core.errors import Refusal
from game.core.grid import Cell
from game.rules.catalogue import rules_for
from game.rules.in_a_row import RowState, RowView
from game.scenes.games.in_a_row.review.coach import Coach

Stage = Literal["to_move", "checking", "replying", "wrong", "solved"]

_REPLY_SECONDS = 0.4


class _Turn(NamedTuple):
    state: RowState
    plan: tuple[Cell, ...]
    left: int


class Solving:
    def __init__(self, puzzle: Puzzle, coach: Coach, happened: Callable[[Stage], None]) -> None:
        """`happened` is told of each stage that a move leads to."""
        self.puzzle, self._coach, self._happened = puzzle, coach, happened
        self.stage: Stage = "to_move"
        self.helped = self.hinting = False
        self.refutation = Finding()
        """Of a wrong move."""
        self._turns: list[_Turn] = []
        self._wait = 0.0
        self._stand(_Turn(puzzle.start(), puzzle.line, puzzle.length))
        self.seat = self.view.to_move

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
        state = self._after(turn.state, cell)
        if self.stage != "wrong":
            self._turns.append(turn)
        self._stand(_Turn(state, turn.plan[1:], turn.left - 1))
        self._wait = _REPLY_SECONDS
        if state.outcome:
            self.refutation = Finding(over=True)
            self._enter("solved" if state.line else "wrong")
        elif turn.plan[:1] == (cell,) and self._plan:
            self._enter("replying")
        else:
            self._enter("checking")
            self._coach.ask("resist", Query(state.options, state.moves), self._checked)

    def undo(self) -> None:
        if not self._turns:
            raise Refusal("nothing_to_undo")
        self.stop()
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

    def stop(self) -> None:
        if self._coach.job == "resist":
            self._coach.cancel()

    def _after(self, state: RowState, cell: Cell) -> RowState:
        grid = state.options.grid
        if not grid.holds(cell):
            raise Refusal("off_board")
        return self.puzzle.play(state, grid.name(cell))

    def _stand(self, turn: _Turn) -> None:
        self._state, self._plan, self.left = turn
        self.view: RowView = rules_for(self.puzzle.game).view(turn.state, None, False)
        self.hinting = False

    def _enter(self, stage: Stage) -> None:
        self.stage = stage
        self._happened(stage)

    def _checked(self, found: Finding) -> None:
        if found.loss:
            self._plan, self.left, self.stage = found.line, found.loss, "replying"
        else:
            self.refutation = found
            self._enter("wrong")

    def _reply(self) -> None:
        self._stand(_Turn(self._after(self._state, self._plan[0]), self._plan[1:], self.left))
        self._enter("to_move")
