"""Fleet puzzles in the arcade: their set-up, records, keys and lessons. Sea Battle's card opens them."""

from __future__ import annotations

from functools import cache, partial
from typing import TYPE_CHECKING, Literal

from msgspec import Struct
from pygame import FRect

from game.ai.fleet_puzzle.generator import FLEETS, generate
from game.core.record import Record
from game.core.rules import Outcome
from game.progress.fleet_puzzles import enter, solved_by_variant
from game.rules.catalogue import AnyMatch, new_record, read_options
from game.rules.fleet_puzzle import FLEET_PUZZLE, GRADES, Grade, PuzzleOptions, PuzzleView
from game.rules.sea_battle import SIZES
from game.scenes.games.base import BaseKind
from game.scenes.games.fleet_puzzle.board import draw_puzzle
from game.scenes.games.fleet_puzzle.wording import REFUSALS, grade_names, kind_name
from game.scenes.play.setup import Setup
from game.scenes.shell.kind import Lesson
from game.scenes.shell.stack import SceneStack
from game.scenes.wording import help_mark, joined, time_text
from game.storage.library import Library
from game.table.table import Table
from game.ui.context import Ui
from game.ui.form import Form
from game.ui.i18n import N_, _, ngettext

if TYPE_CHECKING:
    from game.scenes.games.fleet_puzzle.scene import PuzzleScene
    from game.scenes.library.commentary import Commentary
    from game.scenes.library.reel import Reel

_SMALLEST_LABELLED = 300
_EXAMPLE = PuzzleOptions(6, "easy", "a1-c1 d3-e3 b4-b5 f1 f5 d6", "a1 b5")
_ABOUT: dict[Grade, str] = {
    "easy": N_("Counting is enough."),
    "medium": N_("Ask where a ship can still lie."),
    "hard": N_("Look one step ahead. No guessing is needed."),
}


class PuzzleChoices(Struct, frozen=True, kw_only=True):
    size: Literal[6, 8, 10] = 6
    grade: Grade = "easy"


@cache
def _sample(size: int) -> PuzzleOptions:
    return generate(size, "easy", 0)


def _view(options: PuzzleOptions, *moves: str) -> PuzzleView:
    state = FLEET_PUZZLE.start(options, 0)
    for move in moves:
        state = FLEET_PUZZLE.apply(state, 0, move)
    return FLEET_PUZZLE.view(state, 0, state.outcome is not None)


def _draw_example(moves: list[str], ui: Ui, rect: FRect) -> None:
    draw_puzzle(ui, rect, _view(_EXAMPLE, *moves), labels=False)


class PuzzleSetup(Setup[PuzzleChoices]):
    def options(self) -> PuzzleOptions:
        """A sample. The options are the puzzle itself, which is made when the player starts."""
        return _sample(self.choices.size)

    def play(self) -> None:
        self.shell.ui.audio.play("start")
        self.kind.start(_new_puzzle(self.choices.size, self.choices.grade, self.shell.next_seed()))

    def draw_preview(self, ui: Ui, rect: FRect) -> None:
        draw_puzzle(ui, rect, _view(self.options()))

    def draw_options(self, form: Form) -> None:
        sizes = {size: f"{size}×{size}" for size in FLEETS}
        form.choice("size", _("Field"), sizes, self.choices.size, self.setter("size"))
        form.choice("grade", _("Difficulty"), grade_names(), self.choices.grade, self.setter("grade"))
        form.note(_(_ABOUT[self.choices.grade]))


def _new_puzzle(size: int, grade: Grade, seed: int) -> Record:
    return new_record(FLEET_PUZZLE.game, generate(size, grade, seed), seed)


class FleetPuzzles(BaseKind):
    name = FLEET_PUZZLE.game
    track = "harbour-waltz"
    scores_wins = True
    refusals = REFUSALS

    @property
    def title(self) -> str:
        return _("Fleet puzzles")

    def draw_art(self, ui: Ui, rect: FRect) -> None:
        _draw_example(["ship b1 c1 b4", "water a2 b2 c2 d2 e2 f2 d1"], ui, rect)

    def draw_position(self, ui: Ui, rect: FRect, view: PuzzleView) -> None:
        draw_puzzle(ui, rect, view, labels=min(rect.size) >= _SMALLEST_LABELLED)

    def describe(self, options: PuzzleOptions) -> str:
        return joined(self.title, kind_name(options.size, options.grade))

    def summary(self, library: Library) -> str:
        solved = sum(each.puzzles for each in solved_by_variant(self.shell.store.puzzles).values())
        return ngettext("{n} puzzle solved", "{n} puzzles solved", solved)

    def variant_name(self, variant: str) -> str:
        return self._variant_names().get(variant, "")

    def _variant_names(self) -> dict[str, str]:
        kinds = (PuzzleOptions(size, grade) for size in SIZES for grade in GRADES)
        return {FLEET_PUZZLE.variant(kind): kind_name(kind.size, kind.grade) for kind in kinds}

    def result_text(self, outcome: Outcome, score: int | None) -> str:
        return _("Given up") if score is None else _("Solved in {time}").format(time=time_text(score))

    @property
    def score_title(self) -> str:
        return _("Seconds for each puzzle")

    def bests(self, library: Library) -> dict[str, str]:
        solved, bests = solved_by_variant(self.shell.store.puzzles), {}
        for variant, name in self._variant_names().items():
            if variant in solved:
                puzzles, best = solved[variant]
                count = ngettext("{n} solved", "{n} solved", puzzles)
                mark = help_mark(best.used_undo, best.helped)
                bests[joined(name, mark)] = joined(time_text(best.figure), count)
        return bests

    def saved(self, game_id: str, record: Record, match: AnyMatch) -> None:
        enter(self.shell.store.puzzles, record, match)

    def rematch(self, record: Record, level: str | None = None) -> None:
        """Another of the same kind; after a size that only a file can have, as last set up."""
        options = read_options(self.name, record.options)
        if options.size in FLEETS:
            self.start(_new_puzzle(options.size, options.grade, self.shell.next_seed()))
        else:
            self.play()

    def commentary(self, shell: SceneStack, reel: Reel) -> Commentary:
        from game.scenes.games.fleet_puzzle.commentary import PuzzleCommentary

        return PuzzleCommentary(shell, self, reel)

    def setup(self) -> PuzzleSetup:
        return PuzzleSetup(self.shell, self, PuzzleChoices())

    def scene(self, table: Table) -> PuzzleScene:
        from game.scenes.games.fleet_puzzle.scene import PuzzleScene

        return PuzzleScene(self.shell, self, table)

    def keys(self) -> list[tuple[str, str]]:
        return [
            (_("Arrows"), _("Move the cursor")),
            ("Enter", _("Mark a ship, or take it back")),
            (_("Space"), _("Mark water, or take it back")),
            (_("Shift+arrows"), _("Draw the last mark on")),
            ("W", _("Fill a met row or column with water")),
            ("H", _("Hint; again, to have it marked")),
            ("Ctrl+Z", _("Undo")),
            ("Ctrl+Y", _("Redo")),
        ]

    def lessons(self) -> list[Lesson]:
        begun = ["ship b1 c1 b4", "water a2 b2 c2 d2 d1 a3 b3 c3 a4 c4 a5 c5 a6 b6 c6"]
        return [
            Lesson(
                _("Read the counts"),
                _("A count is the number of ship cells in its row or column. Cells with a lock are given."),
                partial(_draw_example, []),
            ),
            Lesson(
                _("Ships never touch"),
                _("Not even at a corner, so there is water all around each. Click or drag to mark."),
                partial(_draw_example, begun),
            ),
            Lesson(
                _("Find them all"),
                _("There is one solution, and it needs no guessing. Hint explains the next step."),
                partial(_draw_example, [*begun, "ship f1 d3 e3 f5 d6"]),
            ),
        ]
