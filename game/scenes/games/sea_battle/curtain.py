"""What stands between two players at one screen while each places a fleet."""

from pygame import FRect

from game.rules.sea_battle import SeaBattleOptions
from game.scenes.games.sea_battle.field import draw_field, untouched_field
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _
from game.ui.layout import Stack, around, inset

_SETTLE_SECONDS = 0.6
_OPEN_SEA = SeaBattleOptions(size=6)


class Curtain:
    """It is down for every seat but the one that lifted it, so no way of changing seats can skip it."""

    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self._lifted_for: int | None = None
        self._touched_at = ui.time

    def hides(self, seat: int | None) -> bool:
        return seat != self._lifted_for

    def drop(self) -> None:
        self._lifted_for, self._touched_at = None, self._ui.time
        self._ui.redraw()

    @property
    def _settled(self) -> bool:
        return self._ui.time - self._touched_at >= _SETTLE_SECONDS

    def _lift(self, seat: int) -> None:
        """The last player may still be clicking: only a click after a pause counts."""
        if self._settled:
            self._lifted_for = seat
            self._ui.audio.play("turn")
        self._touched_at = self._ui.time

    def draw(self, ui: Ui, area: FRect, seat: int, name: str, time: float) -> None:
        card = around(area.center, min(560, area.width - 48), min(476, area.height - 24))
        ui.card(card, highlight=1)
        rows = Stack(inset(card, 40, 34))
        picture = card.height - 296
        sea = draw_field(
            ui,
            around(rows.top(picture, 22).center, picture),
            _OPEN_SEA,
            untouched_field(),
            time=time,
            labels=False,
        )
        ui.sprite("sprites/sight", around(sea.area.center, picture * 0.6), colour=theme.WHITE)
        ui.text(_("Pass the screen to"), rows.top(26), theme.NOTE.sized(18), "centre")
        ui.text(name, rows.top(60, 4), theme.DISPLAY.sized(46).tinted(theme.ACCENT), "centre")
        ui.text(_("The other player looks away."), rows.top(26), theme.NOTE, "centre")
        button = around(rows.bottom(54).center, 300, 54)
        label = _("Show my fleet")
        widgets.button(
            ui, "lift", button, label, lambda: self._lift(seat), "accent", enabled=self._settled, default=True
        )
        if not self._settled:
            ui.redraw()
