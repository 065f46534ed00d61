"""The screen of any game: a table's scene, with the buttons and clocks that all games share."""

from functools import partial

from msgspec.structs import replace
from pygame import FRect

from game.core.rules import ViewT
from game.scenes.play.clocks import draw_clock
from game.scenes.play.computer import draw_activity, warming_text
from game.scenes.play.table_scene import TableScene
from game.table.table import Request, Snapshot
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import N_, _
from game.ui.layout import Stack

_BUTTONS = {
    Request.UNDO: (N_("Undo"), "undo"),
    Request.REDO: (N_("Redo"), "redo"),
    Request.HINT: (N_("Hint"), "bulb"),
    Request.DRAW: (N_("Draw"), ""),
    Request.RESIGN: (N_("Resign"), ""),
}
_CLOCK_WIDTH = 78
_BLINK = 0.15
"""Seconds. A hint that comes sooner leaves its button as it is."""


class GameScene(TableScene[ViewT]):
    def draw_way_out(self, ui: Ui, rect: FRect) -> None:
        """New game; on a server, the way back to its lobby."""
        label = _(self.way_out) if self.leave_room else _("New game")
        widgets.button(ui, "new", rect, label, self.leave_room or self.new_game)

    def draw_requests(self, ui: Ui, rect: FRect, shown: Snapshot[ViewT] | None = None) -> None:
        """A button for each request that the table offers; as of `shown`, if the screen lags behind it."""
        shown = shown or self.snapshot
        requests = [request for request in _BUTTONS if request in shown.offered]
        crowded = len(requests) > 3 or (len(requests) == 3 and rect.width < 380)
        bare = [crowded and request in (Request.UNDO, Request.REDO) for request in requests]
        buttons = _BUTTONS | {Request.RESIGN: (N_("Finish"), "")} if self._alone else _BUTTONS
        words = ["" if only_icon else _(buttons[r][0]) for r, only_icon in zip(requests, bare, strict=True)]
        column, is_column = Stack(rect), rect.height > 2 * theme.CONTROL_HEIGHT
        stacked = [column.top(theme.CONTROL_HEIGHT, 10) for _request in requests]
        places = stacked if is_column else widgets.button_row(ui, rect, words)
        for request, only_icon, place in zip(requests, bare, places, strict=True):
            label, icon = buttons[request]
            label, tip = ("", _(label)) if only_icon else (_(label), "")
            enabled, action = request in shown.allowed, partial(self.request, request)
            if request is Request.HINT and self.stalled:
                widgets.button(ui, "retry", place, _("Try again"), self.stalled.retry, "accent")
            elif request is Request.HINT and self.hinting and ui.ease("hinting", 1, _BLINK, start=0) == 1:
                self._draw_hinting(ui, place)
            else:
                widgets.button(ui, request.value, place, label, action, icon=icon, enabled=enabled, tip=tip)

    def _draw_hinting(self, ui: Ui, rect: FRect) -> None:
        widgets.button(ui, Request.HINT.value, rect, _("Thinking…"), partial(self.request, Request.HINT))
        draw_activity(ui, rect, self.compiled_share)
        if self.compiled_share is not None:
            ui.tip = (warming_text(self.compiled_share), rect)

    def take_action_rows(self, panel: Stack) -> tuple[FRect | None, FRect | None]:
        """Where `draw_actions` draws: the way out, and over it the requests."""
        foot = None if self.leave_room else panel.bottom(theme.CONTROL_HEIGHT + 2, 12)
        return foot, panel.bottom(theme.CONTROL_HEIGHT, 18) if self.snapshot.offered else None

    def draw_actions(self, ui: Ui, panel: Stack) -> None:
        """The buttons at the foot of the side panel."""
        offered, (foot, above) = self.snapshot.offered, self.take_action_rows(panel)
        if foot:
            if Request.DRAW in offered:  # The ways to end a game share a row.
                endings = (Request.DRAW, Request.RESIGN)
                words = [_(_BUTTONS[request][0]) for request in endings]
                draw, resign, foot = widgets.button_row(ui, foot, [*words, _("New game")])
                self.draw_requests(ui, draw.union(resign), replace(self.snapshot, offered=endings))
                offered = tuple(request for request in offered if request not in endings)
            self.draw_way_out(ui, foot)
        if above:
            row = Stack(above)
            self.draw_own_action(ui, row)
            self.draw_requests(ui, row.rest, replace(self.snapshot, offered=offered))

    def draw_own_action(self, ui: Ui, row: Stack) -> None:
        """A game's own button, which it takes from the row of requests."""

    def draw_clock(self, ui: Ui, row: Stack, seat: int, height: float) -> None:
        """Taken from the right of a row, if a game on this machine has clocks. A room has its own."""
        if (clocks := self.on_show.clocks) and not self.leave_room:
            place = row.right(_CLOCK_WIDTH, 8)
            place.inflate_ip(0, height - place.height)
            draw_clock(ui, place, clocks.seconds(seat), clocks.running == seat)
