"""Room 0: the rooms of a server, who is online, and the talk."""

from functools import partial

from pygame import FRect

from game.net.client import Refused
from game.net.messages import Quick, RoomInfo
from game.scenes.network import challenges, choosing, host_panel, wording
from game.scenes.network.connecting import ConnectingCard
from game.scenes.network.people import draw_company, split_page
from game.scenes.network.tournament.card import draw_card
from game.scenes.network.tournament.opening import open_tournament
from game.scenes.network.visit import Visit
from game.scenes.shell.buttons import Button, draw_buttons
from game.scenes.shell.dialogs import Confirm
from game.scenes.shell.stack import Scene
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _
from game.ui.layout import Stack, around, inset
from game.ui.regions import Region
from game.ui.scroll import scroll_area
from game.ui.text_field import TextField

_ROOM_HEIGHT = 108


class LobbyScene(Scene):
    least_height = 0

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit.shell)
        self.shell = visit.shell
        self.visit = visit
        self._connecting = ConnectingCard(visit)
        self._number = TextField(limit=6, on_enter=self._enter_typed)

    @property
    def title(self) -> str:
        return _("Play with friends")

    def back(self) -> None:
        self.visit.end()

    def close(self) -> None:
        self.visit.close()

    def _enter_typed(self) -> None:
        text, ui = self._number.text.strip(), self.shell.ui
        if text.isdecimal():
            self._number.set("")
            self.visit.client.enter(int(text))
        elif field := ui.regions.find("number"):
            self.shell.refuse(wording.refusal(Refused("bad_room_number")), field.rect)

    def draw(self, ui: Ui, area: FRect) -> None:
        client = self.visit.client
        if client.status.state not in ("connected", "reconnecting"):
            self._connecting.draw(ui, area)
            return
        main, side = split_page(area)
        rows = Stack(main)
        self._draw_head(ui, rows)
        if self.visit.hosted:
            host_panel.draw_invitation(ui, rows.top(60, 14), self.visit)
        self._draw_actions(ui, rows.top(48, 16))
        challenges.draw_challenges(ui, rows, self.shell, client)
        lobby = client.lobby
        if lobby.rooms_pages > 1:
            turn = partial(client.browse, people_page=lobby.people_page)
            pager = around(rows.bottom(40, 10).center, 170, 40)
            widgets.pager(ui, "rooms page", pager, lobby.rooms_page, lobby.rooms_pages, turn)
        if not (lobby.rooms or client.tournament_news.tournament) and rows.rest.height > 110:
            self._draw_no_rooms(ui, rows.rest)
        with scroll_area(ui, f"rooms {lobby.rooms_page}", rows.rest) as stack:
            draw_card(ui, stack, self.visit)
            for room in lobby.rooms:
                self._draw_room(ui, stack, room)
        draw_company(ui, side, self.visit)

    def _draw_head(self, ui: Ui, rows: Stack) -> None:
        client, head = self.visit.client, Stack(rows.top(46, 22))
        number = Stack(head.right(176, 12))
        widgets.back_button(ui, head, self.back)
        words = Stack(head.rest.inflate(0, 12))
        ui.text(_("Lobby"), words.top(36), theme.DISPLAY.sized(32))
        online = client.status.state == "connected"
        ui.disc(words.left(12, 7).center, 10, theme.GOOD if online else theme.BAD)
        status = _("Connected as {name}").format(name=client.name) if online else _("Not connected")
        ui.text(status, words.rest, theme.NOTE.sized(14))
        if not online:
            ui.text(wording.outage(client.status), rows.top(24, 14), theme.STRONG.tinted(theme.BAD))
        if self._number.text:
            go = number.right(44, 4)
            self._number.draw(ui, "number", number.rest)
            widgets.button(ui, "go", inset(go, 0, 1), "", self._enter_typed, icon="right", tip=_("Join"))
        else:
            self._number.draw(ui, "number", number.rest, _("Room number"))

    def _draw_actions(self, ui: Ui, rect: FRect) -> None:
        visit = self.visit
        actions = [Button("create", _("Create room"), visit.new_room, icon="plus")]
        if visit.client.server.version > 1:
            actions.insert(0, Button("quick", _("Quick game"), self._quick, icon="play"))
        if visit.hosted:
            tournament = partial(open_tournament, visit)
            actions.append(Button("new tournament", _("Tournament"), tournament, icon="trophy"))
        look: widgets.Look = "plain" if challenges.received(visit.client) else "accent"
        actions[0] = actions[0]._replace(look=look, default=True)
        draw_buttons(ui, rect, actions, 12)

    def _quick(self) -> None:
        self.visit.client.ask(Quick(choosing.usual_setup(self.shell)))

    def _draw_no_rooms(self, ui: Ui, rect: FRect) -> None:
        ui.box(rect, None, theme.CARD_RADIUS, theme.CARD_EDGE, 1.4)
        rows = Stack(around(rect.center, min(420, rect.width - 40), 100))
        ui.text(_("No rooms yet"), rows.top(36, 6), theme.HEADING.sized(22), "centre")
        ui.paragraph(_("Create one and choose a game. Your friends will see it here."), rows, align="centre")

    def _draw_room(self, ui: Ui, stack: Stack, room: RoomInfo) -> None:
        if room.needs_newer:
            self._draw_newer_room(ui, stack.top(_ROOM_HEIGHT, 14), room)
            return
        title, news = (
            wording.game_text(self.shell.games, room.setup),
            wording.room_news(self.shell.games, room),
        )
        width = (
            stack.rest.width - 266 - 38 * bool(self.visit.hosted) - 50 * (room.real_time and not room.full)
        )
        news_height = 23 if ui.text_width(news, theme.NOTE) <= width else 38
        height = 56 + ui.paragraph_height(title, width, theme.SUBHEADING) + news_height
        rect = stack.top(max(_ROOM_HEIGHT, height), 14)
        key, enter = f"room {room.number}", partial(self.visit.client.enter, room.number)
        ui.add(Region(f"{key} card", rect, click=enter, focusable=False))
        fill = theme.mix(theme.CARD, theme.CONTROL, 0.5 * ui.glow(f"{key} card"))
        ui.box(rect, fill, theme.CARD_RADIUS, theme.CARD_EDGE, 1.4)
        row = Stack(inset(rect, 14))
        self.shell.games[room.setup.game].draw_emblem(ui, around(row.left(80, 20).center, 80))
        row.right(8)
        stop = around(row.right(34, 4).center, 38) if self.visit.hosted else None
        button = around(row.right(116, 14).center, 116, theme.CONTROL_HEIGHT)
        if room.full or (room.private and not self._invited_to(room)):
            widgets.button(ui, key, button, _("Watch"), partial(enter, watch=True))
        else:
            widgets.button(ui, key, button, _("Join"), enter)
        if room.real_time and not room.full:
            watch = around(row.right(40, 10).center, 40)
            widgets.button(
                ui, f"{key} watch", watch, "", partial(enter, watch=True), "bare", "eye", tip=_("Watch")
            )
        if stop:
            action = partial(self._stop, room.number)
            widgets.button(ui, f"{key} stop", stop, "", action, "bare", "close", tip=_("Close the room"))
        lines = Stack(inset(row.rest, 0, 4))
        caption = Stack(lines.top(20))
        if room.private:
            ui.icon("lock", caption.left(14, 6).center, theme.QUIET, 15)
        widgets.caption(ui, wording.with_clock(wording.room_name(room.number), room.setup), caption.rest)
        ui.paragraph(title, lines, theme.SUBHEADING)
        colour = theme.QUIET if room.full or room.private or room.deserted else theme.GOOD
        ui.text(news, lines.rest, theme.NOTE.tinted(colour))

    def _invited_to(self, room: RoomInfo) -> bool:
        return any(invitation.room == room.number for invitation in self.visit.client.challenges.received)

    def _draw_newer_room(self, ui: Ui, rect: FRect, room: RoomInfo) -> None:
        ui.box(rect, None, theme.CARD_RADIUS, theme.CARD_EDGE, 1.4)
        row = Stack(inset(rect, 14))
        ui.icon("lock", row.left(row.rest.height, 20).center, theme.QUIET, 36)
        lines = Stack(inset(row.rest, 0, 4))
        widgets.caption(ui, wording.room_name(room.number), lines.top(20))
        ui.text(_("Needs a newer Quadrille"), lines.top(29), theme.SUBHEADING.tinted(theme.QUIET))
        ui.text(", ".join(player.name for player in room.players), lines.rest, theme.NOTE)

    def _stop(self, number: int) -> None:
        if hosted := self.visit.hosted:
            title = _("Close room {number}?").format(number=number)
            stop = partial(hosted.command, f"stop {number}")
            self.shell.open(Confirm(self.shell, title, _("Its game will have no result."), _("Close"), stop))
