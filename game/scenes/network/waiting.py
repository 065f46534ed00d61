"""A room before its game: the seats, and Start."""

from functools import partial

from pygame import FRect

from game.ai.cast import rival_named
from game.net.messages import Member, RoomInfo
from game.scenes.network import computers, host_panel, wording
from game.scenes.network.people import draw_company, split_page
from game.scenes.network.visit import Visit
from game.scenes.shell.stack import Scene
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _
from game.ui.layout import Stack, around, columns, inset


class WaitingScene(Scene):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit.shell)
        self.shell = visit.shell
        self.visit = visit
        assert visit.client.room is not None
        self._room = visit.client.room
        self.game = self._room.setup.game

    @property
    def room(self) -> RoomInfo:
        return self.visit.client.room or self._room

    @property
    def title(self) -> str:
        return wording.room_name(self.room.number)

    def back(self) -> None:
        self.visit.leave_room()

    def draw(self, ui: Ui, area: FRect) -> None:
        main, side = split_page(area)
        room, rows = self.room, Stack(main)
        head = Stack(rows.top(46, 22))
        widgets.back_button(ui, head, self.back, _("Lobby"))
        if self.visit.client.status.state != "connected":
            text = wording.outage(self.visit.client.status)
            ui.text(text, head.right(350), theme.STRONG.sized(15).tinted(theme.BAD), "right")
        ui.text(self.title, head.rest, theme.DISPLAY.sized(32))
        if self.visit.hosted:
            host_panel.draw_invitation(ui, rows.top(60, 14), self.visit)
        ui.card(rows.rest)
        inside = Stack(inset(rows.rest, theme.PADDING))
        action, note = around(inside.bottom(54, 10).center, 320, 54), inside.bottom(24, 16)
        seats = columns(inside.bottom(84, 20), 2, 16)
        ui.text(
            wording.with_clock(wording.game_text(self.shell.games, room.setup), room.setup),
            inside.bottom(34, 16),
            theme.HEADING.sized(22),
            "centre",
        )
        self.shell.games[room.setup.game].draw_emblem(
            ui, around(inside.rest.center, min(260, inside.rest.height))
        )
        for member, place in zip((*room.players, None, None), seats, strict=False):
            self._draw_seat(ui, place, member)
        ui.text(self._draw_action(ui, action), note, theme.NOTE, "centre")
        draw_company(ui, side, self.visit)

    def _draw_seat(self, ui: Ui, rect: FRect, member: Member | None) -> None:
        if member is None:
            ui.box(rect, None, outline=theme.OUTLINE, width=1.4)
            computers.draw_free_seat(ui, rect, self.visit.client, self.room)
            return
        ui.box(rect, theme.WELL, outline=theme.GOOD if member.ready else theme.WELL, width=2)
        row = Stack(inset(rect, 18))
        if rival := rival_named(member.name):
            computers.draw_seated(ui, row, self.visit.client, rival)
            return
        badge = row.left(40, 14).center
        ui.disc(badge, 40, theme.GOOD if member.ready else theme.CONTROL)
        ui.icon("check" if member.ready else "person", badge, theme.WELL if member.ready else theme.QUIET)
        ui.text(member.name, row.top(26), theme.SUBHEADING)
        status = _("Connection lost") if member.away else _("Ready") if member.ready else _("Not ready yet")
        colour = theme.BAD if member.away else theme.GOOD if member.ready else theme.QUIET
        ui.text(status, row.rest, theme.NOTE.sized(14).tinted(colour))

    def _draw_action(self, ui: Ui, rect: FRect) -> str:
        """Returns what the room is waiting for."""
        client, room = self.visit.client, self.room
        if not client.seated:
            if not room.full:
                widgets.button(
                    ui, "sit", rect, _("Take the seat"), partial(client.enter, room.number), "accent"
                )
            return _("You are watching. The game begins when both players press Start.")
        if not any(member.ready for member in room.players if member.name == client.name):
            widgets.button(ui, "start", rect, _("Start"), client.start, "accent", default=True)
            return _("The game begins when both players press Start.")
        widgets.button(ui, "start", rect, _("Not yet"), partial(client.start, False))
        return _("Waiting for the other player…")
