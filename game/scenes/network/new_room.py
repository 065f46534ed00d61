"""Choosing a room's game, with that game's own set-up."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from game.scenes.play.setup import Setup, SetupScene
from game.scenes.shell.kind import GameKind, RoomPurpose
from game.ui import theme
from game.ui.form import Form
from game.ui.i18n import _
from game.ui.layout import around, columns
from game.ui.regions import Region


class NewRoomScene(SetupScene):
    def __init__(
        self,
        setups: Mapping[GameKind, Callable[[], Setup[Any]]],
        first: GameKind,
        purpose: RoomPurpose | None = None,
    ) -> None:
        super().__init__(setups[first]())
        self._setups, self._purpose = setups, purpose
        self.setup.networked = True

    @property
    def title(self) -> str:
        return _("Play with friends")

    @property
    def heading(self) -> str:
        return self._purpose.heading if self._purpose else _("New room")

    @property
    def play_label(self) -> str:
        return self._purpose.label if self._purpose else super().play_label

    def play(self) -> None:
        if self._purpose:
            self._purpose.use(self.setup.kind, self.setup.options())
        else:
            super().play()

    def draw_players(self, form: Form) -> None:
        ui = form.ui
        form.caption(_("Game"), self.setup.kind.title)
        for kind, place in zip(
            self._setups, columns(form.stack.top(76, 20), len(self._setups), 12), strict=True
        ):
            key, tile = f"game {kind.name}", around(place.center, min(place.size) - 8)
            ui.add(Region(key, tile, click=partial(self._choose, kind)))
            kind.draw_emblem(ui, tile)
            if kind is self.setup.kind or ui.hovered(key):
                colour = theme.ACCENT if kind is self.setup.kind else theme.SELECTED
                ui.box(tile.inflate(8, 8), None, 12, colour, 2.5)
            ui.focus_ring(key, tile.inflate(4, 4), 10)
            if kind is not self.setup.kind and (ui.hovered(key) or ui.focused(key)):
                ui.tip = (kind.title, tile)

    def _choose(self, kind: GameKind) -> None:
        self.setup.shell.change(room_game=kind.name)
        self.game, self.setup = kind.name, self._setups[kind]()
        self.setup.networked = True
