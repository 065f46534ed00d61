"""Choosing between the computer, at a level, a second player and a friend on the network."""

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

    def choose(chosen: str) -> None:
        setup.networked = chosen == "network"
        if not setup.networked:
            setup.set(opponent=chosen)

    opponents = {"computer": _("Computer"), "person": _("Two players"), "network": _("Network")}
    form.choice("opponent", _("Opponent"), opponents, "network" if setup.networked else opponent, choose)
    if opponent == "computer" and not setup.networked:
        ids = list(levels)
        index = ids.index(level_or_first(levels, level))
        name, about = levels[ids[index]]
        shown = f"{index + 1} · {_(name)}"
        form.slider(
            "level", _("Level"), shown, index, range(len(ids)), lambda place: setup.set(level=ids[place])
        )
        form.note(_(about))
