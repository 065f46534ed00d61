"""What the rules and the lengths of a line are called."""

from game.ui.i18n import N_

RULE_NAMES = {"freestyle": N_("Freestyle"), "standard": N_("Standard"), "renju": N_("Renju")}
LENGTH_NAMES = {
    3: N_("Three in a row"),
    4: N_("Four in a row"),
    5: N_("Five in a row"),
    6: N_("Six in a row"),
}
