"""Every medal, with how far the player is with it."""

from collections.abc import Mapping

from pygame import FRect

from game.progress.medals import GROUPS, MEDALS, Medal
from game.progress.tracker import Standing
from game.scenes.players.badge import draw_badge
from game.scenes.players.medal_words import WORDS
from game.scenes.shell.kind import GameKind
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import N_, _, date, number
from game.ui.layout import Stack, around, columns, inset
from game.ui.scroll import scroll_area

_GROUPS = {"journey": N_("The Journey"), "daily": N_("Daily challenges"), "arcade": N_("All games")}
"""The others are games."""
_NARROWEST, _HEIGHT, _GAP = 350, 112, 12


def draw_medals(
    ui: Ui, page: Stack, standings: Mapping[str, Standing], games: Mapping[str, GameKind]
) -> None:
    earned = sum(standing.earned is not None for standing in standings.values())
    head = Stack(page.top(32, 10))
    ui.text(f"{earned} / {len(MEDALS)}", head.left(92, 8), theme.HEADING.sized(23).tinted(theme.ACCENT))
    widgets.progress_bar(ui, around(head.left(240, 20).center, 240, 10), earned / len(MEDALS))
    ui.text(_("A medal needs a game without undo or hints."), head.rest, theme.NOTE, "right")
    across = int((page.rest.width + _GAP) // (_NARROWEST + _GAP))
    with scroll_area(ui, "medals", page.rest) as rows:
        for group, medals in GROUPS.items():
            title = _(_GROUPS[group]) if group in _GROUPS else games[group].title
            widgets.caption(ui, title, rows.top(36))
            for start in range(0, len(medals), across):
                places = columns(rows.top(_HEIGHT, _GAP), across, _GAP)
                for medal, place in zip(medals[start:], places, strict=False):
                    if place.colliderect(ui.visible):
                        _draw_medal(ui, place, medal, standings[medal.id])


def _draw_medal(ui: Ui, rect: FRect, medal: Medal, standing: Standing) -> None:
    earned, (name, task) = standing.earned is not None, WORDS[medal.id]
    ui.box(rect, theme.CONTROL if earned else theme.CARD, 16, theme.OUTLINE if earned else theme.CARD_EDGE)
    row = Stack(inset(rect, 10))
    draw_badge(ui, medal.id, row.left(88, 8).center, 92, earned)
    row.right(4)
    foot = Stack(row.bottom(18))
    ui.text(_(name), row.top(24, 2), theme.STRONG.sized(17).tinted(theme.TEXT if earned else theme.QUIET))
    ui.text(_(task), row.rest, theme.NOTE.sized(13.5))
    small = theme.STRONG.sized(12.5).tinted(theme.GOOD if earned else theme.QUIET)
    if standing.earned is not None:
        ui.icon("check", foot.left(14, 5).center, theme.GOOD, 15)
        ui.text(date(standing.earned), foot.rest, small)
    elif medal.goal > 1:
        text = f"{number(standing.reached)} / {number(medal.goal)}"
        ui.text(text, foot.right(ui.text_width(text, small), 10), small)
        widgets.progress_bar(ui, around(foot.rest.center, foot.rest.width, 6), standing.reached / medal.goal)
