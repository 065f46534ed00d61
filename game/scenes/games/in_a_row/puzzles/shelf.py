"""The puzzles by set and grade, with the player's own last, and the card that picks one."""

import math
from collections.abc import Callable
from functools import partial
from itertools import chain

from pygame import FRect

from game.ai.coach.puzzles import GRADES, Puzzle, next_unsolved, shipped
from game.storage.puzzle_book import PuzzleBook
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _
from game.ui.layout import Stack, around, columns, inset
from game.ui.regions import Region
from game.ui.scroll import scroll_area

DEFENCE, RENJU, OWN = range(len(GRADES), len(GRADES) + 3)
"""The groups after the grades of attack."""

_ACROSS, _GAP = 8, 6
_GRADE_NAMES = ("2", "3", "4–5", "6–8", "9+")


def group_name(group: int) -> str:
    names = {DEFENCE: _("Defence"), RENJU: _("Renju"), OWN: _("From your game")}
    return names.get(group) or _("Grade {number}").format(number=group + 1)


class Shelf:
    def __init__(self, book: PuzzleBook) -> None:
        self._book = book
        self.groups = [[puzzle for puzzle in shipped() if puzzle.grade == grade] for grade in range(DEFENCE)]
        self.groups += [shipped("defence"), shipped("renju"), book.own_puzzles()]
        self.tab = 0

    def reload_own(self) -> None:
        self.groups[OWN] = self._book.own_puzzles()

    def place_of(self, puzzle: Puzzle) -> tuple[int, int]:
        """Its group, and its index there."""
        return next((tab, group.index(puzzle)) for tab, group in enumerate(self.groups) if puzzle in group)

    def next_unsolved(self, after: Puzzle | None = None) -> Puzzle:
        return next_unsolved(list(chain(*self.groups)), self._book.progress.solved, after)

    def draw(self, ui: Ui, rect: FRect, current: Puzzle, choose: Callable[[Puzzle], None], note: str) -> None:
        """`note` is said under the player's own puzzles."""
        ui.card(rect)
        rows = Stack(inset(rect, 24 if rect.width >= 380 else 14, 16))
        group, solved = self.groups[self.tab], self._book.progress.solved
        done = f"{sum(puzzle.id in solved for puzzle in group)} / {len(group)}" if group else ""
        turn, attack = partial(setattr, self, "tab"), self.tab if self.tab < DEFENCE else 0
        sets = {attack: _("Attack"), DEFENCE: _("Defence"), RENJU: _("Renju"), OWN: _("Yours")}
        widgets.segmented(ui, "set", rows.top(40, 8), sets, self.tab, turn)
        headings = {
            DEFENCE: _("Stop the threat"),
            RENJU: _("Forbidden points"),
            OWN: _("Wins that you missed"),
        }
        widgets.caption(ui, headings.get(self.tab, _("Moves to win")), rows.top(24, 6), done)
        if self.tab < DEFENCE:
            widgets.segmented(ui, "grade", rows.top(36, 10), dict(enumerate(_GRADE_NAMES)), self.tab, turn)
        if self.tab == OWN and (note or not group):
            text = note or _("When you miss a forced win in a game, it joins this list.")
            height = ui.paragraph_height(text, rows.rest.width)
            room = rows.bottom(height, 8) if group else around(rows.rest.center, rows.rest.width, height)
            ui.paragraph(text, Stack(room), align="centre")
        down = max(5, math.ceil(len(group) / _ACROSS))
        height = min(52, (rows.rest.height - 4 - _GAP * (down - 1)) / down)
        with scroll_area(ui, f"tiles {self.tab}", rows.rest) as lines:
            for first in range(0, len(group), _ACROSS):
                lines.top(_GAP if first else 0)
                places = columns(lines.top(max(28, height)), _ACROSS, _GAP)
                for index, place in zip(range(first, len(group)), places, strict=False):
                    self._draw_tile(ui, place, index, group[index] == current, partial(choose, group[index]))

    def _draw_tile(self, ui: Ui, rect: FRect, index: int, current: bool, choose: Callable[[], None]) -> None:
        key, how = f"puzzle {index + 1}", self._book.progress.solved.get(self.groups[self.tab][index].id)
        ui.add(Region(key, rect, click=choose))
        if not rect.colliderect(ui.visible):
            return
        fill = theme.mix(theme.CONTROL, theme.GOOD, {"alone": 1, "helped": 0.3, None: 0}[how])
        ui.box(rect, theme.mix(fill, theme.WHITE, 0.16 * ui.glow(key)), 9)
        if current:
            ui.box(rect.inflate(6, 6), None, 12, theme.ACCENT, 2)
        ink = theme.WELL if how == "alone" else theme.TEXT if how or current else theme.QUIET
        ui.text(str(index + 1), rect, theme.STRONG.sized(15).tinted(ink), "centre")
        ui.focus_ring(key, rect, 9)
