"""The engine's best moves: their card, their spots on the board, and the bar of who is ahead."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.ai.gomoku.report import Line
from game.core.colour import Colour
from game.core.grid import Cell
from game.rules.in_a_row import RowView
from game.scenes.games.in_a_row.engines.listing import EnginesDialog
from game.scenes.games.in_a_row.look import Look
from game.scenes.games.in_a_row.study import wording
from game.scenes.games.in_a_row.study.analysis import Analysis, analysts
from game.scenes.games.in_a_row.study.sheet import BEST, LOST, OTHER, Spot
from game.scenes.shell.dialogs import Answer, Dialog
from game.scenes.shell.shell import Shell
from game.scenes.wording import joined
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.form import Form
from game.ui.i18n import _
from game.ui.layout import Stack, around, inset
from game.ui.regions import Region

COUNTS = range(1, 6)

_CORNER = theme.NOTE.sized(14)
_FIGURE = theme.STRONG.sized(17)


class Row(NamedTuple):
    """A move with its worth and what follows it."""

    figure: str
    ink: theme.Colour
    moves: tuple[Cell, ...]


def row_of(line: Line, is_best: bool) -> Row:
    if line.win_in:
        text = _("Win in {n}") if line.win_in > 0 else _("Loss in {n}")
        return Row(text.format(n=abs(line.win_in)), theme.GOOD if line.win_in > 0 else theme.BAD, line.moves)
    return Row(f"{wording.percent(line)}%", theme.GOOD if is_best else theme.TEXT, line.moves)


def spots_of(lines: tuple[Line, ...]) -> tuple[Spot, ...]:
    return tuple(
        Spot(
            line.moves[0], f"{wording.percent(line)}%", LOST if line.win_in < 0 else OTHER if index else BEST
        )
        for index, line in enumerate(lines)
    )


def pointed_line(ui: Ui, rows: list[Row]) -> tuple[Cell, ...]:
    """The moves of the row that has the pointer or the focus."""
    for index, row in enumerate(rows):
        if any(ui.hovered(key) or ui.focused(key) for key in (f"line {index}", f"add line {index}")):
            return row.moves
    return ()


def draw_rows(
    ui: Ui,
    rect: FRect,
    look: Look,
    view: RowView,
    rows: list[Row],
    count: int,
    play: Callable[[Cell], None],
    add: Callable[[tuple[Cell, ...]], None] | None = None,
) -> None:
    """The rectangle has room for `count` of them."""
    grid, places, quiet = view.options.grid, Stack(rect), theme.NOTE.sized(14.5)
    widest = max(ui.text_width(figure, _FIGURE) for figure in ("99%", *(row.figure for row in rows)))
    for index, (figure, ink, moves) in enumerate(rows[:count]):
        place = inset(places.top(rect.height / count), 0, 1.5)
        if index == 0:
            ui.box(place, theme.CONTROL, 9)
        widgets.list_row(ui, f"line {index}", place, partial(play, moves[0]))
        cells = Stack(inset(place, 14, 0))
        if add:
            plus, tip = around(cells.right(14, 10).center, 30, place.height), _("Add this line to the study")
            widgets.button(ui, f"add line {index}", plus, "", partial(add, moves), "bare", "plus", tip=tip)
        ui.text(figure, cells.left(widest, 14), _FIGURE.tinted(ink))
        look.draw_badge(ui, cells.left(14, 7).center, 14, view.turn)
        ui.text(grid.name(moves[0]), cells.left(40, 4), _FIGURE)
        names = [grid.name(cell) for cell in moves[1:]]
        texts = (" ".join(names[:n]) + " …" * (n < len(names)) for n in range(len(names), 0, -1))
        fitting = (text for text in texts if ui.text_width(text, quiet) <= cells.rest.width)
        ui.text(next(fitting, ""), cells.rest, quiet)


def draw_head(ui: Ui, rect: FRect, shell: Shell, analysis: Analysis, turn: Colour) -> None:
    head, paused = Stack(rect), analysis.paused
    icon, tip = ("play", _("Analyse")) if paused else ("pause", _("Stop the analysis"))
    widgets.button(ui, "analyse", head.right(32), "", analysis.toggle, "bare", icon, tip=tip)
    caption = wording.best_moves_for(turn)
    name, depth = analysis.analyst.name, analysis.report.depth if analysis.report else 0
    text = joined(name, _("depth {n}").format(n=depth) if depth else "")
    spare = head.rest.width - ui.text_width(caption.upper(), theme.CAPTION) - 6
    corner = head.right(min(ui.text_width(text, _CORNER) + 14, max(112, spare)), 4)
    ui.add(Region("analyst", corner, click=lambda: shell.open(AnalysisDialog(shell, analysis))))
    ui.box(corner, theme.OUTLINE, 9, opacity=0.6 * ui.glow("analyst"))
    if ui.text_width(text, _CORNER) + 13 > corner.width:
        lines = Stack(inset(corner, 6, 0))
        for part in text.rsplit(" · ", 1):
            ui.text(part, lines.top(corner.height / (1 + bool(depth))), _CORNER.sized(13), "right")
    else:
        ui.text(text, inset(corner, 6, 0), _CORNER, "right")
    ui.focus_ring("analyst", inset(corner, 3), 6)
    if ui.hovered("analyst") or ui.focused("analyst"):
        ui.tip = _("The engine, and how many moves it shows"), corner
    widgets.caption(ui, caption, head.rest)


def draw_bar(ui: Ui, rect: FRect, look: Look, black: float | None) -> None:
    """Black's chance, from the bottom. While that is not known, the bar fades where it stood."""
    last = ui.remember("last chance", lambda: [0.5])
    last[0] = last[0] if black is None else black
    share, opacity = ui.ease("chance", last[0], 0.3), ui.ease("chance known", black is not None, 0.5)
    radius = rect.width / 2
    ui.box(rect, theme.mix(theme.CONTROL, theme.Role("graph.white"), round(opacity * 8) / 8), radius)
    with ui.clipped(Stack(rect).bottom(rect.height * share)):
        ui.box(rect, theme.mix(theme.CONTROL, theme.Role("graph.black"), round(opacity * 8) / 8), radius)
    ui.box(rect, None, radius, theme.OUTLINE, 1.4)
    ui.rule(around(rect.center, rect.width, 1.5), theme.Role("graph.even"))
    ui.add(Region("chance", rect, focusable=False))
    if black is not None and ui.hovered("chance") and ui.regions.pointer:
        chances = zip(Colour, (round(100 * black), 100 - round(100 * black)), strict=True)
        ui.tip = (
            joined(*(f"{look.side_name(side)} {n}%" for side, n in chances)),
            around(ui.regions.pointer, 20),
        )


class AnalysisDialog(Dialog):
    def __init__(self, shell: Shell, analysis: Analysis) -> None:
        super().__init__(shell)
        self._shell, self._analysis = shell, analysis

    @property
    def title(self) -> str:
        return _("Analysis")

    def answers(self) -> list[Answer]:
        return [Answer(_("Done"), self.close, "accent", default=True)]

    def draw_body(self, ui: Ui, body: Stack) -> None:
        form, change = Form(ui, body), self._shell.change
        counts = {count: str(count) for count in COUNTS}
        form.choice("count", _("Moves to show"), counts, self._analysis.count, lambda n: change(best_moves=n))
        form.note(_("With fewer, the engine looks deeper in the same time."))
        form.caption(_("Engine"))
        for index, analyst in enumerate(analysts(self._shell)):
            row, chosen = body.top(40, 4), analyst.name == self._analysis.analyst.name
            widgets.list_row(ui, f"engine {index}", row, partial(change, analyst=analyst.name), chosen)
            cells = Stack(inset(row, 14, 0))
            if chosen:
                ui.icon("check", cells.right(18, 8).center, theme.ACCENT, 18)
            ui.text(analyst.name, cells.rest, theme.STRONG)
        body.top(8)
        form.button(
            "engines", _("Your engines"), lambda: self._shell.open(EnginesDialog(self._shell)), "options"
        )
