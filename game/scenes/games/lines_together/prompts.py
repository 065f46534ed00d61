"""A first-time player's prompts. Each goes for good once the player has done what it asks."""

from collections.abc import Sequence

from game.rules.lines_together import LINES_TOGETHER
from game.scenes.shell.shell import Shell
from game.ui.i18n import N_, _
from game.ui.keys import shortcut_label

_PROMPTS = {
    "walk": (N_("Walk"), N_("Press the arrows, or click a corridor.")),
    "pick": (N_("Pick"), N_("Click a ball, or stand beside it and press Ctrl+arrow.")),
    "call": (N_("Call"), N_("Reach into a free place in the same way. Keep off the lit path!")),
    "talk": (N_("Talk"), N_("Press Tab and tell the team what you see. A right-click marks a place.")),
}


class Prompts:
    def __init__(self, shell: Shell, steps: Sequence[str]) -> None:
        self._shell, self._steps = shell, steps

    @property
    def current(self) -> tuple[str, str] | None:
        """A caption and a text."""
        for index, step in enumerate(self._steps, start=1):
            if step not in self._learnt:
                title, text = _PROMPTS[step]
                return f"{index} / {len(self._steps)} · {_(title)}", shortcut_label(_(text))
        return None

    def done(self, *steps: str) -> None:
        if new := [step for step in steps if step not in self._learnt]:
            setups, game = self._shell.settings.setups, LINES_TOGETHER.game
            self._shell.change(setups=setups | {game: setups.get(game, {}) | {"learnt": self._learnt + new}})

    def skip(self) -> None:
        self.done(*self._steps)

    @property
    def _learnt(self) -> list[str]:
        learnt = self._shell.settings.setups.get(LINES_TOGETHER.game, {}).get("learnt")
        return learnt if isinstance(learnt, list) else []
