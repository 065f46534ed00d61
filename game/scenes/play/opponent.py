"""Choosing between a rival, a second player and a friend on the network."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Annotated, Literal, NamedTuple, TypeVar

from msgspec import Meta, Struct
from pygame import FRect

from game.ai.cast import Mood, rivals_of
from game.progress.rivals import next_level
from game.rules.catalogue import rules_for
from game.scenes.play.clocks import Clock, draw_clock_choice
from game.scenes.play.setup import Setup
from game.scenes.players.seats import draw_seats
from game.scenes.shell.kind import Suggestion
from game.storage.library_schema import FIRST_PLAYER
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.form import Form
from game.ui.i18n import _
from game.ui.layout import Stack, around, columns
from game.ui.motion import clamp
from game.ui.portraits import draw_portrait
from game.ui.regions import Region

Opponent = Literal["computer", "person"]

_ROOMY = 780
"""A window this high has room for a name under each portrait."""


class Level(NamedTuple):
    """Both texts are marked with `N_`."""

    rank: str
    about: str


class RivalChoices(Struct, frozen=True, kw_only=True):
    opponent: Opponent = "computer"
    level: str = ""
    """The first player's own choice. Without one, they meet the next rival to beat."""
    others_levels: dict[str, str] = {}
    """The same for the other players, by their ids."""
    clock: tuple[Annotated[int, Meta(ge=1, le=10_800)], Annotated[int, Meta(ge=0, le=180)]] | None = None


ChoicesT = TypeVar("ChoicesT", bound=RivalChoices)


class RivalSetup(Setup[ChoicesT]):
    """The set-up of a game that the cast plays."""

    levels: Mapping[str, Level]
    opponents: tuple[str, ...] = ("computer", "person", "network")

    @property
    def _unbeatable(self) -> tuple[str, ...]:
        return rules_for(self.kind.name).unbeatable_levels(self.options())

    @property
    def _next_level(self) -> str | None:
        return next_level(self.kind.name, {*self.shell.progress.beaten(self.kind.name), *self._unbeatable})

    @property
    def level(self) -> str:
        """The one that Play starts. The settings may name one that this version does not have."""
        player = self.shell.progress.player.id
        chosen = self.choices.level if player == FIRST_PLAYER else self.choices.others_levels.get(player, "")
        beatable = [level for level in self.levels if level not in self._unbeatable]
        return chosen if chosen in self.levels else self._next_level or beatable[-1]

    @property
    def clock(self) -> Clock | None:
        return None if self.networked else self.choices.clock

    def draw_clock(self, form: Form) -> None:
        if not self.networked:
            draw_clock_choice(form, self.clock, self.setter("clock"))

    def choose_level(self, level: str) -> None:
        """To choose the next rival is to follow the ladder; any other stays until it is changed."""
        player, kept = self.shell.progress.player.id, "" if level == self._next_level else level
        if player == FIRST_PLAYER:
            self.set(level=kept)
        else:
            self.set(others_levels=self.choices.others_levels | {player: kept})

    def suggestion(self) -> Suggestion | None:
        if (level := self._next_level) is None:
            return None
        name, label = self.kind.level_name, _("Play")
        if self.choices.opponent == "person":
            label = _("Two players")
        elif self.level != level:
            label = _("Play: {name}").format(name=name(self.level))

        def accept() -> None:
            if (self.choices.opponent, self.level) != ("computer", level):
                self.set(opponent="computer")
                self.choose_level(level)
            self.kind.invite()

        text = _("Next rival: {name}").format(name=name(level))
        return Suggestion(rivals_of(self.kind.name)[level], text, label, accept)

    def draw_opponent(self, form: Form) -> None:
        def choose(chosen: str) -> None:
            self.networked = chosen == "network"
            if not self.networked:
                self.set(opponent=chosen)

        names = {"computer": _("Computer"), "person": _("Two players"), "network": _("Network")}
        opponents = {opponent: names[opponent] for opponent in self.opponents}
        chosen = "network" if self.networked else self.choices.opponent
        form.choice("opponent", _("Opponent"), opponents, chosen, choose)
        if chosen == "computer":
            self.draw_level(form, self.level, self.choose_level)
        elif chosen == "person":
            draw_seats(form, self.shell, self.kind, rules_for(self.kind.name).variant(self.options()))

    def draw_level(self, form: Form, chosen: str, choose: Callable[[str], None]) -> None:
        rank, about = self.levels[chosen]
        form.caption(_("Level"), f"{self.kind.level_name(chosen)} · {_(rank)}")
        self._draw_rivals(form, chosen, choose)
        form.note(_(about))

    def _draw_rivals(self, form: Form, chosen: str, choose: Callable[[str], None]) -> None:
        ui, levels = form.ui, list(self.levels)
        named = ui.bounds.height >= _ROOMY
        across, height = (4, 66) if named else (len(levels), 41)
        rect = form.stack.top(height * len(levels) / across, 12)

        def step(by: int) -> None:
            ui.audio.play("toggle")
            choose(levels[int(clamp(levels.index(chosen) + by, 0, len(levels) - 1))])

        ui.add(Region("level", rect, keys=widgets.side_steps(step)))
        rows = Stack(rect)
        beaten = self.shell.progress.beaten(self.kind.name)
        shares = across if named else [1.3 if level == chosen else 1 for level in levels]
        cells = [cell for _row in levels[::across] for cell in columns(rows.top(height), shares, 0)]
        for level, cell in zip(levels, cells, strict=True):
            ui.add(Region(f"level {level}", cell, click=partial(choose, level), focusable=False))
            self._draw_rival(ui, cell, level, level == chosen, level in beaten, named)
        ui.focus_ring("level", rect)

    def _draw_rival(self, ui: Ui, cell: FRect, level: str, chosen: bool, beaten: bool, named: bool) -> None:
        key, name, rows = f"level {level}", self.kind.level_name(level), Stack(cell)
        lit = ui.ease(key, chosen)
        ui.box(cell, theme.SELECTED, opacity=max(lit, 0.55 * ui.glow(key)))
        if named:
            style = theme.STRONG.sized(12.5).tinted(theme.TEXT if chosen else theme.QUIET)
            ui.text(name, rows.bottom(16).move(0, -2), style, "centre")
        face = around(rows.rest.center, min(rows.rest.size) - (6 if named or chosen else 2))
        draw_portrait(
            ui,
            rivals_of(self.kind.name)[level],
            face.center,
            face.width,
            Mood.PLEASED if chosen else Mood.CALM,
        )
        ui.ring(face.center, face.width + 4, theme.ACCENT, 2.5, lit)
        if beaten:
            tick = around(face.bottomright, face.width * 0.38).move(-face.width * 0.14, -face.width * 0.14)
            ui.disc(tick.center, tick.width + 3, theme.CARD)
            ui.disc(tick.center, tick.width, theme.GOOD)
            ui.icon("check", tick.center, theme.WELL, tick.width * 0.75)
        if ui.hovered(key) and (beaten or not (named or chosen)):
            ui.tip = (_("{name}: you have won").format(name=name) if beaten else name, cell)


def draw_suggestion(ui: Ui, key: str, art: FRect, suggestion: Suggestion) -> None:
    """The next rival, on the corner of a game's picture. A click takes it on."""
    face = around((art.right - 28, art.bottom - 15), 58)
    ui.add(Region(key, face, click=suggestion.accept))
    eager = ui.hovered(key) or ui.focused(key)
    ui.disc(face.center, face.width + 7, theme.mix(theme.CARD, theme.ACCENT, ui.glow(key)))
    draw_portrait(ui, suggestion.rival, face.center, face.width, Mood.PLEASED if eager else Mood.CALM)
    ui.focus_ring(key, face, face.width / 2)
    if eager:
        ui.tip = (suggestion.text, face)
