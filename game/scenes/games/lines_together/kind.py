"""Lines Together in the arcade. Its screens load only when it is played."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace
from pygame import FRect

from game.core.record import Record
from game.rules.catalogue import AnyMatch
from game.rules.lines_together import LINES_TOGETHER, TogetherOptions, TogetherView
from game.rules.lines_together.commands import opening_seed
from game.scenes.games.base import BaseKind
from game.scenes.games.lines_together import art, pictures, wording
from game.scenes.games.lines_together.setup import TogetherChoices, TogetherSetup
from game.scenes.shell.kind import Lesson
from game.scenes.shell.stack import SceneStack
from game.scenes.wording import joined
from game.storage.library import Library
from game.table.table import Table
from game.ui.context import Ui
from game.ui.i18n import _, number

if TYPE_CHECKING:
    from game.scenes.library.commentary import Commentary
    from game.scenes.library.reel import Reel
    from game.scenes.play.game_scene import GameScene


class LinesTogether(BaseKind):
    name = LINES_TOGETHER.game
    refusals = wording.REFUSALS
    track = "chain-reaction"

    @property
    def title(self) -> str:
        return _("Lines Together")

    def draw_art(self, ui: Ui, rect: FRect) -> None:
        pictures.draw_emblem(ui, rect)

    def draw_position(self, ui: Ui, rect: FRect, view: TogetherView) -> None:
        art.draw_view(ui, rect, view)

    def describe(self, options: TogetherOptions) -> str:
        return joined(self.title, wording.options_text(options))

    def variant_name(self, variant: str) -> str:
        return wording.variant_text(variant)

    def progress_text(self, progress: int) -> str:
        return _("score {points}").format(points=number(progress))

    def summary(self, library: Library) -> str:
        return _("Walk among the balls")

    def setup(self) -> TogetherSetup:
        return TogetherSetup(self.shell, self, TogetherChoices())

    def start(self, record: Record, game_id: str | None = None, keep: bool = False) -> None:
        if not record.moves:
            record = replace(record, seed=opening_seed(record.seed))
        super().start(record, game_id, keep)

    def table(self, record: Record, save: Callable[[Record, AnyMatch], None]) -> Table:
        from game.table.team import SoloTable

        return SoloTable(record, self.shell.settings.name.strip(), save)

    def scene(self, table: Table) -> GameScene[Any]:
        from game.scenes.games.lines_together.solo import SoloScene
        from game.table.team import SoloTable

        assert isinstance(table, SoloTable)
        return SoloScene(self.shell, self, table)

    def room_scene(self, table: Table) -> GameScene[Any]:
        from game.net.remote_team import RemoteTeamTable
        from game.scenes.games.lines_together.room import RoomScene
        from game.scenes.network.visit import Visit

        assert isinstance(table, RemoteTeamTable)
        return RoomScene(Visit.of(self.shell), self, table)

    def commentary(self, shell: SceneStack, reel: Reel) -> Commentary:
        from game.scenes.games.lines_together.commentary import TogetherCommentary

        return TogetherCommentary(shell, self, reel)

    def saved(self, game_id: str, record: Record, match: AnyMatch) -> None:
        if match.outcome:
            names = ", ".join(wording.short_name(player.name) for player in record.players if player.name)
            variant, points = LINES_TOGETHER.variant(match.options), match.state.lines.score
            self.shell.store.library.add_score(game_id, self.name, variant, names, points, False, False)

    def keys(self) -> list[tuple[str, str]]:
        return [
            (_("Arrows, click"), _("Walk")),
            (_("Ctrl+arrow"), _("Pick or call a ball")),
            (_("Shift+arrow"), _("Pick or call a ball")),
            (_("Right-click, Space"), _("Mark a place")),
            ("Tab", _("Write a message, and choose for whom")),
            ("F6", _("Next control")),
            ("Ctrl+S", _("Save on the server")),
        ]

    def lessons(self) -> list[Lesson]:
        return [
            Lesson(
                _("Walk"),
                _("You are an agent in the corridors of a Color Lines board. The score is the team’s."),
                pictures.draw_walk,
            ),
            Lesson(
                _("Pick and call"),
                _("Reach for a ball to pick it. Anybody who then reaches into a free place calls it there."),
                pictures.draw_call,
            ),
            Lesson(
                _("Stand clear"),
                _("A called ball shakes, then rolls along the lit path and crushes whoever is in its way."),
                pictures.draw_danger,
            ),
            Lesson(
                _("Tell the team"),
                _("You see only what is near, and dimly what you saw before. Talk, and mark places."),
                pictures.draw_sight,
            ),
        ]
