"""Lines Duel in the arcade. It is opened from the card of Color Lines."""

from __future__ import annotations

from collections.abc import Callable
from types import MappingProxyType
from typing import TYPE_CHECKING

from pygame import FRect

from game.core.record import Record
from game.core.rng import Rng
from game.rules.catalogue import AnyMatch
from game.rules.lines_duel import BOARD, LINES_DUEL, DuelView
from game.scenes.games.base import BaseKind
from game.scenes.games.lines import art
from game.scenes.games.lines.kind import ColorLines
from game.scenes.games.lines_duel.lessons import draw_example, lessons
from game.scenes.games.lines_duel.setup import DuelSetup
from game.scenes.play.opponent import RivalChoices
from game.scenes.shell.kind import Lesson
from game.scenes.shell.stack import SceneStack
from game.storage.library import Library
from game.table.local_race import RaceTable
from game.table.table import Table
from game.ui import theme
from game.ui.context import Ui
from game.ui.i18n import N_, _, number
from game.ui.layout import Stack, around, columns

if TYPE_CHECKING:
    from game.scenes.games.lines_duel.scene import DuelBoards
    from game.scenes.library.commentary import Commentary
    from game.scenes.library.reel import Reel


class LinesDuel(BaseKind):
    name = LINES_DUEL.game
    track = "chain-reaction"
    boards_across = 2
    refusals = MappingProxyType(
        {
            **ColorLines.refusals,
            "countdown": N_("Wait for “Go!”"),
            "paused": N_("The time stands until both players are back."),
        }
    )

    @property
    def title(self) -> str:
        return _("Lines Duel")

    def draw_art(self, ui: Ui, rect: FRect) -> None:
        draw_example(ui, rect)

    def draw_position(self, ui: Ui, rect: FRect, view: DuelView) -> None:
        """Both boards with their scores. A square has room for the first board alone."""
        sides = view.sides if rect.width >= 1.5 * rect.height else view.sides[:1]
        for side, half in zip(sides, columns(rect, len(sides), rect.width * 0.03), strict=True):
            rows = Stack(half)
            if len(sides) > 1:
                style = theme.DISPLAY.sized(max(13, half.height * 0.1))
                ui.text(number(side.score), rows.bottom(style.size * 1.3), style, "centre")
            place = art.draw_board(ui, around(rows.rest.center, min(rows.rest.size)), BOARD.grid)
            art.draw_view(ui, place, side.lines, warns=True)

    def own_first(self, view: DuelView, seat: int | None) -> DuelView:
        return DuelView(view.options, view.sides[::-1]) if seat == 1 else view

    def summary(self, library: Library) -> str:
        return _("Your lines drop stones on a rival")

    def invite(self) -> None:
        """Takes up the last duel, if that is unfinished."""
        if entry := self.shell.store.library.unfinished(self.name):
            self.shell.resume(entry.id)
        else:
            self.play()

    def setup(self) -> DuelSetup:
        return DuelSetup(self.shell, self, RivalChoices())

    def table(self, record: Record, save: Callable[[Record, AnyMatch], None]) -> Table:
        return RaceTable(record, self.shell.workers, Rng(self.shell.next_seed()), save)

    def scene(self, table: Table) -> DuelBoards:
        from game.scenes.games.lines_duel.scene import DuelBoards

        return DuelBoards(self.shell, self, table)

    def commentary(self, shell: SceneStack, reel: Reel) -> Commentary:
        from game.scenes.games.lines_duel.commentary import DuelCommentary

        return DuelCommentary(shell, self, reel)

    def keys(self) -> list[tuple[str, str]]:
        return [(_("Arrows"), _("Move the cursor")), (_("Enter, Space"), _("Pick a ball, or send it"))]

    def lessons(self) -> list[Lesson]:
        return lessons()
