"""The table of standings."""

from collections.abc import Sequence

from pygame import FRect

from game.ai.cast import rival_named
from game.net.messages import Mark, Standing, Tournament
from game.scenes.network.tournament import wording
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _
from game.ui.layout import Stack, around, inset
from game.ui.motion import clamp
from game.ui.portraits import draw_portrait
from game.ui.regions import Region
from game.ui.scroll import scroll_area

_LOWEST_ROW, _HIGHEST_ROW = 34, 58
_NAME_WIDTH, _SMALLEST_MARK = 120, 20
_INKS: dict[Mark, theme.Colour] = {"won": theme.GOOD, "walkover": theme.GOOD, "bye": theme.GOOD}


def draw_standings(ui: Ui, rect: FRect, tournament: Tournament, own: str, page: int | None = None) -> None:
    """With `page`, for a projector, a list that is too long turns its pages instead of scrolling."""
    ui.card(rect)
    inside, rows = Stack(inset(rect, 24, 18)), tournament.standings
    head = inside.top(24, 8)
    _draw_head(ui, head, tournament)
    tallest = _LOWEST_ROW + 10 if page is None else _HIGHEST_ROW
    height = clamp(inside.rest.height / max(1, len(rows)), _LOWEST_ROW, tallest)
    if page is not None:
        fitting = max(1, int(inside.rest.height / height + 0.01))
        first = page % -(-max(1, len(rows)) // fitting) * fitting
        rows = rows[first : first + fitting]
    with scroll_area(ui, "standings", inside.rest) as stack:
        for row in rows:
            _draw_row(ui, stack.top(height), row, tournament, row.name == own)


def _draw_head(ui: Ui, rect: FRect, tournament: Tournament) -> None:
    head = Stack(rect)
    if tournament.round:
        label = _("Points · tie-break").upper()
        place = head.right(ui.text_width(label, theme.CAPTION) + 1, 8)
        ui.add(Region("tie-break", place, focusable=False))
        ui.text(label, place, theme.CAPTION, "right")
        if ui.hovered("tie-break"):
            berger = _("the points of the opponents beaten, and half for a draw")
            sums = _("the opponents’ points") if tournament.swiss else berger
            ui.tip = (_("The small number breaks ties: {sums}.").format(sums=sums), place)
    widgets.caption(ui, _("Standings") if tournament.round else _("Players"), head.rest)


def _draw_row(ui: Ui, rect: FRect, standing: Standing, tournament: Tournament, own: bool) -> None:
    if own:
        ui.box(rect.inflate(20, -3), theme.SELECTED, 9)
    style, row = theme.STRONG.sized(round(9 + rect.height / 4.6)), Stack(rect)
    if standing.presence != "here":
        style = style.tinted(theme.QUIET)
    if tournament.round:
        ui.text(str(standing.place), row.left(style.size * 1.4, 10), style.tinted(theme.QUIET), "right")
        ui.text(f"{standing.tie_break:g}", row.right(40, 4), theme.NOTE.sized(13), "right")
        ui.text(wording.points_text(standing.points), row.right(style.size * 2.3, 8), style, "right")
        room = max(0, row.rest.width - _NAME_WIDTH)
        side = clamp(room / tournament.round - 3.01, _SMALLEST_MARK, min(30, rect.height * 0.62))
        shown = min(tournament.round, int(room / (side + 3)))
        _draw_marks(ui, row, standing.marks[len(standing.marks) - shown :], side)
    if standing.presence != "here":
        ui.icon(
            "close" if standing.presence == "withdrawn" else "warning", row.right(18, 4).center, theme.BAD, 16
        )
    if rival := rival_named(standing.name):
        draw_portrait(ui, rival, row.left(rect.height - 8, 6).center, rect.height - 8)
    ui.text(wording.short_name(standing.name), row.rest, style)


def _draw_marks(ui: Ui, row: Stack, marks: Sequence[Mark], side: float) -> None:
    for mark in reversed(marks):
        cell = around(row.right(side, 3).center, side)
        ui.box(cell, theme.WELL, 6)
        style = theme.STRONG.sized(round(side * 0.58)).tinted(_INKS.get(mark, theme.QUIET))
        ui.text(wording.SIGNS.get(mark, ""), cell, style, "centre")
    row.right(4)
