"""The debrief's cards: one shot, one side's shooting, and the two sides compared."""

from collections.abc import Callable, Sequence

from pygame import FRect

from game.ai.debrief.verdict import Aim, Grade, Summary, leaders
from game.rules.sea_battle import Fired
from game.scenes.games.sea_battle.wording import cell_name, percent, shot_text
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import LANGUAGES, N_, _, language
from game.ui.layout import Point, Stack, columns
from game.ui.motion import clamp
from game.ui.regions import Region

_GRADES: dict[Grade, tuple[str, theme.Colour]] = {
    "best": (N_("As good as the best"), theme.GOOD),
    "good": (N_("A good shot"), theme.GOOD),
    "fair": (N_("A fair shot"), theme.ACCENT),
    "weak": (N_("A weak shot"), theme.BAD),
    "wasted": (N_("A wasted shot"), theme.BAD),
}
_NOTE = theme.NOTE.sized(14)


def _decimal(value: float, sign: str = "") -> str:
    text = f"{round(value, 1) + 0:{sign}.1f}".replace("-", "−")
    return text.replace(".", LANGUAGES[language()].point)


def draw_shot(ui: Ui, rows: Stack, shot: Fired, aim: Aim | None) -> None:
    ui.text(shot_text(shot.cell, shot.result, shot.sunk), rows.top(36, 2), theme.HEADING.sized(24))
    if aim is None:
        return
    text, colour = _GRADES[aim.grade]
    ui.text(_(text), rows.top(24, 12), theme.STRONG.sized(17).tinted(colour))
    best = _("The best, {cell}").format(cell=cell_name(aim.best_cell))
    for label, chance, ink in ((_("Its chance of a hit"), aim.chance, colour), (best, aim.best, theme.TEXT)):
        row = Stack(rows.top(22, 4))
        ui.text(percent(chance), row.right(50), theme.STRONG, "right")
        ui.text(label, row.rest, theme.NOTE)
        widgets.progress_bar(ui, rows.top(8, 14), chance, ink)
    if aim.surprised:
        text = _("Lucky: most such shots miss.") if aim.hit else _("Unlucky: most such shots hit.")
        ui.paragraph(text, rows, _NOTE)


def _leads(names: Sequence[str], sides: Sequence[Summary]) -> dict[str, str]:
    leads = zip((_("Better aim"), _("More luck")), leaders(*sides), strict=True)
    return {what: _("About even") if seat is None else names[seat] for what, seat in leads}


def draw_leads(ui: Ui, rect: FRect, names: Sequence[str], sides: Sequence[Summary]) -> None:
    """The comparison in two lines, under a shot."""
    rows = Stack(rect)
    ui.rule(rows.top(1, 9))
    for what, who in _leads(names, sides).items():
        row = Stack(rows.top(28))
        ui.text(who, row.right(row.rest.width / 2), theme.STRONG, "right")
        ui.text(what, row.rest, theme.NOTE)
    ui.rule(rows.bottom(1).move(0, -4))


def draw_comparison(ui: Ui, rows: Stack, names: Sequence[str], sides: Sequence[Summary]) -> None:
    abouts = (
        _("Aim is a shot’s chance as a share of the best on offer."),
        _("Luck is the hits beyond what those chances promised."),
    )
    for (what, who), about in zip(_leads(names, sides).items(), abouts, strict=True):
        widgets.caption(ui, what, rows.top(22))
        ui.text(who, rows.top(38), theme.HEADING.tinted(theme.ACCENT))
        ui.paragraph(about, rows, _NOTE, gap=18)


def draw_summary(ui: Ui, rect: FRect, summary: Summary | None) -> None:
    """Dashes stand for what is still being worked out."""
    figures = [("–", theme.DISABLED)] * 3
    if summary:
        figures = [
            (percent(summary.skill), theme.TEXT),
            (f"{summary.hits} / {_decimal(summary.expected)}", theme.TEXT),
            (
                _decimal(summary.luck, "+"),
                theme.TEXT if summary.had_usual_luck else theme.GOOD if summary.luck > 0 else theme.BAD,
            ),
        ]
    names = (_("Aim"), _("Hits / expected"), _("Luck"))
    for name, (value, ink), place in zip(names, figures, columns(rect, (1, 2, 1), 4), strict=True):
        lines = Stack(place)
        ui.text(value, lines.top(32), theme.HEADING.sized(24).tinted(ink), "centre")
        ui.text(name, lines.rest, theme.NOTE.sized(13), "centre")


def draw_chart(
    ui: Ui, key: str, rect: FRect, aims: Sequence[Aim | None], marked: int | None, pick: Callable[[int], None]
) -> None:
    """A bar for each shot, as high as its chance, before a dark one for the best; a dot is a hit."""
    if not aims:
        return
    step = min(14, rect.width / len(aims))

    def drag(point: Point) -> None:
        pick(int(clamp((point[0] - rect.x) // step, 0, len(aims) - 1)))

    def bar(area: FRect, index: int, share: float) -> FRect:
        height = max(2, (area.height - 10) * share)
        return FRect(area.x + index * step, area.bottom - height, max(1, ui.snap(step * 0.75)), height)

    def paint(area: FRect) -> None:
        for index, aim in enumerate(aims):
            ui.rule(bar(area, index, aim.best if aim else 0), theme.OUTLINE)
            if aim:
                own = bar(area, index, aim.chance)
                ui.rule(own, _GRADES[aim.grade][1])
                if aim.hit:
                    ui.disc((own.centerx, area.y + 3), clamp(step * 0.8, 3, 6), theme.TEXT)

    ui.add(Region(key, rect, press=lambda press: drag(press.point), drag=drag, focusable=False))
    if marked is not None:
        ui.box(
            bar(rect, marked, 1).union(bar(rect, marked, 0).move(0, 2 - rect.height)).inflate(6, 8),
            theme.SELECTED,
            3,
            theme.FOCUS,
        )
    ui.still(("shots", *(aim and (aim.chance, aim.best, aim.hit) for aim in aims)), rect, paint, margin=4)
