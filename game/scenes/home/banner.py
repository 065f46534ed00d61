"""The Journey's banner: a strip of the open page, and the way on."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from pygame import FRect

from game.ai.cast import Mood
from game.scenes.challenges.emblem import draw_emblem
from game.scenes.journey.link import Bookmark, bookmark, open_journey, play_next
from game.scenes.shell.shell import Shell
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _, language
from game.ui.layout import Point, Stack, inset
from game.ui.motion import between, ease_in_out
from game.ui.portraits import draw_portrait
from game.ui.regions import Region
from game.ui.stars import draw_stars
from game.ui.theme import Role

_PAPER, _RULING, _PEN = Role("paper.sheet"), Role("paper.ruling"), Role("paper.cross")
_INK, _PENCIL = theme.mix(_PEN, theme.BLACK, 0.8), theme.mix(Role("paper.pencil"), theme.BLACK, 0.4)
_TITLE = theme.HEADING.sized(31).tinted(_INK)
_SQUARE = 24
_STAGE, _STAGE_ROOM = 56, 78
_HEIGHTS = (0.68, 0.42, 0.6)
"""Of the stages on the path, as shares of the banner's height."""


def draw_banner(ui: Ui, shell: Shell, rect: FRect) -> None:
    mark = ui.remember(f"bookmark {language()} {shell.progress.player.id}", partial(bookmark, shell))
    open_page = partial(open_journey, shell)
    ui.add(Region("journey banner", rect, click=open_page, focusable=False))
    ui.shadow(rect)
    ui.still("banner", rect, partial(_draw_paper, ui), radius=theme.CARD_RADIUS)
    ui.box(rect, None, theme.CARD_RADIUS, theme.CARD_EDGE, 1.4)
    parts = Stack(inset(rect, 26, 0))
    following = _("Next: {stage}").format(stage=mark.next) if mark.next else _("Every stage is done")
    width = max(
        min(296, rect.width * 0.47), ui.text_width(mark.title, _TITLE), ui.text_width(following, theme.NOTE)
    )
    rows = Stack(inset(parts.left(width), 0, rect.height * 0.1))
    caption = _("The Journey · Page {number}").format(number=mark.page).upper()
    ui.text(caption, rows.top(22), theme.CAPTION.tinted(_PEN))
    ui.text(mark.title, rows.top(42), _TITLE)
    buttons = Stack(rows.bottom(48))
    ui.text(following, rows.top(22), theme.NOTE.tinted(_PENCIL))
    label = _("Continue") if mark.begun else _("Start the Journey")
    go = partial(play_next, shell) if mark.next else open_page
    widgets.button(ui, "journey", buttons.left(190), label, go, "accent", default=True)
    ui.add(Region("journey map", inset(parts.rest, 0, 14), click=open_page))
    ui.focus_ring("journey map", inset(parts.rest, -4, 14))
    _draw_path(ui, parts.rest, mark, ui.hovered("journey map") or ui.focused("journey map"))


def _draw_paper(ui: Ui, rect: FRect) -> None:
    ui.rule(rect, _PAPER)
    faint = Role("backdrop.ruling")
    for x in range(_SQUARE, int(rect.width), _SQUARE):
        ui.rule(FRect(rect.x + x, rect.y, 1, rect.height), faint)
    for y in range(_SQUARE, int(rect.height), _SQUARE):
        ui.rule(FRect(rect.x, rect.y + y, rect.width, 1), faint)


def _draw_path(ui: Ui, rect: FRect, mark: Bookmark, lit: bool) -> None:
    """The next stage among its neighbours, on the way to the page's rival."""
    face = min(96, rect.height / 2)
    room = rect.width - face - 6
    count = min(len(_HEIGHTS), int(room // _STAGE_ROOM))
    first = max(0, mark.at - count + 1)
    points = [
        (rect.x + room * (index + 0.45) / count, rect.y + rect.height * height)
        for index, height in enumerate(_HEIGHTS[-count:])
    ]
    rival = (rect.right - face / 2, rect.y + rect.height * 0.36)
    path = tuple((round(x - rect.x), round(y - rect.y)) for x, y in (*points, rival))
    ui.still(path, rect, partial(_draw_dots, ui, path))
    for index, centre in enumerate(points, first):
        game, stars = mark.steps[index]
        is_next = index == mark.at and bool(mark.next)
        ui.disc(centre, _STAGE + 4 * is_next, theme.ACCENT if is_next else _PEN)
        ui.disc(centre, _STAGE - 5, theme.WHITE)
        draw_emblem(ui, game, centre, _STAGE * 0.62)
        if stars:
            draw_stars(ui, (centre[0], centre[1] - _STAGE / 2 - 12), 17, stars, _RULING)
    draw_portrait(ui, mark.rival, rival, face, Mood.PLEASED if lit else Mood.CALM)
    link = FRect(rect.right - face - 10, rect.bottom - 54, face + 20, 28)
    ui.box(link, _RULING, 9, opacity=ui.glow("journey map"))
    ui.text(_("All stages"), link, theme.STRONG.sized(14).tinted(_PEN), "centre")


def _draw_dots(ui: Ui, path: Sequence[Point], rect: FRect) -> None:
    for start, end in pairwise(path):
        count = round(math.dist(start, end) / 9)
        for share in (step / count for step in range(count)):
            x, y = between(start, end, share)[0], between(start, end, ease_in_out(share))[1]
            ui.disc((rect.x + x, rect.y + y), 3.6, _PEN)
