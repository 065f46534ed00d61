"""What the player who hosts sees of the server: its address, its log and its commands."""

import time
from functools import partial

from pygame import FRect

from game.scenes.network import far_friends, wording
from game.scenes.network.visit import Visit
from game.scenes.shell.dialogs import Answer, Dialog
from game.server.hosting import HostedServer
from game.server.log import ENGLISH
from game.ui import clipboard, theme, widgets
from game.ui.context import Ui
from game.ui.feed import feed
from game.ui.i18n import _
from game.ui.layout import Stack, around, inset
from game.ui.text_field import TextField

_SHOWN_ENTRIES = 200
_STYLE = theme.BODY.sized(14.5)


def open_panel(visit: Visit) -> None:
    if visit.hosted:
        visit.shell.open(HostPanel(visit, visit.hosted))


def _copy(visit: Visit, address: str) -> None:
    if clipboard.copy(address):
        visit.shell.notices.toast(_("The address is copied."))
    else:
        visit.shell.notices.toast(_("The clipboard cannot be used"), good=False)


def draw_invitation(ui: Ui, rect: FRect, visit: Visit) -> None:
    """The address to give out, and the way to the panel."""
    assert visit.hosted is not None
    ui.box(rect, theme.WELL, 14, theme.OUTLINE)
    row = Stack(inset(rect, 10))
    widgets.button(ui, "server", row.right(120, 8).move(0, -1), _("Server"), partial(open_panel, visit))
    row.left(10)
    if visit.hosted.state != "ready":
        ui.text(_("The server has stopped."), row.rest, theme.BODY.tinted(theme.BAD))
        return
    address = str(visit.hosted.addresses[0])
    ui.text(_("Friends join at"), row.left(ui.text_width(_("Friends join at"), theme.NOTE), 10), theme.NOTE)
    row.right(44)
    drawn = ui.text(address, row.rest, theme.SUBHEADING.tinted(theme.FOCUS))
    place = around((drawn.right + 26, rect.centery), 38)
    widgets.button(ui, "copy", place, "", partial(_copy, visit, address), "bare", "copy", tip=_("Copy"))


class HostPanel(Dialog):
    width = 760

    def __init__(self, visit: Visit, server: HostedServer) -> None:
        super().__init__(visit.shell)
        self.shell = visit.shell
        self._server = server
        self._command = TextField(limit=320, on_enter=self._run)
        self._page = "log"

    @property
    def title(self) -> str:
        return _("Your server")

    def _run(self) -> None:
        self._server.command(self._command.text or "help")
        self._command.set("")

    def _draw_log(self, ui: Ui, rect: FRect) -> None:
        entries = list(self._server.log)[-_SHOWN_ENTRIES:]

        def wrapped(index: int) -> tuple[str, ...]:
            return ui.wrap(wording.log_line(self.shell.games, entries[index]), rect.width - 50, _STYLE)

        def draw(index: int, place: FRect) -> None:
            row, when = Stack(place), time.strftime("%H:%M", time.localtime(entries[index].when))
            ui.text(when, Stack(row.left(50)).top(22), _STYLE.tinted(theme.DISABLED))
            for line in wrapped(index):
                ui.text(line, row.top(22), _STYLE)

        feed(ui, "log", rect, entries, lambda index: 22 * len(wrapped(index)), draw)

    def draw_body(self, ui: Ui, body: Stack) -> None:
        pages = {"log": _("Log and commands"), "far": _("A friend in another town")}
        widgets.segmented(ui, "page", body.top(theme.CONTROL_HEIGHT, 16), pages, self._page, self._turn)
        if self._page == "far":
            far_friends.draw_ways(ui, body, self._server.addresses[0])
        else:
            self._draw_removed(ui, body)
            self._draw_console(ui, body)

    def answers(self) -> list[Answer]:
        return [Answer(_("Stop hosting"), self._stop)] if self.shell.hosting else []

    def _stop(self) -> None:
        self.close()
        if self.shell.hosting:
            self.shell.hosting.stop()

    def _turn(self, page: str) -> None:
        self._page = page

    def _draw_removed(self, ui: Ui, body: Stack) -> None:
        for name in self._server.removed:
            row, allow = Stack(body.top(40, 12)), partial(self._server.command, f"allow {name}")
            widgets.button(ui, f"allow {name}", row.right(242, 12), _("Let back in"), allow)
            ui.icon("lock", row.left(20, 10).center, theme.BAD, 18)
            ui.text(_("{name} was removed, and stays out").format(name=name), row.rest)

    def _draw_console(self, ui: Ui, body: Stack) -> None:
        height = min(330, max(120, ui.bounds.height - 400) - 52 * len(self._server.removed))
        server, well = self._server, body.top(max(110, height), 14)
        ui.box(well, theme.WELL)
        self._draw_log(ui, inset(well, 20, 12))
        row = Stack(body.top(theme.CONTROL_HEIGHT, 10))
        rooms, who = row.right(116, 10), row.right(116, 10)
        self._command.draw(ui, "command", row.rest, _("Command"), default=True)
        widgets.button(ui, "who", who, _("Players"), partial(server.command, "who"))
        widgets.button(ui, "rooms", rooms, _("Rooms"), partial(server.command, "rooms"))
        ui.paragraph(_(ENGLISH["help"]), body, theme.NOTE.sized(14))
