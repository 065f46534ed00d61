import re
from pathlib import Path

import pygame

from game.ui import theme
from game.ui.canvas import Canvas

SOURCE = Path(theme.__file__).parents[1]


def test_no_module_spells_a_colour():
    spelt = [
        path.name for path in SOURCE.rglob("*.py") if re.search(r"#[0-9a-f]{6}\b", path.read_text("utf-8"))
    ]
    assert spelt == []


def test_the_theme_has_every_role_that_is_named():
    text = "".join(path.read_text("utf-8") for path in SOURCE.rglob("*.py"))
    named = set(re.findall(r'Role\("([\w.]+)"\)', text))
    assert "sea.foam" in named
    assert named - theme.load().palette.keys() == set()


def test_kept_art_follows_the_canvas_theme():
    night = theme.load()
    day = theme.Theme("day", night.palette | {"card": "#f0f0f0", "bar": "#101010"})
    seen = []
    for look in (night, day):
        canvas = Canvas(pygame.Surface((20, 20)), 1, look)
        colour = theme.mix(theme.CARD, theme.BAR, 0.5)
        canvas.still("swatch", canvas.bounds, lambda rect, canvas=canvas, c=colour: canvas.box(rect, c, 0))
        seen.append(tuple(canvas.surface.get_at((10, 10)))[:3])
    assert seen == [(17, 26, 44), (128, 128, 128)]
