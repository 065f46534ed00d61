"""The column beside the lobby or a room: who is here, and the chat."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect

from game.scenes.dialogs.frame import Dialog
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.form import Form
from game.ui.i18n import _
from game.ui.layout import Stack, around, columns, inset
from game.ui.scroll import scroll_area

if TYPE_CHECKING:
    from game.scenes.network.session import Session

_ROW = 32
_MOST_ROWS = 4


def split_page(area: FRect) -> tuple[FRect, FRect]:
    """The main part of a page, and this column."""
    wide = area.width >= 1200
    page = Stack(around(area.center, min(1400, area.width - (120 if wide else 56)), area.height - 60))
    side = page.right(368 if wide else 320, 32 if wide else 24)
    return page.rest, side


def draw_company(ui: Ui, rect: FRect, session: Session) -> None:
    client, rows = session.client, Stack(rect)
    lobby, room = client.lobby, client.room
    if room:
        caption, count = _("In the room"), len(room.players) + len(client.watchers)
        people = [(player.name, theme.BAD if player.away else theme.ACCENT) for player in room.players]
        people += [(name, theme.FOCUS) for name in client.watchers]
    else:
        caption, count = _("Online"), lobby.people_count
        people = [(person.name, theme.ACCENT if person.room else theme.GOOD) for person in lobby.people]
    card = rows.top(64 + _ROW * max(1, min(_MOST_ROWS, (len(people) + 1) // 2)), 16)
    ui.card(card)
    inside = Stack(inset(card, 24, 13))
    head = Stack(inside.top(30, 6))
    if not room and lobby.people_pages > 1:
        turn = partial(client.browse, lobby.rooms_page)
        widgets.pager(ui, "people page", head.right(130, 8), lobby.people_page, lobby.people_pages, turn)
    widgets.caption(ui, f"{caption} · {count}", head.rest)
    with scroll_area(ui, "people", inside.rest) as stack:
        for first in range(0, len(people), 2):
            places = columns(stack.top(_ROW).inflate(16, 0), 2, 4)
            for (name, colour), place in zip(people[first : first + 2], places, strict=False):
                _draw_person(ui, place, session, name, colour)
    session.chat.draw(ui, rows.rest)


def _draw_person(ui: Ui, rect: FRect, session: Session, name: str, colour: theme.Colour) -> None:
    if name != session.client.name:
        widgets.list_row(ui, f"person {name}", rect, partial(open_person, session, name))
    row, muted = Stack(inset(rect, 8, 0)), name in session.client.chat.muted
    mark = row.left(12, 8).center
    if muted:
        ui.icon("sound-off", mark, theme.QUIET, 16)
    else:
        ui.disc(mark, 10, colour)
    style = theme.STRONG if name == session.client.name else theme.BODY
    ui.text(name, row.rest, style.tinted(theme.QUIET if muted else theme.TEXT))


def open_person(session: Session, name: str) -> None:
    session.shell.open(PersonDialog(session, name))


class PersonDialog(Dialog):
    width = 420

    def __init__(self, session: Session, name: str) -> None:
        super().__init__(session.shell)
        self._session, self._name = session, name

    @property
    def title(self) -> str:
        return self._name

    def draw_body(self, ui: Ui, body: Stack) -> None:
        form, muted = Form(ui, body), self._session.client.chat.muted
        form.button("write", _("Write privately"), self._write, "chat")
        if self._session.hosted:
            form.button("kick", _("Remove from the server"), self._kick, "close")
        toggle = partial(muted.symmetric_difference_update, {self._name})
        form.switch("mute", _("Mute their messages"), self._name in muted, lambda on: toggle())

    def _write(self) -> None:
        self.close()
        self._session.chat.write_to(self._name)

    def _kick(self) -> None:
        self.close()
        if hosted := self._session.hosted:
            hosted.command(f"kick {self._name}")
