"""Contrast as WCAG defines it, measured on the pixels of a frame."""

from collections.abc import Iterator

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import FRect

from game.rules.lines_together.lattice import LATTICE
from game.ui.board import Placement
from game.ui.context import Ui
from game.ui.layout import Point, around, inset
from tools.driver import Driver

Light = NDArray[np.float64]
"""Relative luminance plus 0.05, so that a contrast is a plain ratio."""

TEXT = {"night": 4.5, "notebook": 4.5, "contrast": 7.0}
SHAPES = {"contrast": 3.0}
"""For grid lines, pieces, markers and focus rings."""

_LEVELS = np.arange(256) / 255
_LINEAR = np.where(_LEVELS <= 0.04045, _LEVELS / 12.92, ((_LEVELS + 0.055) / 1.055) ** 2.4)
_CHANNELS = [weight * _LINEAR for weight in (0.2126, 0.7152, 0.0722)]
_VISIBLE = 1.4
"""A pixel that differs less from its ground is part of that ground: grain, or a gradient."""


def light(ui: Ui, rect: FRect, step: int = 1) -> Light:
    """Of every pixel, or of those that lie `step` apart."""
    part = ui.surface.subsurface(ui.pixels(rect).clip(ui.surface.get_rect()))
    pixels = pygame.surfarray.pixels3d(part)[::step, ::step]
    red, green, blue = (table.take(pixels[..., channel]) for channel, table in enumerate(_CHANNELS))
    values: Light = (red + green + blue).ravel() + 0.05
    return values


def _ratios(one: Light, other: Light | float) -> Light:
    ratios: Light = np.maximum(one / other, other / one)
    return ratios


def _ground(values: Light) -> float:
    """The commonest shade."""
    bands = np.round(np.log(values / 0.05) * 12).astype(int)
    return float(values[bands == np.bincount(bands).argmax()].mean())


def text_contrast(ui: Ui, rect: FRect) -> float:
    """The core of the letters' strokes, against what most of their line lies on."""
    values = light(ui, rect)
    return float(_ratios(values, _ground(values)).max())


def _span(ui: Ui, place: Placement, at: Point, share: float) -> float:
    """From the darkest to the lightest in a square of this share of a cell."""
    patch = light(ui, around(place.centre(at), place.cell * share + 3 / ui.scale))
    return float(patch.max() / patch.min())


def grid_contrast(ui: Ui, place: Placement) -> float:
    """The usual contrast where two cells meet. Gomoku's lines, from centre to centre, pass there too."""
    if place.grid == LATTICE:
        return _lattice_contrast(ui, place)
    meetings = [(x + 0.5, y) for x, y in place.grid.cells() if x + 1 < place.grid.width]
    return float(np.median([_span(ui, place, at, 0.08) for at in meetings[:: 1 + len(meetings) // 40]]))


def _lattice_contrast(ui: Ui, place: Placement) -> float:
    """Of the known places' walls, which reach into the corridors, or of the unexplored places' dots."""
    spans = {(x, y): _span(ui, place, (x + 0.5, y), 0.6) for x, y in LATTICE.cells() if x & y & 1}
    walls = [span for span in spans.values() if span > 1.05]
    dots = [_span(ui, place, cell, 0.4) for cell, span in spans.items() if span <= 1.05]
    return min(float(np.median(each)) for each in (walls, dots) if each)


def piece_contrasts(ui: Ui, place: Placement) -> Iterator[tuple[tuple[int, int], float]]:
    """For each cell that holds something, the contrast with the board that a fifth of that thing reaches."""
    ground = _ground(light(ui, place.area, 7))
    step = 1 + ui.px(place.cell) // 60
    for cell in place.grid.cells():
        if place.grid == LATTICE and not cell[0] & cell[1] & 1:
            continue
        ratios = _ratios(light(ui, inset(place.rect(cell), place.cell * 0.05), step), ground)
        drawn = ratios[ratios > _VISIBLE]
        if drawn.size > 0.02 * ratios.size:
            yield cell, float(np.quantile(drawn, 0.8))


def focus_contrast(game: Driver) -> float | None:
    """Between the focused control with its ring and without; None if the keyboard shows nothing new."""
    ui, was = game.ui, game.ui.regions.by_keyboard
    if not (region := ui.regions.find(ui.regions.focus or "")):
        return None
    rect, frames = region.rect.inflate(16, 16), {}
    for by_keyboard in (not was, was):
        ui.regions.by_keyboard = by_keyboard
        ui.redraw()
        game.send(dt=0)
        frames[by_keyboard] = light(ui, rect)
    ratios = np.sort(_ratios(frames[True], frames[False]))
    ring = ratios[-round(min(rect.width, 60) * ui.scale) :]
    return float(ring[0]) if ring[0] > 1.1 else None


def boards(game: Driver) -> list[Placement]:
    """Those that the top screen keeps for its clicks, unless they are scrolled away."""
    scene = game.shell.scene
    holders = (scene, *vars(scene).values())
    found = [getattr(holder, name, None) for holder in holders for name in ("place", "ground")]
    found += getattr(scene, "places", {}).values()
    if game.shell.overlays:
        return []
    hidden = [r.rect for r in game.ui.regions.all if r.visible and not r.visible.contains(r.rect)]
    laid_out = [place for place in found if isinstance(place, Placement) and place.area]
    return [place for place in laid_out if place.area not in hidden]


def _is_moving(game: Driver) -> bool:
    """A still screen draws no new frame."""
    labels = game.ui.labels
    game.send(dt=0)
    return game.ui.labels is not labels


def contrast_faults(game: Driver) -> Iterator[str]:
    ui, name = game.ui, game.ui.theme.name
    if ui.scale < 1:  # Thin strokes then cover no pixel whole.
        return
    moving = _is_moving(game)  # Shards and confetti are no pieces, and may hide a short label.
    notices = [label.rect.inflate(480, 40) for label in ui.labels[ui.floating_from :]]
    for index, label in enumerate(ui.labels):
        covered = index < ui.floating_from and label.rect.collidelist(notices) >= 0
        if label.fading or covered or (moving and len(label.text) < 3):
            continue
        # A lone dash, or a sliver at the edge of a list, covers no pixel whole.
        whole = label.rect.height > 9 and any(char.isalnum() for char in label.text)
        if whole and (ratio := text_contrast(ui, label.rect)) < TEXT[name]:
            yield f"text at {ratio:.1f}:1: {label.text!r}"
    if not (least := SHAPES.get(name)):
        return
    for place in boards(game):
        if (ratio := grid_contrast(ui, place)) < least:
            yield f"grid at {ratio:.1f}:1"
        weak = {cell: round(ratio, 1) for cell, ratio in piece_contrasts(ui, place) if ratio < least}
        if weak and not moving:
            yield f"pieces or markers too faint: {weak}"
    if (ring := focus_contrast(game)) and ring < least:
        yield f"focus ring at {ring:.1f}:1 on {ui.regions.focus}"
