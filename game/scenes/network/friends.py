"""Play with friends: host a server, or pick one to join."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.core.errors import Refusal
from game.net.address import Address, parse_address
from game.net.client import DEFAULT_NAME, Refused, Setup
from game.net.discovery import Found, Nearby
from game.net.text import NAME_LENGTH, PASSWORD_LENGTH
from game.scenes.network import wording
from game.scenes.network.hosting import OwnServer, start_server
from game.scenes.network.session import Session
from game.scenes.shell.shell import Shell
from game.scenes.shell.stack import Scene
from game.scenes.wording import joined
from game.server.hosting import HostedServer
from game.storage.servers import ServerBook
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.form import Form
from game.ui.i18n import _
from game.ui.layout import Stack, around, columns, inset
from game.ui.scroll import scroll_area
from game.ui.text_field import TextField


class _Row(NamedTuple):
    title: str
    note: str
    address: Address


class FriendsScene(Scene):
    def __init__(
        self, shell: Shell, first_room: Setup | None = None, hosting_again: Address | None = None
    ) -> None:
        """`hosting_again` is this machine's own server, which ended with the last run."""
        super().__init__(shell)
        self.shell = shell
        self._first_room = first_room
        self._name = TextField(shell.settings.name, NAME_LENGTH, lambda name: shell.change(name=name.strip()))
        self._address = TextField(on_enter=self._join_typed)
        self._password = TextField(limit=PASSWORD_LENGTH, on_enter=self._host, secret=True)
        self._port = TextField(
            str(hosting_again.port if hosting_again else shell.network.port), 5, None, self._host
        )
        self._nearby = Nearby() if shell.network.discovery else None
        self._found: list[Found] = []
        self._starting: HostedServer | None = None
        self._interrupted = hosting_again is not None
        if hosting_again and not shell.settings.hosted_with_password:
            self._host()

    @property
    def title(self) -> str:
        return _("Play with friends")

    def update(self, dt: float) -> None:
        if self._nearby and self._nearby.servers != self._found:
            self._found = self._nearby.servers
            self.shell.ui.redraw()
        if (server := self._starting) and server.poll() and server.state != "starting":
            self._starting, self._interrupted = None, False
            if server.state == "ready":
                OwnServer(self.shell, server, self._password.text).visit(self._name.text, self._first_room)
            elif server.failure:
                self._complain("host", wording.log_line(self.shell.games, server.failure))

    def close(self) -> None:
        if self._nearby:
            self._nearby.close()
        if self._interrupted and self.shell.running:
            self.shell.change(hosted_at=0)  # Asked once is enough.
        self._stop_starting()

    def _stop_starting(self) -> None:
        if self._starting:
            self._starting.close()
            self._starting = None

    def _host(self) -> None:
        shell, port = self.shell, self._port.text.strip()
        if not (port.isascii() and port.isdecimal() and int(port) < 65536):
            self._complain("port", wording.refusal(Refused("bad_port")))
        elif not self._starting:
            self._starting = start_server(shell, int(port), self._password.text, self._interrupted)

    def _join_typed(self) -> None:
        if not self._address.text.strip():
            self._complain("address", _("Type the address that your friend’s lobby shows."))
            return
        try:
            self._visit(parse_address(self._address.text))
        except Refusal as refusal:
            self._complain("address", wording.refusal(Refused(refusal.code)))

    def _visit(self, address: Address) -> None:
        self._stop_starting()
        if isinstance(own := self.shell.hosting, OwnServer) and own.is_at(address):
            own.visit(self._name.text, self._first_room)
        else:
            Session(self.shell, address, self._name.text, first_room=self._first_room).show()

    def _complain(self, key: str, text: str) -> None:
        region = self.shell.ui.regions.find(key)
        self.shell.refuse(text, region.rect if region else None)

    def draw(self, ui: Ui, area: FRect) -> None:
        page = Stack(around(area.center, min(1040, area.width - 64), min(540, area.height - 56)))
        head = Stack(page.top(48, 24))
        self._name.draw(ui, "name", inset(head.right(240, 14), 0, 2), DEFAULT_NAME)
        ui.text(_("Your name"), head.right(150, 14), theme.NOTE, "right")
        widgets.back_button(ui, head, self.back)
        ui.text(_("Play with friends"), head.rest, theme.DISPLAY.sized(36))
        left, right = columns(page.rest, (1, 1.3), 24)
        for card, draw in ((left, self._draw_host), (right, self._draw_join)):
            ui.card(card)
            draw(ui, Stack(inset(card, theme.PADDING)))

    def _draw_host(self, ui: Ui, rows: Stack) -> None:
        ui.text(_("Host a game"), rows.top(34, 6), theme.HEADING)
        if isinstance(self.shell.hosting, OwnServer):
            self._draw_running(ui, rows, self.shell.hosting)
            return
        if self._interrupted:
            text, style = _("Host again, and the unfinished games go on."), theme.BODY.tinted(theme.ACCENT)
        else:
            text = _("This computer becomes the meeting place. Friends on your network join you here.")
            style = theme.NOTE
        ui.paragraph(text, rows, style, gap=20)
        form = Form(ui, rows)
        form.caption(_("Password"))
        self._password.draw(ui, "password", rows.top(theme.CONTROL_HEIGHT, 18), _("Optional"))
        form.caption(_("Port"))
        self._port.draw(ui, "port", Stack(rows.top(theme.CONTROL_HEIGHT)).left(130))
        button, label = rows.bottom(54, 12), _("Starting…") if self._starting else _("Host")
        widgets.button(
            ui, "host", button, label, self._host, "accent", enabled=not self._starting, default=True
        )

    def _draw_running(self, ui: Ui, rows: Stack, own: OwnServer) -> None:
        ui.paragraph(_("Your server is running. It goes on while you play something else."), rows, gap=20)
        if own.server.addresses:
            Form(ui, rows).caption(_("Friends join at"))
            ui.text(str(own.server.addresses[0]), rows.top(30), theme.SUBHEADING.tinted(theme.FOCUS))
        visit = partial(own.visit, self._name.text, self._first_room)
        widgets.button(
            ui, "own lobby", rows.bottom(54, 14), _("Back to the lobby"), visit, "accent", default=True
        )
        widgets.button(ui, "stop", rows.bottom(theme.CONTROL_HEIGHT), _("Stop hosting"), own.stop)

    def _draw_join(self, ui: Ui, rows: Stack) -> None:
        ui.text(_("Join a friend"), rows.top(34, 14), theme.HEADING)
        row = Stack(rows.top(theme.CONTROL_HEIGHT, 20))
        button = row.right(130, 12).move(0, -1)
        self._address.draw(ui, "address", row.rest, _("Address, such as 192.168.1.20"), asks=True)
        widgets.button(ui, "join", button, _("Join"), self._join_typed)
        with scroll_area(ui, "servers", rows.rest) as stack:
            if self._nearby:
                empty = _("Cannot search this network.") if self._nearby.failed else _("Looking for servers…")
                self._draw_list(ui, stack, "nearby", _("Nearby"), list(map(_found_row, self._found)), empty)
            recent = ui.remember("recent", lambda: list(self._recent()))
            empty = _("The servers that you visit will be listed here.")
            self._draw_list(ui, stack, "recent", _("Recent"), recent, empty)

    def _recent(self) -> Iterator[_Row]:
        for text in ServerBook(self.shell.store.folder).recent():
            with suppress(Refusal):
                yield _Row(text, "", parse_address(text))

    def _draw_list(
        self, ui: Ui, stack: Stack, key: str, caption: str, servers: list[_Row], empty: str
    ) -> None:
        widgets.caption(ui, caption, stack.top(20, 6))
        if not servers:
            ui.paragraph(empty, stack, theme.NOTE.tinted(theme.DISABLED), gap=6)
        for index, server in enumerate(servers):
            rect = stack.top(46, 6)
            ui.box(rect, theme.WELL, 9)
            widgets.list_row(ui, f"{key} {index}", rect, partial(self._visit, server.address))
            row = Stack(inset(rect, 14, 0))
            ui.icon("right", row.right(12, 10).center, theme.ACCENT, 20)
            if server.note:
                ui.text(server.note, row.right(row.rest.width * 0.6, 8), theme.NOTE.sized(14), "right")
            ui.text(server.title, row.rest, theme.STRONG)
        stack.top(14)


def _found_row(found: Found) -> _Row:
    remark = _("another version") if not found.compatible else _("password") if found.has_password else ""
    return _Row(found.title, joined(remark, str(found.address)), found.address)
