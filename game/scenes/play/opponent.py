"""Choosing between the computer, at a level, and a second player."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from game.scenes.play.setup import Setup
from game.ui.form import Form
from game.ui.i18n import _

Opponent = Literal["computer", "person"]


class Level(NamedTuple):
    """Both texts are marked with `N_`."""

    name: str
    about: str


def level_or_first(levels: Mapping[str, Level], level: str) -> str:
    """The settings may name a level that this version does not have."""
    return level if level in levels else next(iter(levels))


def draw_opponent(
    form: Form, setup: Setup[Any], opponent: Opponent, levels: Mapping[str, Level], level: str
) -> None:
    """For a set-up whose choices have the fields `opponent` and `level`."""
    opponents = {"computer": _("Computer"), "person": _("Two players")}
    form.choice("opponent", _("Opponent"), opponents, opponent, setup.setter("opponent"))
    if opponent == "computer":
        ids = list(levels)
        index = ids.index(level_or_first(levels, level))
        name, about = levels[ids[index]]
        shown = f"{index + 1} · {_(name)}"
        form.slider(
            "level", _("Level"), shown, index, range(len(ids)), lambda place: setup.set(level=ids[place])
        )
        form.note(_(about))
