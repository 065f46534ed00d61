"""Lines Together for one agent, without a network."""

from pygame import FRect

from game.progress.cast_scores import with_cast
from game.rules.lines_together import LINES_TOGETHER
from game.scenes.games.lines_together.scene import TogetherScene
from game.scenes.games.lines_together.teammates import draw_remarks
from game.scenes.shell.buttons import Button
from game.scenes.shell.dialogs import Question
from game.scenes.shell.kind import GameKind
from game.scenes.shell.shell import Shell
from game.storage.library import Score
from game.table.crew import Remark
from game.table.team import SoloTable
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _
from game.ui.keys import shortcut_label
from game.ui.layout import Stack, inset

_KEY_ROW = 32


class SoloScene(TogetherScene):
    def __init__(self, shell: Shell, kind: GameKind, table: SoloTable) -> None:
        super().__init__(shell, kind, table)
        self._crew = table.crew
        self._remarks: list[Remark] = []
        self._scores: tuple[object, list[Score]] | None = None

    def animate(self, dt: float) -> None:
        super().animate(dt)
        if (remarks := list(self._crew.remarks)) != self._remarks:
            self._remarks = remarks
            self.shell.ui.redraw()

    @property
    def title(self) -> str:
        return self.kind.describe(self.view.options)

    @property
    def entry(self) -> str | None:
        return self.local.id if self.local else None

    def scores(self) -> list[Score]:
        if self._scores is None or self._scores[0] != self.snapshot.outcome:
            variant = LINES_TOGETHER.variant(self.view.options)
            scores = self.shell.store.library.top_ten(self.kind.name, variant)
            self._scores = (self.snapshot.outcome, with_cast(scores, self.view.options))
        return self._scores[1]

    def result_buttons(self) -> list[Button]:
        return [
            Button("options", _("Options"), self.new_game),
            Button("rematch", _("Play again"), self.rematch),
        ]

    def back(self) -> None:
        if self.snapshot.outcome:
            super().back()
        else:
            text = _("The game is kept. To go on with it, choose Together under Color Lines.")
            self.shell.open(Question(self.shell, _("Leave the game?"), text, _("Leave"), super().back))

    def draw_foot(self, ui: Ui, rect: FRect) -> None:
        panel = Stack(rect)
        self.draw_actions(ui, panel)
        if self._crew.mates:
            draw_remarks(ui, panel.rest, self._remarks, self.view.agents)
            return
        ui.card(panel.rest)
        rows = Stack(inset(panel.rest, 24, 14))
        widgets.caption(ui, _("Keys"), rows.top(24, 6))
        for key, meaning in self.kind.keys()[: min(4, int(rows.rest.height // _KEY_ROW))]:
            row, style = Stack(rows.top(_KEY_ROW)), theme.STRONG.sized(14)
            ui.text(shortcut_label(key), row.left(row.rest.width * 0.46, 8), style)
            ui.text(meaning, row.rest, theme.NOTE.sized(14))
