"""Trying other moves in one position of a review."""

from game.ai.coach.findings import Finding, Query
from game.ai.coach.review import Review, ending
from game.core.errors import Refusal
from game.core.grid import Cell
from game.rules.catalogue import rules_for
from game.rules.in_a_row import RowView
from game.scenes.games.in_a_row.review import wording
from game.scenes.games.in_a_row.review.board import GREEN, Diagram
from game.scenes.games.in_a_row.review.card import Remark, colour_of
from game.scenes.games.in_a_row.review.coach import Coach
from game.ui import theme
from game.ui.audio import Audio
from game.ui.i18n import _


class Trial:
    def __init__(self, game: str, review: Review, position: int, coach: Coach, audio: Audio) -> None:
        self._rules, self._review, self._position = rules_for(game), review, position
        self._coach, self._audio = coach, audio
        self._state = self._rules.start(review.options, 0)
        for cell in review.moves[:position]:
            self._state = self._rules.apply(self._state, self._state.to_move, review.options.grid.name(cell))
        self.start: RowView = self._rules.view(self._state, None, False)
        self.seat = self.start.to_move
        self._before = review.findings[position]
        self._view = self.start
        self._after: Finding | None = None

    @property
    def is_over(self) -> bool:
        return ending(self._view) is not None

    @property
    def position_to_play(self) -> RowView:
        """With the try if it is a good one, and otherwise without."""
        return self._view if self._works and not self.is_over else self.start

    def play(self, cell: Cell) -> None:
        """Replaces the last try. Raises `Refusal`."""
        self._place(cell)
        played = self._review.moves[self._position : self._position + 1]
        if last := ending(self._view):
            self._judged(last)
        elif cell == self._before.best and self._is_best_checked:
            self._judged(self._after_best())
        elif (cell,) == played:
            self._judged(self._review.findings[self._position + 1])
        else:
            self._coach.ask("judge", Query(self._view.options, self._view.moves), self._judged)

    def show_best(self) -> None:
        if self._before.best:
            self.play(self._before.best)

    def diagram(self) -> Diagram:
        tried, marks = self._view is not self.start, self._review.marks
        marked = marks.get(self._position + 1)
        spot = (self._review.moves[self._position], colour_of(wording.TONES[marked.kind])) if marked else None
        if not tried or self._after is None:
            return Diagram(self._view, spot=spot)
        return Diagram(self._view, GREEN if self._works else theme.BAD, self._after.line)

    def remark(self, sides: list[str]) -> Remark:
        if self._view is self.start:
            aim = (
                _("There is a forced win here.") if self._before.win else _("The coach will judge each try.")
            )
            title = _("Find a better move") if self._position + 1 in self._review.marks else _("Try a move")
            return Remark(title, _("{side} to move.").format(side=sides[self.seat]) + f"\n{aim}")
        move = self._view.options.grid.name(self._view.moves[-1])
        if self._after is None:
            return Remark(move, self._coach.activity(_("Thinking…")))
        is_best = self._view.moves[-1] == self._before.best
        return wording.about_try(
            move, is_best, self._before, self._after, sides[self.seat], sides[1 - self.seat]
        )

    @property
    def _is_best_checked(self) -> bool:
        """Whether the analysis has put the best move to the prover."""
        following = self._review.findings.get(self._position + 1)
        return bool(self._before.line or (following and following.win))

    @property
    def _works(self) -> bool:
        return self.remark(["", ""]).tone == "good"

    def _place(self, cell: Cell) -> None:
        grid = self.start.options.grid
        if not grid.holds(cell):
            raise Refusal("off_board")
        self._view = self._rules.view(self._rules.apply(self._state, self.seat, grid.name(cell)), None, False)
        self._after = None
        if self._coach.job == "judge":
            self._coach.cancel()

    def _after_best(self) -> Finding:
        before = self._before
        return Finding(1 - before.chance, win=before.loss, loss=max(0, before.win - 1), line=before.line[1:])

    def _judged(self, after: Finding) -> None:
        self._after = after
        self._audio.play("hint" if self._works else "refuse")
