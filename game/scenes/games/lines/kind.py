"""Color Lines in the arcade: its card, its set-up and its rules in pictures."""

from __future__ import annotations

from contextlib import suppress
from datetime import date
from typing import TYPE_CHECKING

from msgspec import UNSET, Struct
from pygame import FRect

from game.core.record import Record
from game.core.rules import DAILY
from game.progress import top_ten
from game.rules.catalogue import AnyMatch, read_options
from game.rules.lines import LINES, LinesOptions, LinesView, Preview
from game.scenes.games.base import BaseKind
from game.scenes.games.lines import art, daily
from game.scenes.games.lines.daily_scene import DailyScene
from game.scenes.games.lines.scene import LinesScene
from game.scenes.games.lines.scores import draw_top_ten, preview_names
from game.scenes.play.setup import Setup
from game.scenes.shell.kind import Lesson
from game.scenes.shell.stack import SceneStack
from game.scenes.wording import continue_text
from game.storage.library import Entry, Library
from game.table.table import Table
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.form import Form
from game.ui.i18n import _, number
from game.ui.layout import Stack, around, inset

if TYPE_CHECKING:
    from game.scenes.library.commentary import Commentary
    from game.scenes.library.reel import Reel


class LinesChoices(Struct, frozen=True):
    preview: Preview = "cells"


class LinesSetup(Setup[LinesChoices]):
    def options(self) -> LinesOptions:
        return LinesOptions(self.choices.preview)

    def draw_preview(self, ui: Ui, rect: FRect) -> None:
        self.kind.draw_position(ui, rect, LINES.view(LINES.start(self.options(), 12), 0, over=False))

    def draw_players(self, form: Form) -> None:
        ui, together = form.ui, self.shell.games["lines-together"]
        rect = form.stack.top(56, 16)
        ui.box(rect, theme.WELL, 9)
        widgets.list_row(ui, "together", rect, together.set_up)
        row = Stack(inset(rect, 7))
        together.draw_emblem(ui, row.left(row.rest.height, 12))
        ui.icon("right", row.right(18, 4).center, theme.ACCENT, 20)
        ui.text(together.title, row.top(23), theme.STRONG)
        ui.text(together.summary(self.shell.store.library), row.rest, theme.NOTE.sized(13))

    def draw_options(self, form: Form) -> None:
        preview = self.choices.preview
        form.choice("preview", _("Next balls"), preview_names(), preview, self.setter("preview"))
        notes = {
            "cells": _("Small balls show what comes next, and where."),
            "colours": _("You see the next colours, but not their cells."),
            "none": _("Every new ball is a surprise."),
        }
        form.note(notes[preview])
        form.caption(_("Top ten"))
        library = self.shell.store.library
        scores = form.ui.remember(f"scores {preview}", lambda: library.top_ten(LINES.game, preview))
        draw_top_ten(form.ui, form.stack.top(272), scores)


class ColorLines(BaseKind):
    name = LINES.game

    @property
    def title(self) -> str:
        return _("Color Lines")

    def draw_art(self, ui: Ui, rect: FRect) -> None:
        place = art.draw_diagram(ui, rect, (".2...", "4..1.", "..1..", ".1.35", "1.6.."))
        art.draw_resting_ball(ui, place.centre((4, 0)), place.cell * art.BALL, 1, lift=0.16)

    def draw_position(self, ui: Ui, rect: FRect, view: LinesView) -> None:
        place = art.draw_board(ui, around(rect.center, min(rect.size)), view.options.grid)
        art.draw_view(ui, place, view)

    def summary(self, library: Library) -> str:
        best = library.best_score(self.name)
        return _("Best {points}").format(points=number(best)) if best else _("Line up five of a colour")

    def continue_label(self, entry: Entry) -> str:
        return continue_text(entry.score)

    def variant_name(self, variant: str) -> str:
        with suppress(ValueError):
            return daily.board_name(date.fromisoformat(variant.removeprefix(DAILY)))
        return {"colours": _("Colours only"), "none": _("No preview")}.get(variant, "")

    def bests(self, library: Library) -> dict[str, str]:
        names = {"cells": _("Full preview"), "colours": _("Colours only"), "none": _("No preview")}
        scores = {name: library.best_score(self.name, preview) for preview, name in names.items()}
        days = [game.score for game in library.dailies(self.name) if game.finished]
        scores[_("A day’s board")] = max(days, default=0)
        return {name: number(best) for name, best in scores.items() if best}

    def commentary(self, shell: SceneStack, reel: Reel) -> Commentary:
        from game.scenes.games.lines.commentary import LinesCommentary

        return LinesCommentary(shell, self, reel)

    def setup(self) -> LinesSetup:
        return LinesSetup(self.shell, self, LinesChoices())

    def scene(self, table: Table) -> LinesScene:
        record = table.record()
        day = read_options(self.name, record.options).day if record else UNSET
        return (
            LinesScene(self.shell, self, table) if day is UNSET else DailyScene(self.shell, self, table, day)
        )

    def saved(self, game_id: str, record: Record, match: AnyMatch) -> None:
        top_ten.enter(self.shell.store.library, game_id, self.shell.settings.name, record, match)

    def keys(self) -> list[tuple[str, str]]:
        return [
            (_("Arrows"), _("Move the cursor")),
            (_("Enter, Space"), _("Pick a ball, or send it")),
            ("Ctrl+Z", _("Undo")),
            ("Ctrl+Y", _("Redo")),
            ("H", _("Hint")),
        ]

    def lessons(self) -> list[Lesson]:
        return [
            Lesson(
                _("Move a ball"),
                _("Click a ball, then a free cell. It needs a way there through free cells, side to side."),
                _draw_move,
            ),
            Lesson(
                _("Make a line"),
                _(
                    "Five or more of a colour vanish, across, down or diagonally. "
                    "Five score 10, six 12, seven 18, eight 28, nine 42."
                ),
                _draw_line,
            ),
            Lesson(
                _("Keep room"),
                _("A move that clears nothing brings three new balls. The game ends when the board is full."),
                _draw_crowd,
            ),
        ]


def _draw_move(ui: Ui, rect: FRect) -> None:
    place = art.draw_diagram(ui, rect, ("..2..", "..4..", ".67..", ".....", "..5.1"))
    art.draw_selection(ui, place, (0, 1))
    art.draw_resting_ball(ui, place.centre((0, 1)), place.cell * art.BALL, 3, lift=0.12)
    art.draw_path(ui, place, [(0, 1), (0, 2), (0, 3), (1, 3), (2, 3), (3, 3), (3, 2), (3, 1)])
    art.draw_ball(ui, place.centre((3, 1)), place.cell * art.BALL, 3, 0.45)


def _draw_line(ui: Ui, rect: FRect) -> None:
    place = art.draw_diagram(ui, rect, (".....", ".....", "....4", ".....", "...6."))
    for step in range(5):
        art.draw_selection(ui, place, (step, 4 - step))
        art.draw_resting_ball(ui, place.centre((step, 4 - step)), place.cell * art.BALL, 2)
    points = around(place.centre((0.7, 0.6)), place.cell * 2)
    ui.text("+10", points, theme.HEADING.tinted(theme.ACCENT), "centre")


def _draw_crowd(ui: Ui, rect: FRect) -> None:
    place = art.draw_diagram(ui, rect, ("14.73", "2.651", "7342.", "5.176", "3625."))
    for cell, colour in (((1, 1), 5), ((4, 2), 1), ((1, 3), 3)):
        art.draw_ball(ui, place.centre(cell), place.cell * art.PREVIEW, colour)
