"""Sea Battle in the arcade: its card, its modes, its records and its keys."""

from __future__ import annotations

from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from pygame import FRect

from game.core.record import Record
from game.rules.fleet_puzzle import FLEET_PUZZLE
from game.rules.sea_battle import SEA_BATTLE, SeaBattleOptions, SeaBattleView
from game.scenes.games.base import BaseKind
from game.scenes.games.sea_battle.field import draw_field
from game.scenes.games.sea_battle.lessons import draw_example, lessons
from game.scenes.games.sea_battle.setup import BattleChoices, BattleSetup
from game.scenes.games.sea_battle.wording import REFUSALS, RULE_NAMES
from game.scenes.shell.kind import Lesson, Mode
from game.scenes.shell.stack import SceneStack
from game.scenes.wording import help_mark, joined
from game.storage.library import Library
from game.table.table import Table
from game.ui.context import Ui
from game.ui.i18n import _, ngettext
from game.ui.layout import columns

if TYPE_CHECKING:
    from game.scenes.games.sea_battle.scene import BattleScene
    from game.scenes.library.commentary import Commentary
    from game.scenes.library.reel import Reel

_SMALLEST_LABELLED = 300


class SeaBattle(BaseKind):
    name = SEA_BATTLE.game
    track = "harbour-waltz"
    art_focus = 0.15
    scores_wins = True
    refusals = REFUSALS
    boards_across = 2
    can_review = True

    @property
    def title(self) -> str:
        return _("Sea Battle")

    def draw_art(self, ui: Ui, rect: FRect) -> None:
        draw_example(ui, rect, "a1, c3, f3, d2", with_fleet=True)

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
        if wins := library.shelf.bests(self.name, wins=True):
            shots, *helped = min(wins.values())
            return joined(ngettext("Best: {n} shot", "Best: {n} shots", shots), help_mark(*helped))
        if played := library.tally(self.name).played:
            return ngettext("{n} game played", "{n} games played", played)
        return _("Find and sink the fleet")

    def variant_name(self, variant: str) -> str:
        return _(RULE_NAMES[variant]) if variant in RULE_NAMES else ""

    def length_text(self, moves: int, variant: str = "") -> str:
        turns = max(0, moves - SEA_BATTLE.seats)  # Each fleet is a move.
        return ngettext("{n} salvo", "{n} salvos", turns) if "salvo" in variant else self.progress_text(turns)

    @property
    def score_title(self) -> str:
        return _("Shots in each win")

    def bests(self, library: Library) -> dict[str, str]:
        wins = library.shelf.bests(self.name, wins=True)
        return {
            joined(_(name), help_mark(*wins[variant][1:])): self.progress_text(wins[variant].score)
            for variant, name in RULE_NAMES.items()
            if variant in wins
        }

    def modes(self) -> list[Mode]:
        return [
            Mode("battle", _("Battle"), partial(self._open, opponent="computer", salvo=False)),
            Mode("salvo", _("Salvo"), partial(self._open, opponent="computer", salvo=True)),
            Mode("puzzles", _("Puzzles"), self._open_puzzles),
            Mode("two", _("Two players"), partial(self._open, opponent="person")),
        ]

    def _open(self, **choices: object) -> None:
        """Takes up the last game under these rules, if it is unfinished and has such an opponent."""
        setup = self.setup()
        setup.set(**choices)
        entry = self.shell.store.library.unfinished(self.name, SEA_BATTLE.variant(setup.options()))
        against_computer = setup.choices.opponent == "computer"
        if entry and any(player.level for player in entry.players) == against_computer:
            self.shell.resume(entry.id)
        else:
            setup.play()

    def _open_puzzles(self) -> None:
        if entry := self.shell.store.library.unfinished(FLEET_PUZZLE.game):
            self.shell.resume(entry.id)
        else:
            self.shell.games[FLEET_PUZZLE.game].play()

    def past_games(self) -> list[Record]:
        from game.ai.contract import REMEMBERED_GAMES
        from game.progress.past_battles import past_battles

        return list(islice(past_battles(self.shell.store.library.shelf), REMEMBERED_GAMES))

    @property
    def review_title(self) -> str:
        return _("Debrief")

    def review(self, record: Record) -> None:
        """The debrief is the replay, at its end."""
        from game.scenes.library.replay import ReplayScene

        if isinstance(scene := self.shell.scene, ReplayScene):
            scene.transport.go(scene.transport.last)
        else:
            self.replay(record, autoplay=False)

    def commentary(self, shell: SceneStack, reel: Reel) -> Commentary:
        from game.scenes.games.sea_battle.debrief import Debrief

        return Debrief(shell, self.shell.workers, self, reel)

    def setup(self) -> BattleSetup:
        return BattleSetup(self.shell, self, BattleChoices())

    def scene(self, table: Table) -> BattleScene:
        from game.scenes.games.sea_battle.scene import BattleScene

        return BattleScene(self.shell, self, table)

    def keys(self) -> list[tuple[str, str]]:
        return [
            (_("Arrows"), _("Move the cursor")),
            (_("Enter, Space"), _("Fire or mark; lift or drop a ship")),
            ("R", _("Turn the ship")),
            (_("Right-click"), _("Turn the ship")),
            ("Delete", _("Send the ship to the dock")),
            ("Esc", _("Put the ship back")),
            ("H", _("Hint: the chance of a ship")),
            ("F", _("Fast shots")),
        ]

    def lessons(self) -> list[Lesson]:
        return lessons()
