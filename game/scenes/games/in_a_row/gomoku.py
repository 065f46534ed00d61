"""Gomoku in the arcade: its card, its modes and its rules in pictures."""

from types import MappingProxyType
from typing import TYPE_CHECKING

from pygame import FRect

from game.ai.engine_list import engine_name
from game.core.colour import Colour
from game.core.record import Record
from game.rules.catalogue import replay
from game.rules.in_a_row import GOMOKU, RowOptions
from game.scenes.games.in_a_row.board import draw_sketch
from game.scenes.games.in_a_row.gomoku_setup import GomokuSetup
from game.scenes.games.in_a_row.kind import RowChoices, RowKind
from game.scenes.games.in_a_row.names import RULE_NAMES
from game.scenes.games.in_a_row.opening import wording
from game.scenes.games.in_a_row.opening.names import opening_name
from game.scenes.games.in_a_row.stones import Stones
from game.scenes.play.setup import SetupScene
from game.scenes.shell.kind import Lesson, Mode
from game.scenes.wording import joined, stand_in_text
from game.table.table import Table
from game.ui.context import Ui
from game.ui.i18n import N_, _

if TYPE_CHECKING:
    from game.core.tree import Node
    from game.rules.study import Study
    from game.scenes.games.in_a_row.scene import RowScene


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
            Mode("puzzles", _("Puzzles"), self._open_puzzles),
            Mode("study", _("Study"), self._open_study),
            Mode("two", _("Two players"), self._play_two),
            Mode("openings", _("Openings"), self._choose_opening, rare=True),
            Mode("engines", _("Engines"), self._open_engines, rare=True),
        ]

    def scene(self, table: Table) -> "RowScene":
        scene = super().scene(table)
        engines, view = self.shell.settings.engines, scene.view
        if view.step and (text := stand_in_text(engines, scene.snapshot.players, view.options.opening)):
            self.shell.notices.toast(text)
        return scene

    def set_up(self) -> None:
        """New game, after one from the engines' screen, leads back there."""
        from game.scenes.games.in_a_row.scene import RowScene

        players = scene.snapshot.players if isinstance(scene := self.shell.scene, RowScene) else ()
        levels = [player.level for player in players]
        if any(map(engine_name, levels)) or (levels and all(levels)):
            self._open_engines()
        else:
            super().set_up()

    def _open_engines(self) -> None:
        from game.scenes.games.in_a_row.engines.setup import EngineSetup, EngineSetupScene

        setup = EngineSetup(self.shell, self, RowChoices(width=15, height=15))
        self.shell.push(EngineSetupScene(setup))
        if not self.shell.settings.engines:
            setup.open_list()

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
        from game.rules.study import Study

        choices = self.setup().choices
        self.study(Study(RowOptions(choices.width, choices.height, rule=choices.rule)))

    def study(self, study: "Study", node: "Node | None" = None, study_id: str | None = None) -> None:
        from game.scenes.games.in_a_row.study.scene import StudyScene

        if isinstance(self.shell.scene, StudyScene):
            self.shell.pop()
        self.shell.push(StudyScene(self, study, node, study_id))

    def study_game(self, record: Record, moves_shown: int | None = None) -> None:
        from game.rules.study import Study
        from game.scenes.library.wording import company

        match = replay(record)
        study = Study.of(match.state.position)
        shown = match.state_at(len(match.moves) if moves_shown is None else moves_shown).position
        if any(player.name or player.level for player in record.players):
            study.title = company(self, record.players, match.rules.variant(match.options))
        self.study(study, study.root.main_line()[len(shown.moves) + len(shown.passes)])

    def lessons(self) -> list[Lesson]:
        from game.scenes.games.in_a_row.opening.choice import opening_lessons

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
