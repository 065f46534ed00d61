"""One game's results: the figures, the scores over time, and the record against each rival."""

from collections import Counter
from statistics import fmean
from typing import NamedTuple

from pygame import FRect

from game.ai.cast import NAMES, Mood, rivals_of
from game.core.rules import DAILY
from game.progress.statistics import RECENT, Series, Statistics
from game.rules.catalogue import is_duel
from game.scenes.library.plot import draw_plot
from game.scenes.shell.kind import GameKind
from game.scenes.shell.shell import Shell
from game.storage.history import Verdict
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _, language, number
from game.ui.layout import Stack, around, columns, inset
from game.ui.portraits import draw_portrait
from game.ui.scroll import scroll_area

_PANEL = 330
_SHARES: dict[Verdict, theme.Colour] = {"won": theme.GOOD, "drawn": theme.QUIET, "lost": theme.BAD}


class _Sheet(NamedTuple):
    """What the page shows of one game."""

    statistics: Statistics
    scores: list[tuple[str, Series]]
    form: Series
    bests: dict[str, str]


class ResultsPage:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        last = shell.store.library.last_played()
        self._game = last if last and last in shell.games else next(iter(shell.games))
        self._variant = 0

    def _choose_game(self, game: str) -> None:
        self._game, self._variant = game, 0

    def _choose_variant(self, index: int) -> None:
        self._variant = index

    def _read(self, kind: GameKind) -> _Sheet:
        statistics = Statistics(self._shell.progress.history(), kind.name)
        scores = [
            (_("Daily boards") if variant == DAILY else kind.variant_name(variant) or _("Classic"), series)
            for variant, series in statistics.scores(kind.scores_wins).items()
        ]
        return _Sheet(statistics, scores, statistics.form(), kind.bests(self._shell.store.library))

    def draw(self, ui: Ui, page: Stack) -> None:
        games = {name: kind.title for name, kind in self._shell.games.items()}
        widgets.segmented(ui, "kind", page.top(42, 14), games, self._game, self._choose_game)
        kind = self._shell.games[self._game]
        key = f"results {kind.name} {language()} {self._shell.catch_up.done}"
        sheet = ui.remember(key, lambda: self._read(kind))
        if is_duel(kind.name) or sheet.bests:
            _draw_panel(ui, page.right(_PANEL, 18), kind, sheet)
        series = sheet.scores[self._variant][1] if sheet.scores else None
        figures = ui.remember(f"{key} {self._variant}", lambda: _figures(kind, sheet.statistics, series))
        for (caption, figure), tile in zip(figures, columns(page.top(96, 18), len(figures)), strict=True):
            ui.card(tile)
            rows = Stack(inset(tile, 8, 10))
            ui.text(figure, rows.top(42), theme.HEADING.sized(32), "centre")
            ui.text(caption, rows.rest, theme.NOTE.sized(14), "centre")
        self._draw_chart(ui, page.rest, kind, sheet, series)

    def _draw_chart(self, ui: Ui, rect: FRect, kind: GameKind, sheet: _Sheet, series: Series | None) -> None:
        ui.card(rect)
        rows = Stack(inset(rect, 22, 18))
        if not series and not sheet.form.values:
            middle = Stack(around(rect.center, rect.width - 60, 190))
            kind.draw_emblem(ui, around(middle.top(120, 24).center, 120))
            text = _("Finish a game, and its result will be here.")
            ui.paragraph(text, middle, theme.NOTE.sized(17), "centre")
            return
        head, legend = Stack(rows.top(38, 10)), Stack(rows.bottom(20, 8))
        if len(sheet.scores) > 1:
            place, name = head.right(min(300, rect.width / 2), 12), sheet.scores[self._variant][0]
            widgets.pager(ui, "variant", place, self._variant, len(sheet.scores), self._choose_variant, name)
        elif sheet.scores:
            ui.text(sheet.scores[0][0], head.right(rect.width / 3, 12), theme.NOTE, "right")
        ui.text(kind.score_title if series else _("Share of wins"), head.rest, theme.SUBHEADING)
        ui.box(around(legend.left(22, 8).center, 22, 3), theme.ACCENT)
        ui.text(_("Average of the last {n} games").format(n=RECENT), legend.rest, theme.NOTE.sized(13))
        if series:
            draw_plot(ui, rows.rest, series, lambda value: number(round(value)))
        else:
            draw_plot(ui, rows.rest, sheet.form, lambda value: f"{value:.0f}%")


def _figures(kind: GameKind, statistics: Statistics, series: Series | None) -> list[tuple[str, str]]:
    figures: list[tuple[str, float | None]] = [(_("Games played"), len(statistics.games))]
    if is_duel(kind.name):
        figures += [(_("Wins"), statistics.verdicts["won"]), (_("Wins in a row"), statistics.wins_in_a_row)]
    else:
        best = min if kind.scores_wins else max
        figures.append((_("Best result"), best(series.values) if series else None))
    if series or not is_duel(kind.name):
        figures.append((_("Average"), fmean(series.values) if series else None))
    if statistics.longest_line:
        figures.append((_("Longest line"), statistics.longest_line))
    if statistics.puzzles:
        figures.append((_("Puzzles solved"), statistics.puzzles))
    return [(caption, "–" if figure is None else number(round(figure))) for caption, figure in figures]


def _draw_panel(ui: Ui, rect: FRect, kind: GameKind, sheet: _Sheet) -> None:
    ui.card(rect)
    with scroll_area(ui, f"panel {kind.name}", inset(rect, 22, 16)) as rows:
        if is_duel(kind.name):
            widgets.caption(ui, _("Won – drawn – lost"), rows.top(26, 4))
            against = sheet.statistics.against
            height = min(62, (rect.height - 64) / (len(rivals_of(kind.name)) + bool(against[None])))
            for level, rival in rivals_of(kind.name).items():
                row, record = Stack(rows.top(height)), against[level]
                lead = record["won"] - record["lost"]
                mood = Mood.CALM if not lead else Mood.WORRIED if lead > 0 else Mood.PLEASED
                draw_portrait(ui, rival, row.left(50, 12).center, height - 10, mood, 1 if record else 0.45)
                _draw_record(ui, row.rest, _(NAMES[rival]), record)
            if against[None]:
                row = Stack(rows.top(height))
                ui.icon("person", row.left(50, 12).center, theme.QUIET, 30)
                _draw_record(ui, row.rest, _("People"), against[None])
        if sheet.bests:
            rows.top(10 * is_duel(kind.name))
            widgets.caption(ui, _("Best scores"), rows.top(26, 4))
        for name, best in sheet.bests.items():
            ui.text(best, rows.top(28), theme.HEADING.sized(23).tinted(theme.ACCENT))
            ui.text(name, rows.top(20, 10), theme.NOTE.sized(14))


def _draw_record(ui: Ui, rect: FRect, name: str, record: Counter[Verdict]) -> None:
    rows, games = Stack(around(rect.center, rect.width, 34)), sum(record[verdict] for verdict in _SHARES)
    line, style = Stack(rows.top(24, 4)), theme.STRONG.sized(15).tinted(theme.TEXT if games else theme.QUIET)
    if games:
        tally = " – ".join(number(record[verdict]) for verdict in _SHARES)
        ui.text(tally, line.right(ui.text_width(tally, style), 8), style)
    ui.text(name, line.rest, style)
    ui.box(rows.rest, theme.CONTROL)
    for verdict, colour in _SHARES.items():
        if record[verdict]:
            ui.box(rows.left(rect.width * record[verdict] / games), colour)
