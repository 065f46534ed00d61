"""Small scenes of Lines Together, for its emblem and its rules."""

from collections.abc import Sequence

from pygame import FRect

from game.core.grid import Grid
from game.rules.lines_together import Agent
from game.rules.lines_together.lattice import cell_of, in_sight, trail
from game.scenes.games.lines import art as balls
from game.scenes.games.lines_together import art
from game.ui import theme
from game.ui.board import Placement
from game.ui.context import Ui
from game.ui.layout import Point


def _diagram(ui: Ui, rect: FRect, rows: Sequence[str], eye: tuple[int, int] | None = None) -> Placement:
    ground = art.fit(ui, rect, Grid(2 * len(rows) + 1, 2 * len(rows) + 1))
    art.draw_ground(ui, rect, ground, eye)
    for x, y in art.places_of(ground):
        art.draw_sign(ui, ground, (x, y), rows[y][x], eye is None or in_sight(eye, cell_of((x, y))))
    return ground


def _agent(ui: Ui, ground: Placement, cell: Point, seat: int, facing: tuple[int, int] = (0, 0)) -> None:
    art.draw_agent(ui, ground.centre(cell), ground.cell * art.AGENT, art.TEAM[seat], facing)


def draw_emblem(ui: Ui, rect: FRect) -> None:
    ground = _diagram(ui, rect, ("1.", ".3"))
    for cell, seat in (((3, 1), 0), ((1, 3), 1)):
        art.draw_agent(ui, ground.centre(cell), ground.cell * 1.25, art.TEAM[seat])


def draw_walk(ui: Ui, rect: FRect) -> None:
    ground = _diagram(ui, rect, (".2.", "4..", "..1"))
    for cell in ((2, 5), (2, 4), (3, 4), (4, 4), (4, 3)):
        ui.disc(ground.centre(cell), ground.cell * 0.2, theme.ACCENT)
    ui.ring(ground.centre((4, 2)), ground.cell * 0.5, theme.ACCENT, 2)
    _agent(ui, ground, (2, 6), 0, (0, -1))


def draw_call(ui: Ui, rect: FRect) -> None:
    ground = _diagram(ui, rect, ("3.5", "4..", "6.."))
    art.draw_outline(ui, ground, (0, 0))
    art.draw_outline(ui, ground, (2, 2))
    balls.draw_ball(ui, ground.centre((5, 5)), ground.cell * art.BALL, 3, 0.4)
    _agent(ui, ground, (1, 0), 1, (0, 1))
    _agent(ui, ground, (6, 5), 0, (-1, 0))


def draw_danger(ui: Ui, rect: FRect) -> None:
    ground = _diagram(ui, rect, ("..5", "4..", "6.."))
    art.draw_lit(ui, ground, trail([(1, 0), (1, 1), (2, 1), (2, 2)])[1:], 3)
    art.draw_agent(ui, ground.centre((2, 1)), ground.cell * art.AGENT, art.TEAM[1], flat=1)
    balls.draw_resting_ball(ui, ground.centre((3.1, 1)), ground.cell * art.BALL, 3)
    _agent(ui, ground, (4, 4), 0, (0, -1))


def draw_sight(ui: Ui, rect: FRect) -> None:
    ground = _diagram(ui, rect, ("??.4.?", "?...1.", ".2.1..", "..1..6", "...7.?", "1.5..?"), (4, 8))
    art.draw_marks(ui, ground, [Agent(0, "", (0, 0), mark=(1, 4))])
    _agent(ui, ground, (4, 8), 0)
    _agent(ui, ground, (10, 2), 1)
