"""Choosing a rival for Lines Duel."""

from types import MappingProxyType

from pygame import FRect

from game.core.record import Player
from game.rules.lines_duel import DuelOptions
from game.scenes.games.lines_duel.lessons import draw_example
from game.scenes.play.opponent import Level, RivalChoices, RivalSetup
from game.ui.context import Ui
from game.ui.form import Form
from game.ui.i18n import N_, _

_LEVELS = {
    "1": Level(N_("Dawdler"), N_("Slow, and misses most of its lines.")),
    "2": Level(N_("Stroller"), N_("Takes its time, and often misses a line.")),
    "3": Level(N_("Walker"), N_("Sees about half of its chances.")),
    "4": Level(N_("Jogger"), N_("Steady, and sees most of its chances.")),
    "5": Level(N_("Runner"), N_("Never misses a line, but does not plan.")),
    "6": Level(N_("Strategist"), N_("Plans ahead, and keeps its board open.")),
    "7": Level(N_("Racer"), N_("Plans ahead, and is quick about it.")),
    "8": Level(N_("Sprinter"), N_("A good move every two seconds.")),
}


class DuelSetup(RivalSetup[RivalChoices]):
    levels = MappingProxyType(_LEVELS)
    opponents = ("computer", "network")

    def options(self) -> DuelOptions:
        return DuelOptions()

    def players(self) -> tuple[Player, ...]:
        return Player(), Player(level=self.level)

    def draw_preview(self, ui: Ui, rect: FRect) -> None:
        draw_example(ui, rect)

    def draw_players(self, form: Form) -> None:
        self.draw_opponent(form)

    def draw_options(self, form: Form) -> None:
        form.note(
            _(
                "Your lines drop stones on the other board. "
                "A full board loses; after five minutes, the score decides."
            )
        )
