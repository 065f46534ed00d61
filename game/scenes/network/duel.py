"""A game for two in a room: the game's own screen, under a strip with the clocks, the news and the chat."""

import math
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, NamedTuple

from pygame import FRect

from game.core.record import Record
from game.scenes.network import challenges, host_panel, wording
from game.scenes.network.next_game import NextGameDialog, can_arrange
from game.scenes.network.people import draw_company
from game.scenes.network.tournament.wording import next_step
from game.scenes.network.visit import Visit
from game.scenes.play import panels
from game.scenes.play.clocks import draw_clock
from game.scenes.play.game_scene import GameScene
from game.scenes.shell.dialogs import Question
from game.scenes.shell.stack import Scene
from game.scenes.wording import time_text
from game.table.table import Offer, Request
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import N_, _
from game.ui.keys import Key
from game.ui.layout import Stack, inset

_STRIP_HEIGHT = 58
_CHAT_WIDTH, _COVERING_WIDTH = 316, 384
_ROOMY = 1500
"""From this width on, the chat takes nothing from the game."""
_PLACING_WARNING_SECONDS = 30
_ANSWER_KEYS = {"ctrl+enter": Request.ACCEPT, "ctrl+d": Request.DECLINE}
_OFFERS_MADE = {
    Request.DRAW: N_("You have offered a draw."),
    Request.UNDO: N_("You have asked to take your move back."),
    Request.REMATCH: N_("You have offered a rematch."),
}
_OFFERS_RECEIVED = {
    Request.DRAW: N_("{name} offers a draw."),
    Request.UNDO: N_("{name} asks to take a move back."),
    Request.REMATCH: N_("{name} offers a rematch."),
}


class _News(NamedTuple):
    text: str
    colour: theme.Colour = theme.QUIET
    buttons: tuple[tuple[str, str, Callable[[], None]], ...] = ()
    """Each one's key, label and action."""


class DuelScene(Scene):
    least_height = 0

    def __init__(self, visit: Visit, play: GameScene[Any]) -> None:
        super().__init__(visit.shell)
        self.shell = visit.shell
        self.visit, self.play, self.table, self.game = visit, play, play.table, play.game
        assert visit.client.room is not None
        self._number, self._of_tournament = visit.client.room.number, visit.client.room.fixed
        play.leave_room = visit.leave_room
        if self._of_tournament:
            play.way_out = N_("Standings")
        self.chat_open = self.shell.ui.bounds.width >= _ROOMY
        self._timers: list[int] = []
        self._offer = play.snapshot.offer
        if play.snapshot.outcome is None:
            self.shell.ui.audio.play("start")

    @property
    def shown_page(self) -> Hashable:
        return self.play.shown_page

    @property
    def title(self) -> str:
        return f"{wording.room_name(self._number)} · {self.play.title}"

    @property
    def settled(self) -> bool:
        return self.play.settled

    @property
    def _chat_covers(self) -> bool:
        """Rather than squeeze the game too far, the chat covers its right side."""
        return self.chat_open and self.shell.ui.bounds.width - _CHAT_WIDTH < self.play.narrowest

    def update(self, dt: float) -> None:
        was_due = self.play.result_due
        self.play.update(dt)
        if self.play.result_due and not was_due and self._chat_covers:
            self.chat_open = False
        snapshot, audio = self.play.snapshot, self.shell.ui.audio
        timers = [math.ceil(away.seconds) for away in snapshot.away]
        if snapshot.clocks and (placing := snapshot.clocks.placing_seconds) is not None:
            timers.append(math.ceil(placing))
        if snapshot.outcome and self._of_tournament:
            timers.append(math.ceil(self.visit.client.tournament_news.seconds))
        if timers != self._timers:
            self._timers = timers
            self.shell.ui.redraw()
        if snapshot.offer and snapshot.offer != self._offer and Request.ACCEPT in snapshot.allowed:
            audio.play("ping")
            if self.shell.scene is not self:
                text, accept = self._offer_text(snapshot.offer), partial(self.play.request, Request.ACCEPT)
                self.shell.open(
                    Question(self.shell, wording.room_name(self._number), text, _("Accept"), accept)
                )
        self._offer = snapshot.offer
        client = self.visit.client
        if self.shell.scene is self and not client.table and client.room and client.room.full:
            self.visit.wait_in_room()  # The players have parted, and the free seat is taken again.

    def key(self, key: Key) -> bool:
        if key.chord == "c":
            self._open_chat()
        elif (answer := _ANSWER_KEYS.get(key.chord)) in self.play.snapshot.allowed and answer:
            self.play.request(answer)
        else:
            return self.play.key(key)
        return True

    def back(self) -> None:
        if self.shell.ui.regions.typing:
            self.shell.ui.regions.focus = None
        elif self.chat_open and self.shell.ui.bounds.width < _ROOMY:
            self.chat_open = False
        else:
            self.play.back()

    def record(self) -> Record | None:
        return self.play.record()

    def close(self) -> None:
        self.play.close()

    def _open_chat(self) -> None:
        self.chat_open = True
        self.visit.chat.focus()
        if self.visit.chat.unread:
            self.visit.chat.show_unread()

    def _toggle_chat(self) -> None:
        if self.chat_open:
            self.chat_open = False
        else:
            self._open_chat()

    def draw(self, ui: Ui, area: FRect) -> None:
        room = Stack(area)
        strip = room.top(_STRIP_HEIGHT, -8)
        whole = room.rest.copy()
        covered = self._chat_covers
        width = _COVERING_WIDTH if covered else _CHAT_WIDTH
        column = room.right(width + 20, -8) if self.chat_open else None
        first = len(ui.regions.all)
        with ui.clipped(room.rest.inflate(-16, 0).move(-8, 0) if covered else ui.bounds):
            self.play.draw(ui, whole if covered else room.rest)
        for region in ui.regions.all[first:] if covered else ():
            region.extent = region.extent or whole  # Closing the chat brings it into sight.
            region.focusable &= region.rect.centerx < room.rest.right
        if column:
            draw_company(
                ui,
                inset(Stack(column).left(width), 0, 24 if area.height > 600 else 14),
                self.visit,
                asks=False,
            )
        self._draw_strip(ui, strip)

    def _draw_strip(self, ui: Ui, strip: FRect) -> None:
        visit, row = self.visit, Stack(inset(strip, 20, 9))
        ui.rule(strip, theme.WELL)
        ui.rule(Stack(strip).bottom(1))
        way_out = _(self.play.way_out)
        place = row.left(max(112, ui.text_width(way_out, theme.STRONG) + 54), 14)
        widgets.button(ui, "leave", place, way_out, visit.leave_room, "bare", "left")
        chat, server = row.right(112, 10).move(0, -1), row.right(40, 10) if visit.hosted else None
        if self.play.result_due and visit.client.table is self.table and can_arrange(visit.client):
            label = _("Change the game")
            place = row.left(ui.text_width(label, theme.STRONG) + 56, 14).move(0, -1)
            widgets.button(ui, "change", place, label, self._change_game, icon="options")
        elif (clocks := self.play.snapshot.clocks) and (placing := clocks.placing_seconds) is not None:
            draw_clock(ui, row.left(160, 16).inflate(0, 4), placing, not clocks.paused, _("Placing time"))
        elif clocks and not clocks.waits:  # A race shows its own time.
            for seat in panels.seats_in_order(self.play):
                self._draw_clock(ui, row.left(104, 8).inflate(0, 4), seat)
            row.left(8)
        self._draw_news(ui, row, self._news())
        if server:
            action = partial(host_panel.open_panel, visit)
            widgets.button(ui, "server", server, "", action, "bare", "options", tip=_("Your server"))
        widgets.button(ui, "open chat", chat, _("Chat"), self._toggle_chat, icon="chat")
        if unread := visit.chat.unread:
            badge = FRect(chat.right - 15, chat.top - 6, 24, 22)
            ui.box(badge, theme.ACCENT, 11)
            ui.text(str(min(99, unread)), badge, theme.STRONG.sized(13).tinted(theme.ON_ACCENT), "centre")

    def _change_game(self) -> None:
        self.shell.open(NextGameDialog(self.shell, self.visit.client))

    def _draw_clock(self, ui: Ui, rect: FRect, seat: int) -> None:
        clocks = self.play.snapshot.clocks
        assert clocks is not None
        draw_clock(ui, rect, clocks.seconds(seat), clocks.running == seat, self.play.player_name(seat))

    def _draw_news(self, ui: Ui, row: Stack, news: _News) -> None:
        style = (theme.NOTE if news.colour == theme.QUIET else theme.STRONG.sized(15)).tinted(news.colour)
        widths = [max(90, ui.text_width(label, theme.STRONG) + 26) for _key, label, _action in news.buttons]
        width = min(ui.text_width(news.text, style) + 1, row.rest.width - sum(widths) - 10 * len(widths))
        ui.text(news.text, row.left(width, 12).inflate(0, 12), style)
        for index, ((key, label, action), size) in enumerate(zip(news.buttons, widths, strict=True)):
            widgets.button(
                ui, key, row.left(size, 8).move(0, -1), label, action, "plain" if index else "accent"
            )

    def _news(self) -> _News:
        """The one thing that matters most now."""
        client, snapshot, ask = self.visit.client, self.play.snapshot, self.play.request
        if client.status.state != "connected":
            return _News(wording.outage(client.status), theme.BAD)
        if waiting := challenges.received(client):
            replies = (
                ("accept", _("Accept"), partial(challenges.reply, client, waiting[0], True)),
                ("decline", _("Decline"), partial(challenges.reply, client, waiting[0], False)),
            )
            game = wording.setup_text(self.shell.games, waiting[0].setup)
            return _News(f"{challenges.headline(waiting[0])}: {game}", theme.ACCENT, replies)
        if snapshot.outcome and client.tournament_news.has(client.name) and self._of_tournament:
            return _News(next_step(client.tournament_news, client.name), theme.ACCENT)
        if client.table is not self.table:
            back = ("wait", _("Stay in the room"), self.visit.wait_in_room)
            text = (
                _("The other player has left the room.") if client.seated else _("The players have parted.")
            )
            return _News(text, theme.TEXT, (back,))
        if snapshot.away:
            return self._absence()
        if (offer := snapshot.offer) and offer.seat in snapshot.mine:
            return _News(_(_OFFERS_MADE[offer.request]), theme.TEXT)
        if offer:
            answers = (
                ("accept", _("Accept"), partial(ask, Request.ACCEPT)),
                ("decline", _("Decline"), partial(ask, Request.DECLINE)),
            )
            return _News(self._offer_text(offer), theme.ACCENT, answers if snapshot.mine else ())
        placing = snapshot.clocks.placing_seconds if snapshot.clocks and snapshot.my_turn else None
        if placing is not None and placing <= _PLACING_WARNING_SECONDS:
            return _News(
                _("At zero, the battle begins. An unfinished fleet is placed at random."), theme.ACCENT
            )
        for scope, count in client.chat.unread.items():
            if count and (said := client.chat.lines(scope)):
                return _News(
                    f"{self.visit.chat.sender_name(said[-1])}: {wording.said_text(said[-1])}", theme.FOCUS
                )
        if not client.seated:
            return _News(_("You are watching."))
        return _News(
            _("Watching: {names}").format(names=", ".join(client.watchers)) if client.watchers else ""
        )

    def _offer_text(self, offer: Offer) -> str:
        return _(_OFFERS_RECEIVED[offer.request]).format(name=self.play.snapshot.players[offer.seat].name)

    def _absence(self) -> _News:
        snapshot = self.play.snapshot
        away = snapshot.away[0]
        name = snapshot.players[away.seat].name
        if away.seconds and snapshot.outcome is None:
            text = _("{name} lost the connection. The seat is held for {time}.")
            return _News(text.format(name=name, time=time_text(math.ceil(away.seconds))), theme.BAD)
        claim = ("claim", _("Claim the win"), partial(self.play.request, Request.CLAIM))
        buttons = (claim,) if Request.CLAIM in snapshot.allowed else ()
        return _News(_("{name} has not come back.").format(name=name), theme.BAD, buttons)
