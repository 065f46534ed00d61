"""Color Lines in the arcade: its card, its set-up and its rules in pictures."""

from __future__ import annotations

from contextlib import suppress
from datetime import date
from functools import partial
from types import MappingProxyType
from typing import TYPE_CHECKING

from msgspec import UNSET
from msgspec.structs import replace
from pygame import FRect

from game.core.record import Record
from game.core.rules import DAILY, Outcome
from game.rules.catalogue import AnyMatch, read_options
from game.rules.lines import CLASSIC, LINES, LinesOptions, LinesView
from game.rules.lines.options import CUSTOM, table_of
from game.scenes.games.base import BaseKind
from game.scenes.games.lines import art, modes
from game.scenes.games.lines.setup import LinesChoices, LinesSetup
from game.scenes.shell.kind import Lesson, Mode
from game.scenes.shell.stack import SceneStack
from game.scenes.wording import continue_text, help_mark, joined
from game.storage.library import Entry, Library
from game.table.table import Table
from game.ui.context import Ui
from game.ui.i18n import N_, _, day_text, number

if TYPE_CHECKING:
    from game.scenes.games.lines.board_scene import BoardScene
    from game.scenes.library.commentary import Commentary
    from game.scenes.library.reel import Reel


class ColorLines(BaseKind):
    name = LINES.game
    track = "marbles"
    refusals = MappingProxyType({"stone": N_("A stone cannot be moved. Clear a line beside it.")})

    @property
    def title(self) -> str:
        return _("Color Lines")

    def track_for(self, options: LinesOptions | None) -> str:
        return "chain-reaction" if options and options.arcade else self.track

    def draw_art(self, ui: Ui, rect: FRect) -> None:
        place = art.draw_diagram(ui, rect, ("......", ".2....", "4..1..", "..1.35", ".1.6..", "......"))
        art.draw_resting_ball(ui, place.centre((4, 1)), place.cell * art.BALL, 1, lift=0.16)

    def draw_position(self, ui: Ui, rect: FRect, view: LinesView) -> None:
        art.draw_position(ui, rect, view)

    def summary(self, library: Library) -> str:
        """The best of the mode that was chosen last, under any preview."""
        options = self.setup().options()
        tables = (table_of(replace(options, preview=preview)) for preview in modes.preview_names())
        bests = filter(None, (library.best(self.name, table) for table in tables))
        if not (best := max(bests, key=lambda score: score.points, default=None)):
            return modes.mode_title(options) or _("Line up five of a colour")
        title, points = modes.mode_title(options), number(best.points)
        text = f"{title}: {points}" if title else _("Best {points}").format(points=points)
        players = self.shell.store.players  # The top tens are the household's.
        holder = best.name if len(players.present) > 1 and best.name != players.current.name else ""
        return joined(text, holder, help_mark(best.used_undo, best.used_hint))

    def modes(self) -> list[Mode]:
        games = [Mode(mode, name, partial(self._open, mode)) for mode, name in modes.mode_names().items()]
        puzzles = Mode("puzzles", _("Puzzles"), self._open_puzzles)
        together = Mode("together", _("Together"), lambda: self.shell.games["lines-together"].set_up())
        duel = Mode("duel", _("Duel"), lambda: self.shell.games["lines-duel"].invite())
        return [*games[:2], duel, puzzles, together, *(mode._replace(rare=True) for mode in games[2:])]

    def _open_puzzles(self) -> None:
        from game.scenes.games.lines.puzzles.picker import PickerScene

        self.shell.push(PickerScene(self.shell, self))

    def _open(self, mode: str) -> None:
        """Takes up the mode's last game, if that is unfinished."""
        setup = self.setup()
        setup.set(mode=mode)
        if mode == CUSTOM:
            self.set_up()
        elif entry := self.shell.store.library.unfinished(self.name, table_of(setup.options())):
            self.shell.resume(entry.id)
        else:
            setup.play()

    def continue_label(self, entry: Entry) -> str:
        return continue_text(entry.score)

    def result_text(self, outcome: Outcome, score: int | None) -> str:
        if outcome.reason == "cleared":
            return _("Solved")
        return _("Not solved") if score is None else ""

    def variant_name(self, variant: str) -> str:
        with suppress(ValueError):
            day = date.fromisoformat(variant.removeprefix(DAILY))
            return _("Board of {date}").format(date=day_text(day))
        return modes.table_name(variant)

    def bests(self, library: Library) -> dict[str, str]:
        from game.ai.lines.puzzles import shipped
        from game.progress import lines_puzzles

        bests = [
            (modes.table_name(table) or modes.mode_names()["classic"], s.points, (s.used_undo, s.used_hint))
            for table in library.top_tens(self.name)
            if (s := library.best(self.name, table))
        ]
        days = [game for game in library.dailies(self.name) if game.finished and game.score]
        if day := max(days, key=lambda game: game.score, default=None):
            bests.append((_("A day’s board"), day.score, library.shelf.help_used(day.id)))
        shown: dict[str, str] = {}
        for name, points, helped in sorted(bests, key=lambda best: -best[1]):
            # Custom games of one size share a name.
            shown.setdefault(joined(name, help_mark(*helped)), number(points))
        if solved := lines_puzzles.count_solved(self.shell.store.puzzles):
            shown[_("Puzzles")] = f"{solved} / {len(shipped())}"
        return shown

    def commentary(self, shell: SceneStack, reel: Reel) -> Commentary:
        from game.scenes.games.lines.commentary import LinesCommentary

        return LinesCommentary(shell, self, reel)

    def setup(self) -> LinesSetup:
        return LinesSetup(self.shell, self, LinesChoices())

    def scene(self, table: Table) -> BoardScene:
        from game.ai.lines.puzzles import puzzle_of
        from game.scenes.games.lines.daily import DailyScene
        from game.scenes.games.lines.puzzles.scene import PuzzleScene
        from game.scenes.games.lines.scene import LinesScene

        record = table.record()
        options = read_options(self.name, record.options) if record else CLASSIC
        if puzzle := puzzle_of(options):
            return PuzzleScene(self.shell, self, table, puzzle)
        if options.day is not UNSET:
            return DailyScene(self.shell, self, table)
        return LinesScene(self.shell, self, table)

    def saved(self, game_id: str, record: Record, match: AnyMatch) -> None:
        from game.progress import lines_puzzles, top_ten

        top_ten.enter(self.shell.store.library, game_id, self.shell.settings.name, record, match)
        lines_puzzles.enter(self.shell.store.puzzles, record, match)

    def keys(self) -> list[tuple[str, str]]:
        return [
            (_("Arrows"), _("Move the cursor")),
            (_("Enter, Space"), _("Pick a ball, or send it")),
            ("Ctrl+Z", _("Undo")),
            ("Ctrl+Y", _("Redo")),
            ("H", _("Hint")),
        ]

    def lessons(self) -> list[Lesson]:
        from game.scenes.games.lines.lessons import lessons

        return lessons()
