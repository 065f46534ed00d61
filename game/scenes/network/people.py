"""The column beside the lobby or a room: who is here, and the chat."""

from functools import partial

from pygame import FRect

from game.ai.cast import rival_named
from game.scenes.network.visit import Visit
from game.scenes.wording import shown_name
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _
from game.ui.layout import Stack, around, columns, inset
from game.ui.scroll import scroll_area

_ROW = 32
_MOST_ROWS = 4


def split_page(area: FRect) -> tuple[FRect, FRect]:
    """The main part of a page, and this column."""
    wide, margins = area.width >= 1200, 60 if area.height > 600 else 32
    page = Stack(around(area.center, min(1400, area.width - (120 if wide else 56)), area.height - margins))
    side = page.right(368 if wide else 320, 32 if wide else 24)
    return page.rest, side


def draw_company(ui: Ui, rect: FRect, visit: Visit, asks: bool = True) -> None:
    """With `asks`, whatever is typed goes to the chat."""
    client, rows = visit.client, Stack(rect)
    lobby, room = client.lobby, client.room
    if room:
        caption, count = _("In the room"), len(room.players) + len(client.watchers)
        people = [(player.name, theme.BAD if player.away else theme.ACCENT) for player in room.players]
        people += [(name, theme.FOCUS) for name in client.watchers]
    else:
        caption, count = _("Online"), lobby.people_count
        people = [(person.name, theme.ACCENT if person.room else theme.GOOD) for person in lobby.people]
    most = _MOST_ROWS if rect.height > 480 else 2
    card = rows.top(64 + _ROW * max(1, min(most, (len(people) + 1) // 2)), 16)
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
                _draw_person(ui, place, visit, name, colour)
    visit.chat.draw(ui, rows.rest, asks)


def _draw_person(ui: Ui, rect: FRect, visit: Visit, name: str, colour: theme.Colour) -> None:
    if name != visit.client.name and not rival_named(name):
        widgets.list_row(ui, f"person {name}", rect, partial(visit.chat.open_person, name))
    row, muted = Stack(inset(rect, 8, 0)), name in visit.client.chat.muted
    mark = row.left(12, 8).center
    if muted:
        ui.icon("sound-off", mark, theme.QUIET, 16)
    else:
        ui.disc(mark, 10, colour)
    style = theme.STRONG if name == visit.client.name else theme.BODY
    ui.text(shown_name(name), row.rest, style.tinted(theme.QUIET if muted else theme.TEXT))
