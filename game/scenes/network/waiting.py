"""A room before its game: the seats, and Start."""

from functools import partial

from pygame import FRect

from game.ai.cast import NAMES, Rival, rival_named, rivals_of
from game.net.messages import Arrange, Member, RoomInfo
from game.scenes.network import challenges, computers, host_panel, wording
from game.scenes.network.next_game import NextGameDialog, can_arrange
from game.scenes.network.people import draw_company, split_page
from game.scenes.network.visit import Visit
from game.scenes.shell.stack import Scene
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _
from game.ui.layout import Stack, around, columns, inset
from game.ui.scroll import scrolling

_BROWSE_SECONDS = 2


class WaitingScene(Scene):
    least_height = 0

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit.shell)
        self.shell = visit.shell
        self.visit = visit
        assert visit.client.room is not None
        self._room = visit.client.room
        self.game = self._room.setup.game
        self._next_browse = 0.0

    @property
    def room(self) -> RoomInfo:
        return self.visit.client.room or self._room

    @property
    def title(self) -> str:
        return wording.room_name(self.room.number)

    def back(self) -> None:
        self.visit.leave_room()

    def update(self, dt: float) -> None:
        client, now = self.visit.client, self.shell.ui.time
        self.game = self.room.setup.game
        # A version 1 server tells a room who is online only when asked.
        if client.server.version < 2 and client.status.state == "connected" and now >= self._next_browse:
            self._next_browse = now + _BROWSE_SECONDS
            client.browse(people_page=client.lobby.people_page)

    def draw(self, ui: Ui, area: FRect) -> None:
        main, side = split_page(area)
        with scrolling(ui, "room", main) as page:
            self._draw_room(ui, Stack(page))
        draw_company(ui, side, self.visit)

    def _draw_room(self, ui: Ui, rows: Stack) -> None:
        room = self.room
        head = Stack(rows.top(46, 22))
        widgets.back_button(ui, head, self.back, _("Lobby"))
        if self.visit.client.status.state != "connected":
            text = wording.outage(self.visit.client.status)
            ui.text(text, head.right(350), theme.STRONG.sized(15).tinted(theme.BAD), "right")
        ui.text(self.title, head.rest, theme.DISPLAY.sized(32))
        if self.visit.hosted:
            host_panel.draw_invitation(ui, rows.top(60, 14), self.visit)
        challenges.draw_challenges(ui, rows, self.shell, self.visit.client)
        ui.need_height(rows.taken + 364)
        ui.card(rows.rest)
        inside = Stack(inset(rows.rest, theme.PADDING))
        if can_arrange(self.visit.client):
            self._draw_arrangements(ui, Stack(inside.top(42, 10)))
        action, note = (
            around(inside.bottom(54, 10).center, min(460, inside.rest.width), 54),
            inside.bottom(24, 16),
        )
        seats = columns(inside.bottom(84, 20), 2, 16)
        ui.text(
            wording.setup_text(self.shell.games, room.setup),
            inside.bottom(34, 16),
            theme.HEADING.sized(22),
            "centre",
        )
        if (size := min(260, inside.rest.height)) >= 48:
            self.shell.games[room.setup.game].draw_emblem(ui, around(inside.rest.center, size))
        for member, place in zip((*room.players, None, None), seats, strict=False):
            self._draw_seat(ui, place, member)
        ui.text(self._draw_action(ui, action), note, theme.NOTE, "centre")

    def _draw_arrangements(self, ui: Ui, row: Stack) -> None:
        client, label, private = self.visit.client, _("Change the game"), _("By invitation")
        place = row.right(ui.text_width(label, theme.STRONG) + 56, 12)
        widgets.button(
            ui,
            "change",
            place,
            label,
            lambda: self.shell.open(NextGameDialog(self.shell, client)),
            icon="options",
        )
        place = row.left(ui.text_width(private, theme.BODY) + 62)
        widgets.switch(
            ui, "private", place, private, self.room.private, lambda on: client.ask(Arrange(private=on))
        )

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

    def _draw_action(self, ui: Ui, row: FRect) -> str:
        """Returns what the room is waiting for."""
        client, room, rect = self.visit.client, self.room, around(row.center, 320, row.height)
        look: widgets.Look = "plain" if challenges.received(client) else "accent"
        if not client.seated:
            if not (room.full or room.private):
                widgets.button(ui, "sit", rect, _("Take the seat"), partial(client.enter, room.number), look)
            return _("You are watching. The game begins when both players press Start.")
        alone = not (room.full or client.challenges.sent)
        hint = _("Click a name in the list to invite somebody.") if alone and room.private else ""
        if not any(member.ready for member in room.players if member.name == client.name):
            widgets.button(ui, "start", rect, _("Start"), client.start, look, default=True)
            return hint or _("The game begins when both players press Start.")
        rival = ui.remember(f"rival {room.setup.game}", self._rival)
        if rival and alone and client.seats_computers and not room.private:
            rect, offer = columns(row, (1, 1.5), 12)
            label = _("Play: {name}").format(name=_(NAMES[rival]))
            widgets.button(ui, "rival", offer, label, partial(client.invite, rival), look)
            hint = "" if self._others_wait() else _("Nobody else is looking for this game just now.")
        widgets.button(ui, "start", rect, _("Not yet"), partial(client.start, False))
        return hint or _("Waiting for the other player…")

    def _others_wait(self) -> bool:
        return any(
            other.number != self.room.number and other.setup.game == self.room.setup.game
            for other in self.visit.client.lobby.rooms
            if not (other.full or other.private or other.deserted)
        )

    def _rival(self) -> Rival | None:
        """The next one to beat, or else the strongest."""
        game = self.room.setup.game
        suggestion = self.shell.games[game].suggestion()
        return suggestion.rival if suggestion else next(reversed(rivals_of(game).values()), None)
