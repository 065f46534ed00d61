"""Choosing the level, the rule and the board for a game of Gomoku."""

from types import MappingProxyType

from game.rules.in_a_row import VARIANTS, Rule
from game.rules.in_a_row.openings import OPENINGS
from game.scenes.games.in_a_row.kind import RowSetup
from game.scenes.games.in_a_row.names import RULE_NAMES
from game.scenes.play.opponent import Level
from game.scenes.wording import RULE_NOTES
from game.ui.form import Form
from game.ui.i18n import N_, _

_SIZES = range(9, 21)
_LEVELS = {
    "1": Level(N_("First steps"), N_("Overlooks a lot. A child can win.")),
    "2": Level(N_("Beginner"), N_("Often misses an open three.")),
    "3": Level(N_("Pupil"), N_("Blocks threats, but never plans ahead.")),
    "4": Level(N_("Amateur"), N_("Sees a quick win, but plays loosely.")),
    "5": Level(N_("Club player"), N_("Sees short traps, misses long ones.")),
    "6": Level(N_("Expert"), N_("Finds long chains of threats.")),
    "7": Level(N_("Master"), N_("Punishes almost any slip.")),
    "8": Level(N_("Grandmaster"), N_("Full strength. Thinks up to 3 seconds.")),
}


class GomokuSetup(RowSetup):
    levels = MappingProxyType(_LEVELS)

    def draw_options(self, form: Form) -> None:
        rules = {rule: _(RULE_NAMES[rule]) for rule in VARIANTS}
        form.choice("rule", _("Rules"), rules, self.choices.rule, self._choose_rule)
        form.note(_(RULE_NOTES[self.choices.rule]))

    def _choose_rule(self, rule: Rule) -> None:
        fits = VARIANTS[rule].fouls or not OPENINGS[self.choices.opening].renju_only
        self.set(rule=rule, opening=self.choices.opening if fits else "free")

    def _choose_size(self, size: int) -> None:
        self.set(width=size, height=size)

    def draw_more(self, form: Form) -> None:
        from game.scenes.games.in_a_row.opening.choice import draw_opening_choice

        draw_opening_choice(form, self.choices.opening, self.set)
        if OPENINGS[self.choices.opening].any_board:
            size = self.choices.width
            form.slider("size", _("Board"), f"{size}×{size}", size, _SIZES, self._choose_size)
        self.draw_turns(form)
        if self.networked or not self.white_may_start:
            return
        form.caption(_("Presets"))
        form.button("usual", _("Black first, any take-backs"), lambda: self.set(first=0, take_backs=None))
        form.button("white", _("White first, three take-backs"), lambda: self.set(first=1, take_backs=3))
