"""Which rule a game was played under, where its file does not say so outright."""

import re

from game.rules.in_a_row import Rule

_NAMES: dict[Rule, str] = {
    "renju": r"renju|\brif\b|yamaguchi|soosyrv|taraguchi|tarannikov|sakata|连珠|有禁|р[эе]ндзю|^4$",
    "freestyle": r"free|无禁|^0$",
    "standard": r"standard|exact|^1$",
}


def rule_named(text: str) -> Rule | None:
    return next((rule for rule, names in _NAMES.items() if re.search(names, text.lower())), None)
