"""The chat card: three channels, what was said in one of them, and a field."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from game.net.client import Client
from game.net.messages import Presence, Said, Scope
from game.net.text import CHAT_LENGTH
from game.scenes.network.person import PersonDialog
from game.scenes.network.wording import presence_text, said_text
from game.scenes.shell.shell import Shell
from game.scenes.wording import shown_name
from game.server.hosting import HostedServer
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.feed import feed
from game.ui.i18n import _
from game.ui.layout import Stack, inset
from game.ui.regions import Region
from game.ui.text_field import TextField

FIELD = "chat"
_LINE, _GAP = 22, 10
_PRESENCE = theme.NOTE.sized(13.5)
_SENDER = theme.STRONG.sized(14.5)


def _group(line: Said | Presence) -> object:
    return (line.sender, line.scope, line.to) if isinstance(line, Said) else None


class ChatPanel:
    """One for a whole visit, so that a half-written message follows the player from room to room."""

    def __init__(self, stack: Shell, client: Client, hosted: HostedServer | None) -> None:
        self._stack, self._client, self._hosted = stack, client, hosted
        self.scope: Scope = "everyone"
        self.recipient = ""
        self._field = TextField(limit=CHAT_LENGTH, on_enter=self._send)
        self._wants_focus = False

    @property
    def unread(self) -> int:
        return sum(self._client.chat.unread.values())

    def focus(self) -> None:
        """The field takes the keyboard when it is next drawn."""
        self._wants_focus = True

    def write_to(self, name: str) -> None:
        self.scope, self.recipient = "private", name
        self.focus()

    def open_person(self, name: str) -> None:
        self._stack.open(PersonDialog(self._stack, name, self._client, self._hosted, self.write_to))

    def take_request(self) -> str:
        """Whom `write_to` has named, for a screen that shows another card in place of this one."""
        wanted, self._wants_focus = self._wants_focus, False
        return self.recipient if wanted else ""

    def show_unread(self) -> None:
        unread = self._client.chat.unread
        self._choose(self.scope if unread[self.scope] else max(unread, key=unread.__getitem__))

    def sender_name(self, line: Said) -> str:
        if line.sender is None:
            return _("Server")
        if line.to and line.sender == self._client.name:
            return _("{sender} to {name}").format(sender=line.sender, name=line.to)
        return shown_name(line.sender)

    def sender_colour(self, line: Said) -> theme.Colour:
        return (
            theme.ACCENT if line.sender == self._client.name else theme.FOCUS if line.sender else theme.GOOD
        )

    def _choose(self, scope: Scope) -> None:
        self.scope = scope
        if scope != "private":
            return
        client, lines = self._client, self._client.chat.lines(scope)
        if client.room and client.status.state == "connected":
            client.browse()  # Who is online is not told to a room unasked.
        if lines and (client.chat.unread[scope] or not self.recipient):
            self.recipient = (lines[-1].to if lines[-1].sender == client.name else lines[-1].sender) or ""

    def _others(self) -> list[str]:
        client = self._client
        names = [player.name for player in client.room.players] if client.room else []
        names += [*client.watchers, *(person.name for person in client.lobby.people), self.recipient]
        return [name for name in dict.fromkeys(names) if name and name != client.name]

    def _send(self) -> None:
        if self.scope == "private" and not self.recipient:
            self._stack.notices.toast(_("Nobody else is online."), good=False)
            return
        self._client.say(self._field.text, self.scope, self.recipient if self.scope == "private" else "")
        if self._client.status.state == "connected":
            self._field.set("")

    def draw(self, ui: Ui, card: FRect, asks: bool = False) -> None:
        ui.card(card)
        rows, unread = Stack(inset(card, 16)), self._client.chat.unread
        unread[self.scope] = 0
        tabs: dict[Scope, str] = {"everyone": _("Everyone"), "room": _("Room"), "private": _("Private")}
        widgets.segmented(ui, "channel", rows.top(theme.CONTROL_HEIGHT, 14), tabs, self.scope, self._choose)
        for index, scope in enumerate(tabs):
            if unread[scope] and (tab := ui.regions.find(f"channel {index}")):
                ui.disc((tab.rect.right - 7, tab.rect.top + 5), 11, theme.ACCENT)
        field = rows.bottom(theme.CONTROL_HEIGHT, 10)
        chooser = rows.bottom(36, 12) if self.scope == "private" else None
        self.draw_lines(ui, inset(rows.rest, 8, 2), self._client.chat.with_comings(self.scope))
        if chooser and (others := self._others()):
            self.recipient = self.recipient or others[0]
            place, label = others.index(self.recipient), _("To {name}").format(name=self.recipient)
            widgets.pager(ui, "to", chooser, place, len(others), lambda i: self.write_to(others[i]), label)
        room = self._client.room
        hints = {"everyone": _("Write to everyone"), "room": _("Write to the room")}
        if room and room.stage == "playing" and room.capacity == 2 and not self._client.seated:
            hints["room"] = _("Write to the watchers")
        self.take_focus(ui)
        self.draw_field(ui, field, hints.get(self.scope) or _("Write privately"), asks)

    def take_focus(self, ui: Ui) -> None:
        if self._wants_focus:
            self._wants_focus, ui.regions.focus = False, FIELD

    def draw_field(self, ui: Ui, rect: FRect, placeholder: str, asks: bool = False) -> None:
        """With a button to send it, once there is a text."""
        row = Stack(rect)
        send = row.right(44, 6) if self._field.text else None
        self._field.draw(ui, FIELD, row.rest, placeholder, asks=asks)
        if send:
            widgets.button(ui, "send", inset(send, 0, 1), "", self._send, "accent", "right", tip=_("Send"))

    def draw_lines(self, ui: Ui, rect: FRect, lines: Sequence[Said | Presence]) -> None:
        def opens(index: int) -> bool:
            """Whether the line begins a group: one sender's words, or comings and goings."""
            return index == 0 or _group(lines[index]) != _group(lines[index - 1])

        def wrapped(line: Said) -> tuple[str, ...]:
            return ui.wrap(said_text(line), rect.width, theme.BODY)

        def height_of(index: int) -> float:
            line = lines[index]
            count = len(wrapped(line)) + opens(index) if isinstance(line, Said) else 1
            return _LINE * count + _GAP * (opens(index) and index > 0)

        def draw(index: int, place: FRect) -> None:
            line, rows = lines[index], Stack(place)
            rows.top(_GAP * (opens(index) and index > 0))
            if isinstance(line, Presence):
                ui.text(presence_text(line), rows.top(_LINE), _PRESENCE)
                return
            if opens(index) and (row := rows.top(_LINE)).colliderect(ui.visible):
                self._draw_sender(ui, f"sender {index}", row, line)
            for text in wrapped(line):
                if (row := rows.top(_LINE)).colliderect(ui.visible):
                    ui.text(text, row)

        feed(ui, f"said {self.scope}", rect, lines, height_of, draw)

    def _draw_sender(self, ui: Ui, key: str, rect: FRect, line: Said) -> None:
        drawn = ui.text(self.sender_name(line), rect, _SENDER.tinted(self.sender_colour(line)))
        if line.sender and line.sender != self._client.name and not line.phrase:
            action = partial(self.open_person, line.sender)
            ui.add(Region(key, drawn.inflate(8, 6), click=action, focusable=False))
