"""The column beside the lobby or a room: who is here, and the chat."""

from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.ai.cast import NAMES, rival_named
from game.net.client import Client
from game.scenes.network.visit import Visit
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _
from game.ui.layout import Stack, around, columns, inset
from game.ui.portraits import draw_portrait
from game.ui.scroll import scroll_area

_ROW = 32
_LEAST_CHAT = 340


def split_page(area: FRect) -> tuple[FRect, FRect]:
    """The main part of a page, and this column."""
    wide, margins = area.width >= 1200, 60 if area.height > 600 else 32
    page = Stack(around(area.center, min(1400, area.width - (120 if wide else 56)), area.height - margins))
    side = page.right(368 if wide else 320, 32 if wide else 24)
    return page.rest, side


class _Person(NamedTuple):
    name: str
    icon: str = ""
    """What keeps them busy. A free player has a dot."""
    colour: theme.Colour = theme.GOOD


def _online(client: Client) -> list[_Person]:
    """A version 1 server does not say who is playing, only who is in a room."""
    old = client.server.version < 2
    people = [
        _Person(person.name, "play", theme.ACCENT)
        if person.playing or (old and person.room)
        else _Person(person.name)
        for person in client.lobby.people
    ]
    people = [_Person(one.name, "eye", theme.FOCUS) if one.name in client.watchers else one for one in people]
    return sorted(people, key=lambda person: person.icon == "play")


def draw_company(ui: Ui, rect: FRect, visit: Visit, asks: bool = True) -> None:
    """With `asks`, whatever is typed goes to the chat."""
    client, rows = visit.client, Stack(rect)
    lobby, room = client.lobby, client.room
    in_game = room is not None and room.stage != "waiting"
    if room and in_game:
        caption, count = _("In the room"), len(room.players) + len(client.watchers)
        people = [_Person(one.name, "", theme.BAD if one.away else theme.ACCENT) for one in room.players]
        people += [_Person(name, "eye", theme.FOCUS) for name in client.watchers]
    else:
        caption, count, people = _("Online"), lobby.people_count, _online(client)
    needed, most = max(1, (len(people) + 1) // 2), max(2, (rect.height - _LEAST_CHAT - 80) // _ROW)
    # Half a row shows that the list goes on.
    card = rows.top(64 + _ROW * (needed if needed <= most else most + 0.4), 16)
    ui.card(card)
    inside = Stack(inset(card, 24, 13))
    head = Stack(inside.top(30, 6))
    if not in_game and lobby.people_pages > 1:
        turn = partial(client.browse, lobby.rooms_page)
        widgets.pager(ui, "people page", head.right(130, 8), lobby.people_page, lobby.people_pages, turn)
    widgets.caption(ui, f"{caption} · {count}", head.rest)
    with scroll_area(ui, "people", inside.rest) as stack:
        for first in range(0, len(people), 2):
            places = columns(stack.top(_ROW).inflate(16, 0), 2, 4)
            for person, place in zip(people[first : first + 2], places, strict=False):
                _draw_person(ui, place, visit, person)
    visit.chat.draw(ui, rows.rest, asks)


def _draw_person(ui: Ui, rect: FRect, visit: Visit, person: _Person) -> None:
    name = person.name
    if rival := rival_named(name):
        row = Stack(inset(rect, 3, 0))
        draw_portrait(ui, rival, row.left(22, 3).center, 20)
        ui.text(_(NAMES[rival]), row.rest)
        return
    if name != visit.client.name:
        widgets.list_row(ui, f"person {name}", rect, partial(visit.chat.open_person, name))
    row, muted = Stack(inset(rect, 8, 0)), name in visit.client.chat.muted
    mark = row.left(12, 8).center
    if muted:
        ui.icon("sound-off", mark, theme.QUIET, 16)
    elif person.icon:
        ui.icon(person.icon, mark, person.colour, 16)
    else:
        ui.disc(mark, 10, person.colour)
    style = theme.STRONG if name == visit.client.name else theme.BODY
    ui.text(name, row.rest, style.tinted(theme.QUIET if muted or person.icon == "play" else theme.TEXT))
