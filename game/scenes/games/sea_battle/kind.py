"""Sea Battle in the arcade: its card, its keys and its rules in pictures."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from pygame import FRect

from game.core.match import Match
from game.core.record import Move
from game.rules.sea_battle import SEA_BATTLE, FieldView, SeaBattleOptions, SeaBattleView
from game.scenes.games.base import BaseKind
from game.scenes.games.sea_battle.field import draw_field, draw_sight, untouched_field
from game.scenes.games.sea_battle.scene import BattleScene
from game.scenes.games.sea_battle.setup import LEVELS, BattleChoices, BattleSetup
from game.scenes.games.sea_battle.wording import REFUSALS, RULE_NAMES
from game.scenes.shell.kind import Lesson
from game.scenes.shell.stack import SceneStack
from game.storage.library import Library
from game.table.table import Table
from game.ui.board import Placement
from game.ui.context import Ui
from game.ui.i18n import _, ngettext
from game.ui.layout import columns

if TYPE_CHECKING:
    from game.scenes.library.commentary import Commentary
    from game.scenes.library.reel import Reel

_SMALLEST_LABELLED = 300
_SMALL = SeaBattleOptions(size=6, ships=(4, 3, 2))
_FLEET = "b2-e2 a5-c5 e4-e5"


@cache
def _example(shots: str, with_fleet: bool) -> FieldView:
    """A small field after these shots, by the real rules."""
    match = Match(SEA_BATTLE, _SMALL, 0)
    for seat in (0, 1):
        match.play(Move(seat, _FLEET))
    idle_shots = iter(["a1", "b1", "c1", "d1", "e1", "f1"])
    for shot in shots.split():
        if match.to_act == (1,):
            match.play(Move(1, next(idle_shots)))
        match.play(Move(0, shot))
    return match.view(1 if with_fleet else 0).fields[1]


def _draw_example(ui: Ui, rect: FRect, shots: str = "", with_fleet: bool = False) -> Placement:
    return draw_field(ui, rect, _SMALL, _example(shots, with_fleet), labels=False)


def _draw_placing(ui: Ui, rect: FRect) -> None:
    placed = _example("", True).fleet
    draw_field(ui, rect, _SMALL, untouched_field(placed[::2]), labels=False, margins=True)


def _draw_firing(ui: Ui, rect: FRect) -> None:
    draw_sight(ui, _draw_example(ui, rect, "b4 f5 d6 b2 c2"), (3, 1))


def _draw_sinking(ui: Ui, rect: FRect) -> None:
    _draw_example(ui, rect, "b4 f5 d6 b2 c2 d2 e2")


class SeaBattle(BaseKind):
    name = SEA_BATTLE.game
    refusals = REFUSALS
    boards_across = 2

    @property
    def title(self) -> str:
        return _("Sea Battle")

    def draw_art(self, ui: Ui, rect: FRect) -> None:
        _draw_example(ui, rect, "a1 c3 f3 d2", with_fleet=True)

    def draw_position(self, ui: Ui, rect: FRect, view: SeaBattleView) -> None:
        """Both fields, the viewer's own first; a small square has room for the enemy's alone."""
        home = view.seat or 0
        is_thumbnail = max(rect.size) < min(_SMALLEST_LABELLED, 1.5 * min(rect.size))
        owners = (1 - home,) if is_thumbnail else (home, 1 - home)
        for owner, place in zip(owners, columns(rect, len(owners), rect.width * 0.03), strict=True):
            labels = min(place.size) >= _SMALLEST_LABELLED
            draw_field(ui, place, view.options, view.fields[owner], labels=labels)

    def describe(self, options: SeaBattleOptions) -> str:
        return f"{self.title} · {_(RULE_NAMES[SEA_BATTLE.variant(options)])}"

    def progress_text(self, progress: int) -> str:
        return ngettext("{n} shot", "{n} shots", progress)

    def summary(self, library: Library) -> str:
        if (best := library.best_win(self.name)) is not None:
            return ngettext("Best: {n} shot", "Best: {n} shots", best)
        if played := library.tally(self.name).played:
            return ngettext("{n} game played", "{n} games played", played)
        return _("Find and sink the fleet")

    def level_name(self, level: str) -> str:
        return _(LEVELS[level].name)

    def variant_name(self, variant: str) -> str:
        return _(RULE_NAMES[variant]) if variant in RULE_NAMES else ""

    def length_text(self, moves: int) -> str:
        return self.progress_text(max(0, moves - SEA_BATTLE.seats))  # Each fleet is a move.

    def bests(self, library: Library) -> dict[str, str]:
        wins = library.shelf.best_wins(self.name)
        return {
            _(name): ngettext("{n} shot", "{n} shots", wins[variant])
            for variant, name in RULE_NAMES.items()
            if variant in wins
        }

    def commentary(self, shell: SceneStack, reel: Reel) -> Commentary:
        from game.scenes.games.sea_battle.debrief import Debrief

        return Debrief(shell, self.shell.workers, self, reel)

    def setup(self) -> BattleSetup:
        return BattleSetup(self.shell, self, BattleChoices())

    def scene(self, table: Table) -> BattleScene:
        return BattleScene(self.shell, self, table)

    def keys(self) -> list[tuple[str, str]]:
        return [
            (_("Arrows"), _("Move the cursor")),
            (_("Enter, Space"), _("Fire; lift or drop a ship")),
            ("R", _("Turn the ship")),
            (_("Right-click"), _("Turn the ship")),
            ("Delete", _("Send the ship to the dock")),
            ("Esc", _("Put the ship back")),
            ("H", _("Hint: the chance of a ship")),
            ("F", _("Fast shots")),
        ]

    def lessons(self) -> list[Lesson]:
        return [
            Lesson(
                _("Hide your fleet"),
                _(
                    "Ships lie across or down. By the Russian rules they never touch, "
                    "even at a corner; by the classic rules they may."
                ),
                _draw_placing,
            ),
            Lesson(
                _("Fire in turn"),
                _(
                    "Pick a cell in the enemy's waters. A dot is a miss and a fire is a hit. "
                    "By the Russian rules a hit earns another shot."
                ),
                _draw_firing,
            ),
            Lesson(
                _("Sink them all"),
                _(
                    "A ship sinks when all its cells are hit. Where ships cannot touch, the cells around it "
                    "are marked as empty. Sink the whole fleet to win."
                ),
                _draw_sinking,
            ),
        ]
