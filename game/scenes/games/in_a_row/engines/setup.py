"""A game in which anyone may take either side: the player, an outside engine, or a level of our own."""

from functools import partial

from game.ai.engine_list import engine_name
from game.core.colour import Colour
from game.core.record import Player
from game.rules.in_a_row.openings import OPENINGS
from game.scenes.games.in_a_row.engines.listing import EnginesDialog
from game.scenes.games.in_a_row.gomoku_setup import GomokuSetup
from game.scenes.play.faces import portraits_of
from game.scenes.play.setup import SetupScene
from game.scenes.players.seats import two_players
from game.scenes.wording import stand_in_text
from game.table.seats import own_seat
from game.ui import theme, widgets
from game.ui.form import Form
from game.ui.i18n import _
from game.ui.layout import Stack
from game.ui.portraits import draw_portrait

_PERSON = ""


class EngineSetup(GomokuSetup):
    @property
    def _candidates(self) -> list[str]:
        return [
            _PERSON,
            *(engine.level for engine in self.shell.settings.engines),
            *reversed(list(self.levels)),
        ]

    @property
    def sides(self) -> list[str]:
        """By seat. One who is not on offer gives way to the player, or to the first engine."""
        chosen, known = self.shell.settings.engine_sides, self._candidates
        return [
            level if level is not None and level in known else known[seat]
            for seat, level in enumerate(chosen)
        ]

    def players(self) -> tuple[Player, ...]:
        if not any(self.sides):
            return two_players(self.shell)
        return tuple(Player(level=level or None) for level in self.sides)

    def open_list(self) -> None:
        self.shell.open(EnginesDialog(self.shell))

    def draw_players(self, form: Form) -> None:
        swaps = OPENINGS[self.choices.opening].swaps
        faces = portraits_of(
            self.shell.store.players, self.kind.name, self.players(), own_seat(self.players())
        )
        for seat, level in enumerate(self.sides):
            form.caption(
                (_("Starts"), _("Answers"))[seat] if swaps else self.kind.look.side_name(Colour(seat))
            )
            row, known = Stack(form.stack.top(theme.CONTROL_HEIGHT, 16)), self._candidates
            draw_portrait(form.ui, faces[seat], row.left(row.rest.height, 10).center, row.rest.height)
            choose = partial(self._choose_side, seat)
            widgets.pager(
                form.ui, f"seat {seat}", row.rest, known.index(level), len(known), choose, self._name(level)
            )
        if swaps and (
            text := stand_in_text(self.shell.settings.engines, self.players(), self.choices.opening)
        ):
            form.note(text)
        form.button("engines", _("Your engines"), self.open_list, "options")
        form.stack.top(6)

    def _name(self, level: str) -> str:
        if level in self.levels:
            return f"{self.kind.level_name(level)} · {_(self.levels[level].rank)}"
        return engine_name(level) or _("You")

    def _choose_side(self, seat: int, place: int) -> None:
        sides = list(self.shell.settings.engine_sides)
        sides[seat] = self._candidates[place]
        self.shell.change(engine_sides=tuple(sides))


class EngineSetupScene(SetupScene):
    @property
    def heading(self) -> str:
        return _("Engines")
