"""The messages card of a team: the lines of every channel in one list, and Tab to write."""

from collections.abc import Callable, Sequence

from pygame import FRect

from game.ai.cast import rival_named
from game.net.messages import Said
from game.rules.lines_together import Agent
from game.scenes.games.lines_together import art
from game.scenes.network.chat import FIELD, ChatPanel
from game.scenes.network.visit import Visit
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _
from game.ui.keys import Key
from game.ui.layout import Stack, inset

_EVERYONE = "\n"
"""No name can be this."""


class Talk(ChatPanel):
    """Its recipient is empty for the whole room, and `_EVERYONE` for the whole server."""

    def __init__(self, visit: Visit, agents: Callable[[], Sequence[Agent]], sent: Callable[[], None]) -> None:
        super().__init__(visit.shell, visit.client, visit.hosted)
        self._visit = visit
        self._agents, self._sent = agents, sent
        self._regions = visit.shell.ui.regions

    @property
    def writing(self) -> bool:
        return self._wants_focus or self._regions.focus == FIELD

    def key(self, key: Key) -> bool:
        """Tab begins a message, and then goes through those whom it can be for."""
        writing = self.writing
        if key.name != "tab" and not (writing and key.chord in ("up", "down")):
            return False
        if not writing:
            self.focus()
        elif not key.repeated:
            hearers = self._hearers()
            self._address(
                (hearers.index(self.recipient) + (-1 if key.shift or key.name == "up" else 1)) % len(hearers)
            )
        self._visit.shell.ui.audio.play("toggle")
        return True

    def cancel(self) -> bool:
        """Give the keyboard back to the agent. Returns whether the field had it."""
        writing, self._regions.focus = self.writing, None
        return writing

    def sender_name(self, line: Said) -> str:
        if line.to == self._client.name != line.sender:
            return _("{sender} to you").format(sender=line.sender)
        if line.scope == "everyone":
            return _("{sender} to everyone").format(sender=line.sender)
        return super().sender_name(line)

    def sender_colour(self, line: Said) -> theme.Colour:
        seats = (agent.seat for agent in self._agents() if agent.name == line.sender)
        return next((art.TEAM[seat] for seat in seats), theme.QUIET if line.sender else theme.GOOD)

    def draw(self, ui: Ui, card: FRect, asks: bool = False) -> None:
        if name := self._visit.chat.take_request():  # "Write privately", in a person's dialog.
            self.write_to(name)
        self.take_focus(ui)
        self._client.chat.unread.update(dict.fromkeys(self._client.chat.unread, 0))
        ui.card(card)
        rows, hearers = Stack(inset(card, 16, 14 if card.height > 160 else 8)), self._hearers()
        field = rows.bottom(min(theme.CONTROL_HEIGHT, rows.rest.height), 8)
        writing = self.writing
        chooser = rows.bottom(34, 8) if writing and rows.rest.height >= 34 else None
        if rows.rest.height > 130:
            widgets.caption(ui, _("Messages"), inset(rows.top(24, 6), 8, 0))
        if rows.rest.height > 24:
            self.draw_lines(ui, inset(rows.rest, 8, 2), self._client.chat.since_entering())
        groups = {"": _("To the whole team"), _EVERYONE: _("To everyone on the server")}
        label = groups.get(self.recipient) or _("To {name}").format(name=self.recipient)
        if chooser:
            widgets.pager(
                ui, "to", chooser, hearers.index(self.recipient), len(hearers), self._address, label
            )
            for region in ui.regions.all:
                region.focusable &= region.key != "to"  # Tab and the arrows turn it from the field.
        hint = _("Tab: for whom · Enter: send") if chooser else label
        self.draw_field(ui, field, hint if writing else _("Tab to write to everyone or to one agent"))

    def _hearers(self) -> list[str]:
        """The room, and then whoever has written privately from outside it."""
        client = self._client
        names = [player.name for player in client.room.players] if client.room else []
        writers = [name for line in client.chat.lines("private") for name in (line.sender, line.to) if name]
        chosen = [self.recipient] * (self.recipient != _EVERYONE)
        hearers = dict.fromkeys(("", *names, *client.watchers, *writers, *chosen, _EVERYONE))
        return [name for name in hearers if name != client.name and not rival_named(name)]

    def _address(self, index: int) -> None:
        self.recipient = self._hearers()[index]
        self.focus()

    def _send(self) -> None:
        self.scope = "everyone" if self.recipient == _EVERYONE else "private" if self.recipient else "room"
        if self._field.text.strip():
            super()._send()
            self._sent()
        if not self._field.text.strip():
            self.recipient = ""  # So that the next call for help is not whispered by mistake.
            self.cancel()
        self.scope = "room"
