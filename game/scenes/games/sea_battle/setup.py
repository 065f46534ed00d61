"""Choosing the opponent and the rules of a battle."""

from functools import partial
from types import MappingProxyType
from typing import Literal

from msgspec import field
from msgspec.structs import replace
from pygame import FRect

from game.core.errors import Refusal
from game.core.record import Player
from game.rules.sea_battle import (
    CLASSIC,
    LENGTHS,
    RUSSIAN,
    SEA_BATTLE,
    SIZES,
    Fleet,
    SeaBattleOptions,
    parse_fleet,
    random_fleet,
)
from game.scenes.games.sea_battle.field import draw_field, untouched_field
from game.scenes.games.sea_battle.ships import draw_model
from game.scenes.games.sea_battle.wording import SHIP_NAMES
from game.scenes.play.opponent import Level, RivalChoices, RivalSetup
from game.scenes.players.seats import two_players
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.form import Form
from game.ui.i18n import N_, _, pgettext
from game.ui.layout import Stack

_LEVELS = {
    "cabin-boy": Level(N_("Cabin boy"), N_("Fires at random. A child can win.")),
    "cadet": Level(N_("Cadet"), N_("Finishes off a ship that it has hit.")),
    "captain": Level(N_("Captain"), N_("Works out where ships still fit.")),
    "admiral": Level(N_("Admiral"), N_("Hides well and learns your habits.")),
}
_COUNTS = range(11)

RuleSet = Literal["russian", "classic", "custom"]


class BattleChoices(RivalChoices, frozen=True, kw_only=True):
    rules: RuleSet = "russian"
    salvo: bool = False
    salvo_rules: RuleSet = "classic"
    """Kept apart, since ten shots a turn are not what most players expect of Salvo."""
    custom: SeaBattleOptions = RUSSIAN
    last_fleets: dict[str, str] = field(default_factory=dict)
    """The fleet last played under each set of rules."""


class BattleSetup(RivalSetup[BattleChoices]):
    levels = MappingProxyType(_LEVELS)

    @property
    def alternates(self) -> bool:
        return True

    def options(self) -> SeaBattleOptions:
        return replace(self._without_salvo, salvo=self.choices.salvo)

    @property
    def _rules(self) -> RuleSet:
        return self.choices.salvo_rules if self.choices.salvo else self.choices.rules

    @property
    def _without_salvo(self) -> SeaBattleOptions:
        return {"russian": RUSSIAN, "classic": CLASSIC}.get(self._rules, self.choices.custom)

    def last_fleet(self, options: SeaBattleOptions) -> Fleet:
        """Empty if none was played under such rules."""
        try:
            return parse_fleet(options, self.choices.last_fleets.get(SEA_BATTLE.variant(options), ""))
        except Refusal:
            return ()

    def keep_fleet(self, options: SeaBattleOptions, text: str) -> None:
        self.set(last_fleets=self.choices.last_fleets | {SEA_BATTLE.variant(options): text})

    def players(self) -> tuple[Player, ...]:
        if self.choices.opponent == "person":
            return two_players(self.shell)
        return Player(), Player(level=self.level)

    def draw_preview(self, ui: Ui, rect: FRect) -> None:
        options = self.options()
        draw_field(ui, rect, options, untouched_field(ui.remember(f"sample {options}", self._sample)))

    def _sample(self) -> Fleet:
        return () if self.problem else random_fleet(self.options(), 2)

    def draw_players(self, form: Form) -> None:
        self.draw_opponent(form)
        if self.choices.opponent == "computer" and not self.networked:
            fast = self.shell.settings.fast_computer
            form.switch("fast", _("Fast shots"), fast, lambda on: self.shell.change(fast_computer=on))

    def draw_options(self, form: Form) -> None:
        names: dict[RuleSet, str] = {
            "russian": pgettext("rules", "Russian"),
            "classic": _("Classic"),
            "custom": _("Custom"),
        }
        form.choice("rules", _("Rules"), names, self._rules, self._choose_rules)
        options = self.options()
        touching = _("Ships may touch.") if options.touching else _("Ships never touch.")
        turns = _("A hit earns another shot.") if options.extra_shot else _("One shot a turn.")
        if options.salvo:
            turns = _("A shot for each ship afloat.")
        form.note(f"{touching} {turns}")
        form.switch("salvo", _("Salvo"), options.salvo, self.setter("salvo"))

    def _choose_rules(self, rules: RuleSet) -> None:
        self._set_rules(rules)
        self.showing_more = rules == "custom"

    def _set_rules(self, rules: RuleSet, **others: object) -> None:
        self.set(**{"salvo_rules" if self.choices.salvo else "rules": rules}, **others)

    @property
    def more_summary(self) -> str:
        size = self.options().size
        return f"{size}×{size}"

    def draw_more(self, form: Form) -> None:
        options, ui = self.options(), form.ui
        size = options.size
        form.slider("size", _("Field"), f"{size}×{size}", size, SIZES, partial(self._change, "size"))
        for length in reversed(LENGTHS):
            row, count = Stack(form.stack.top(38, 7)), options.ships.count(length)
            choose = partial(self._set_count, length)
            widgets.stepper(ui, f"ships {length}", row.right(124, 10), count, _COUNTS, choose)
            ui.text(f"{_(SHIP_NAMES[length])} · {length}", row.top(15), theme.NOTE.sized(13))
            draw_model(ui, row.left(22 * length).center, length, 22, opacity=1 if count else 0.4)
        form.stack.top(6)
        form.switch("touching", _("Ships may touch"), options.touching, partial(self._change, "touching"))
        if not options.salvo:
            form.switch(
                "extra", _("Extra shot for a hit"), options.extra_shot, partial(self._change, "extra_shot")
            )

    def _change(self, field: str, value: object) -> None:
        self._set_rules("custom", custom=replace(self._without_salvo, **{field: value}))

    def _set_count(self, length: int, count: int) -> None:
        others = [other for other in self.options().ships if other != length]
        self._change("ships", tuple(sorted(others + [length] * count, reverse=True)))
