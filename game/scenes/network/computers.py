"""The cast in a waiting room: the portraits in a free seat, and the one that has taken it."""

from functools import partial

from pygame import FRect

from game.ai.cast import NAMES, Mood, Rival, rivals_of
from game.net.client import Client
from game.net.messages import RoomInfo
from game.scenes.play.rival_row import draw_rival_row
from game.scenes.wording import joined
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _
from game.ui.layout import Stack, around, inset
from game.ui.portraits import draw_portrait


def draw_free_seat(ui: Ui, rect: FRect, client: Client, room: RoomInfo) -> None:
    rivals = list(rivals_of(room.setup.game).values())
    if not (rivals and client.seated and client.seats_computers):
        ui.text(_("Free seat"), inset(rect, 12), theme.BODY.tinted(theme.DISABLED), "centre")
        return
    rows = Stack(inset(rect, 8, 7))
    ui.text(_("Wait, or pick a computer"), rows.top(20, 4), theme.NOTE.sized(14), "centre")
    draw_rival_row(ui, rows.rest, rivals, client.invite)


def draw_seated(ui: Ui, row: Stack, client: Client, rival: Rival) -> None:
    draw_portrait(ui, rival, row.left(48, 10).center, 52, Mood.PLEASED)
    if client.seated:
        place, dismiss = around(row.right(28, 4).center, 36), partial(client.dismiss, rival)
        widgets.button(ui, "dismiss", place, "", dismiss, "bare", "close", tip=_("Send away"))
    ui.text(_(NAMES[rival]), row.top(26), theme.SUBHEADING)
    ui.text(joined(_("Computer"), _("Ready")), row.rest, theme.NOTE.sized(14).tinted(theme.GOOD))
