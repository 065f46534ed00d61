"""The card that is shown until a server lets the player in, or says why it does not."""

import math

from pygame import FRect

from game.net.text import PASSWORD_LENGTH
from game.scenes.network import wording
from game.scenes.network.visit import Visit
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _
from game.ui.layout import Point, Stack, around, columns, inset
from game.ui.text_field import TextField


def _draw_waiting(ui: Ui, centre: Point) -> None:
    """Three balls that hop in turn."""
    for index, colour in enumerate(theme.BALLS[:3]):
        hop = 0 if ui.reduce_motion else max(0, math.sin(ui.time * 6 - index * 0.9))
        ui.disc((centre[0] + 26 * (index - 1), centre[1] + 6 - 12 * hop), 16, colour)
    ui.dirty |= not ui.reduce_motion


class ConnectingCard:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._password = TextField(limit=PASSWORD_LENGTH, on_enter=self._retry, secret=True)

    def _retry(self) -> None:
        visit = self._visit
        visit.password = self._password.text or visit.password
        visit.client.retry(visit.password)
        self._password.set("")

    def draw(self, ui: Ui, area: FRect) -> None:
        visit, status = self._visit, self._visit.client.status
        failed, asks_password = status.state == "failed", status.cause in ("wrong_password", "too_many_tries")
        card = around(area.center, 560, 410 if asks_password else 350)
        ui.card(card)
        rows = Stack(inset(card, 32))
        emblem = rows.top(44, 10).center
        if failed:
            ui.icon("lock" if asks_password else "warning", emblem, theme.ACCENT, 44)
            heading, text = _("Not connected"), wording.failure(status, bool(visit.password))
        else:
            _draw_waiting(ui, emblem)
            heading = _("Connecting…")
            text = _("Waiting for the server to let you in.") if status.state == "waiting" else ""
        ui.text(heading, rows.top(36, 2), theme.HEADING, "centre")
        ui.text(str(visit.client.address), rows.top(28, 12), theme.SUBHEADING.tinted(theme.FOCUS), "centre")
        ui.paragraph(text, rows, theme.BODY.tinted(theme.QUIET), "centre")
        back, leave, retry = columns(rows.bottom(theme.CONTROL_HEIGHT + 2, 16), 3)
        if not failed:
            widgets.button(ui, "cancel", leave, _("Cancel"), visit.end)
            return
        if asks_password:
            self._password.draw(
                ui, "password", rows.bottom(theme.CONTROL_HEIGHT), _("Password"), default=True
            )
        widgets.button(ui, "back", back, _("Back"), visit.end)
        widgets.button(ui, "exit", leave, _("Exit"), visit.shell.quit)
        widgets.button(ui, "retry", retry, _("Retry"), self._retry, "accent", default=not asks_password)
