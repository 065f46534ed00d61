"""The debrief's cards: one turn, one side's shooting, and the verdict."""

from collections.abc import Callable, Sequence

from pygame import FRect

from game.ai.debrief.verdict import Aim, Decider, Grade, Highlight, Summary, Turn, Verdict
from game.scenes.games.sea_battle.wording import cell_name, detour_text, percent, turn_text
from game.scenes.wording import joined
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import LANGUAGES, N_, _, language
from game.ui.layout import Point, Stack, around, columns
from game.ui.motion import clamp
from game.ui.regions import Region

_GRADES: dict[Grade, tuple[str, theme.Colour]] = {
    "best": (N_("As good as the best"), theme.GOOD),
    "good": (N_("A good shot"), theme.GOOD),
    "fair": (N_("A fair shot"), theme.ACCENT),
    "weak": (N_("A weak shot"), theme.BAD),
    "wasted": (N_("A wasted shot"), theme.BAD),
}
_SALVO_GRADES: dict[Grade, str] = {
    "best": N_("As good as the best"),
    "good": N_("A good salvo"),
    "fair": N_("A fair salvo"),
    "weak": N_("A weak salvo"),
    "wasted": N_("A wasted salvo"),
}
_DECIDERS: dict[Decider, str] = {
    "aim": N_("Won by aim"),
    "luck": N_("Won by luck"),
    "both": N_("Won by aim and luck"),
    "neither": N_("Not won by aim or luck"),
    "nobody won": N_("A draw"),
}
_HIGHLIGHTS: dict[Highlight, tuple[str, theme.Colour]] = {
    "weakest": (N_("The weakest"), theme.BAD),
    "luckiest": (N_("The luckiest"), theme.GOOD),
    "unluckiest": (N_("The unluckiest"), theme.ACCENT),
    "best aimed": (N_("The best aimed"), theme.GOOD),
    "last": (N_("The last"), theme.FOCUS),
}
_NOTE = theme.NOTE.sized(14)


def _decimal(value: float, sign: str = "") -> str:
    text = f"{round(value, 1) + 0:{sign}.1f}".replace("-", "−")
    return text.replace(".", LANGUAGES[language()].point)


def _figure(aim: Aim, hits: float) -> str:
    """A shot's chance, or the hits that a salvo brings on average."""
    return _decimal(hits) if len(aim.chances) > 1 else percent(hits)


def draw_turn(ui: Ui, rows: Stack, turn: Turn, aim: Aim | None) -> None:
    ui.text(turn_text(turn.shots), rows.top(36, 2), theme.HEADING.sized(24))
    if aim is None:
        return
    (text, colour), count = _GRADES[aim.grade], len(turn.shots)
    if count > 1:
        text, labels = _SALVO_GRADES[aim.grade], (_("Hits to expect"), _("From the framed cells"))
        luck = (
            _("Lucky: more hits than expected.") if aim.luck > 0 else _("Unlucky: fewer hits than expected.")
        )
    else:
        labels = _("Its chance of a hit"), _("The best, {cell}").format(cell=cell_name(aim.heat.best[0]))
        luck = _("Lucky: most such shots miss.") if aim.hits else _("Unlucky: most such shots hit.")
    ui.text(_(text), rows.top(24, 12), theme.STRONG.sized(17).tinted(colour))
    for label, hits, ink in zip(labels, (aim.expected, aim.best), (colour, theme.TEXT), strict=True):
        row = Stack(rows.top(22, 4))
        ui.text(_figure(aim, hits), row.right(50), theme.STRONG, "right")
        ui.text(label, row.rest, theme.NOTE)
        widgets.progress_bar(ui, rows.top(8, 14), hits / count, ink)
    if aim.heat.detour:
        _draw_if_it_fits(ui, rows, detour_text(aim.heat.detour))
    if aim.surprised:
        _draw_if_it_fits(ui, rows, luck)


def _draw_if_it_fits(ui: Ui, rows: Stack, text: str, style: theme.Style = _NOTE) -> None:
    if ui.paragraph_height(text, rows.rest.width, style) <= rows.rest.height:
        ui.paragraph(text, rows, style, gap=6)


def draw_verdict(ui: Ui, rows: Stack, names: Sequence[str], verdict: Verdict) -> None:
    ui.text(_(_DECIDERS[verdict.decider]), rows.top(36, 2), theme.HEADING.sized(24).tinted(theme.ACCENT))
    for what, seat in ((_("Better aim"), verdict.aim), (_("More luck"), verdict.luck)):
        row = Stack(rows.top(26))
        row.left(ui.text(what, row.rest, theme.NOTE).width, 10)
        ui.text(_("About even") if seat is None else names[seat], row.rest, theme.STRONG, "right")
    ui.rule(rows.top(1, 20).move(0, 10))


def draw_key_turn(ui: Ui, rect: FRect, highlight: Highlight, name: str, turn: Turn, aim: Aim) -> None:
    (title, colour), row = _HIGHLIGHTS[highlight], Stack(rect)
    ui.icon("right", row.right(12, 6).center, theme.QUIET, 18)
    lines = Stack(around(row.rest.center, row.rest.width, 44))
    ui.text(joined(_(title), name), lines.top(23), theme.STRONG.tinted(colour))
    figure = _("{hits} expected") if len(turn.shots) > 1 else _("{hits} chance")
    ui.text(joined(turn_text(turn.shots), figure.format(hits=_figure(aim, aim.expected))), lines.rest, _NOTE)


def draw_terms(ui: Ui, rows: Stack) -> None:
    aim = _("Aim is a shot’s chance as a share of the best on offer.")
    luck = _("Luck is the hits beyond what those chances promised.")
    rows.top(8)
    _draw_if_it_fits(ui, rows, f"{aim} {luck}", theme.NOTE.sized(13))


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
    style = theme.NOTE.sized(13)
    widths = [
        max(ui.least_width(name, style), ui.text_width(value, theme.HEADING.sized(24)))
        for name, (value, _ink) in zip(names, figures, strict=True)
    ]
    for name, (value, ink), place in zip(names, figures, columns(rect, widths, 4), strict=True):
        lines = Stack(place)
        ui.text(value, lines.top(30), theme.HEADING.sized(24).tinted(ink), "centre")
        ui.text(name, lines.top(28), style, "centre")


def draw_chart(
    ui: Ui, key: str, rect: FRect, aims: Sequence[Aim | None], marked: int | None, pick: Callable[[int], None]
) -> None:
    """A bar for each shot, as high as its chance, before a dark one for the best; a dot is a hit."""
    if not aims:
        return
    step = min(30, rect.width / len(aims))

    def drag(point: Point) -> None:
        pick(int(clamp((point[0] - rect.x) // step, 0, len(aims) - 1)))

    def bar(area: FRect, index: int, share: float) -> FRect:
        height = max(2, (area.height - 10) * share)
        return FRect(area.x + index * step, area.bottom - height, max(1, ui.snap(step * 0.75)), height)

    def paint(area: FRect) -> None:
        for index, aim in enumerate(aims):
            ui.rule(bar(area, index, aim.best / len(aim.chances) if aim else 0), theme.OUTLINE)
            if aim:
                own = bar(area, index, aim.expected / len(aim.chances))
                ui.rule(own, _GRADES[aim.grade][1])
                for hit in range(aim.hits):
                    ui.disc((own.centerx, area.y + 3 + 7 * hit), clamp(step * 0.8, 3, 6), theme.TEXT)

    ui.add(Region(key, rect, press=lambda press: drag(press.point), drag=drag, focusable=False))
    if marked is not None:
        ui.box(
            bar(rect, marked, 1).union(bar(rect, marked, 0).move(0, 2 - rect.height)).inflate(6, 8),
            theme.SELECTED,
            3,
            theme.FOCUS,
        )
    ui.still(("shots", *(aim and (aim.chances, aim.best, aim.hits) for aim in aims)), rect, paint, margin=4)
