"""Gomoku in the arcade: its card, its set-up and its rules in pictures."""

from types import MappingProxyType

from pygame import FRect

from game.core.colour import Colour
from game.core.record import Record
from game.core.tree import Node
from game.rules.catalogue import replay
from game.rules.in_a_row import GOMOKU, VARIANTS, RowOptions, Rule
from game.rules.in_a_row.openings import OPENINGS
from game.rules.study import Study
from game.scenes.games.in_a_row.board import draw_sketch
from game.scenes.games.in_a_row.kind import RowChoices, RowKind, RowSetup
from game.scenes.games.in_a_row.opening import wording
from game.scenes.games.in_a_row.opening.choice import draw_opening_choice, opening_lessons
from game.scenes.games.in_a_row.opening.names import opening_name
from game.scenes.games.in_a_row.scene import RULE_NAMES
from game.scenes.games.in_a_row.stones import Stones
from game.scenes.library.wording import company
from game.scenes.play.opponent import Level
from game.scenes.play.setup import SetupScene
from game.scenes.shell.kind import Lesson, Mode
from game.scenes.wording import RULE_NOTES, joined
from game.ui.context import Ui
from game.ui.form import Form
from game.ui.i18n import N_, _

_SIZES = range(9, 21)
_LEVELS = {
    "1": Level(N_("First steps"), N_("Overlooks a lot. A child can win.")),
    "2": Level(N_("Beginner"), N_("Often misses an open three.")),
    "3": Level(N_("Pupil"), N_("Blocks threats, but never plans ahead.")),
    "4": Level(N_("Amateur"), N_("Sees a quick win, but plays loosely.")),
    "5": Level(N_("Club player"), N_("Sees short traps, misses long ones.")),
    "6": Level(N_("Expert"), N_("Finds long chains of threats.")),
    "7": Level(N_("Master"), N_("Punishes almost any slip.")),
    "8": Level(N_("Grandmaster"), N_("Full strength. Thinks up to 3 seconds.")),
}


class GomokuSetup(RowSetup):
    levels = MappingProxyType(_LEVELS)

    def draw_options(self, form: Form) -> None:
        rules = {rule: _(RULE_NAMES[rule]) for rule in VARIANTS}
        form.choice("rule", _("Rules"), rules, self.choices.rule, self._choose_rule)
        form.note(_(RULE_NOTES[self.choices.rule]))

    def _choose_rule(self, rule: Rule) -> None:
        fits = VARIANTS[rule].fouls or not OPENINGS[self.choices.opening].renju_only
        self.set(rule=rule, opening=self.choices.opening if fits else "free")

    def _choose_size(self, size: int) -> None:
        self.set(width=size, height=size)

    def draw_more(self, form: Form) -> None:
        draw_opening_choice(form, self.choices.opening, self.set)
        if OPENINGS[self.choices.opening].any_board:
            size = self.choices.width
            form.slider("size", _("Board"), f"{size}×{size}", size, _SIZES, self._choose_size)
        self.draw_turns(form)
        if self.networked or not self.white_may_start:
            return
        form.caption(_("Presets"))
        form.button("usual", _("Black first, any take-backs"), lambda: self.set(first=0, take_backs=None))
        form.button("white", _("White first, three take-backs"), lambda: self.set(first=1, take_backs=3))


class Gomoku(RowKind):
    name = GOMOKU.game
    track = "slate-and-shell"
    look = Stones()
    can_study = True
    refusals = MappingProxyType(wording.REFUSALS)
    invitation = N_("Five stones in a row")

    @property
    def title(self) -> str:
        return _("Gomoku")

    def draw_art(self, ui: Ui, rect: FRect) -> None:
        draw_sketch(ui, rect, self.look, ("......", ".OO...", "..XO..", ".OXX..", "..X.X.", "......"))

    def variant_name(self, variant: str) -> str:
        rule, _space, opening = variant.partition(" ")
        return joined(_(RULE_NAMES[rule]), opening_name(opening)) if rule in RULE_NAMES else ""

    def setup(self) -> GomokuSetup:
        return GomokuSetup(self.shell, self, RowChoices(width=15, height=15))

    def modes(self) -> list[Mode]:
        return [
            Mode("two", _("Two players"), self._play_two),
            Mode("openings", _("Openings"), self._choose_opening),
            Mode("puzzles", _("Puzzles"), self._open_puzzles),
            Mode("study", _("Study"), self._open_study),
        ]

    def _play_two(self) -> None:
        setup = self.setup()
        setup.set(opponent="person")
        setup.play()

    def _choose_opening(self) -> None:
        setup = self.setup()
        setup.showing_more = True
        self.shell.push(SetupScene(setup))

    def _open_puzzles(self) -> None:
        from game.scenes.games.in_a_row.puzzles.scene import PuzzleScene

        self.shell.push(PuzzleScene(self.shell))

    def _open_study(self) -> None:
        choices = self.setup().choices
        self.study(Study(RowOptions(choices.width, choices.height, rule=choices.rule)))

    def study(self, study: Study, node: Node | None = None, study_id: str | None = None) -> None:
        from game.scenes.games.in_a_row.study.scene import StudyScene

        if isinstance(self.shell.scene, StudyScene):
            self.shell.pop()
        self.shell.push(StudyScene(self, study, node, study_id))

    def study_game(self, record: Record, moves_shown: int | None = None) -> None:
        match = replay(record)
        study = Study.of(match.state.position)
        shown = match.state_at(len(match.moves) if moves_shown is None else moves_shown).position
        if any(player.name or player.level for player in record.players):
            study.title = company(self, record.players, match.rules.variant(match.options))
        self.study(study, study.root.main_line()[len(shown.moves) + len(shown.passes)])

    def lessons(self) -> list[Lesson]:
        rules = [
            Lesson(
                _("Five in a row"),
                _(
                    "Take turns to put a stone on a free point. Five across, down or diagonally wins. "
                    "In freestyle more than five wins too; in standard it does not."
                ),
                self._draw_five,
            ),
            Lesson(
                _("Block in time"),
                _("Three with both ends open become a four that cannot be stopped. Close one end at once."),
                self._draw_block,
            ),
            Lesson(
                _("Renju"),
                _(
                    "The first player may not make two open threes, two fours, or six in a row, "
                    "unless the move makes five. Such points are marked."
                ),
                self._draw_renju,
            ),
        ]
        return [lesson._replace(chapter=_("Rules")) for lesson in rules] + opening_lessons(self.look)

    def _draw_five(self, ui: Ui, rect: FRect) -> None:
        rows = (".......", ".....X.", "..O.X..", "..OXO..", "..XO...", ".X.....", ".......")
        draw_sketch(ui, rect, self.look, rows, [(step, 6 - step) for step in range(1, 6)])

    def _draw_block(self, ui: Ui, rect: FRect) -> None:
        rows = (".......", ".......", "...O...", "..XXX..", "....O..", ".......", ".......")
        place = draw_sketch(ui, rect, self.look, rows)
        for cell in ((1, 3), (5, 3)):
            self.look.draw_mark(ui, place, cell, Colour.WHITE, opacity=0.55)

    def _draw_renju(self, ui: Ui, rect: FRect) -> None:
        rows = (".......", ".O.....", "..O.X..", "....X..", "..XX!..", "...O.O.", ".......")
        draw_sketch(ui, rect, self.look, rows)
