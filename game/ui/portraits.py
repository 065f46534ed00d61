"""Faces. Rivals are animals in a circle; players are people in a rounded square.

A file of assets/portraits/ marks the places of the eyes, brows and mouth, and moods.toml fills them.
"""

import tomllib
from functools import cache

from pygame import Surface

from game.ai.cast import Mood, Rival
from game.core.resources import ASSETS
from game.ui import sprites
from game.ui.canvas import Canvas
from game.ui.context import Ui
from game.ui.layout import Point

PLAYER_PORTRAITS = (
    *("cap", "braids", "curls", "astronaut", "pirate"),
    *("wizard", "knight", "painter", "granny", "grandpa"),
)
ENGINE_PORTRAIT = "engine"
_RIVALS = frozenset(Rival)
_PLAYER_CORNER = 0.24
_BLINK_EVERY, _BLINK_SECONDS = 4.3, 0.14
_WATCHED_SECONDS = 30
"""So long after the last input, blinking stops, and a window that is left alone draws nothing."""


class Blink:
    """Asks for a frame only when the eyes shut or open."""

    def __init__(self, ui: Ui) -> None:
        self._ui, self._began = ui, ui.time
        self.shut = False

    def update(self) -> None:
        ui = self._ui
        is_due = (ui.time - self._began) % _BLINK_EVERY > _BLINK_EVERY - _BLINK_SECONDS
        shut = is_due and not ui.reduce_motion and ui.time - ui.input_at < _WATCHED_SECONDS
        if shut != self.shut:
            self.shut = shut
            ui.redraw()


@cache
def _features() -> dict[str, dict[str, str]]:
    return tomllib.loads((ASSETS / "portraits" / "moods.toml").read_text(encoding="utf-8"))


def draw_portrait(
    canvas: Canvas,
    who: str,
    centre: Point,
    size: float,
    mood: Mood = Mood.CALM,
    opacity: float = 1,
    eyes_shut: bool = False,
) -> None:
    """`who` is a rival, an engine or one of `PLAYER_PORTRAITS`; anything else gets the first of those."""
    if who not in _RIVALS and who not in (*PLAYER_PORTRAITS, ENGINE_PORTRAIT):
        who = PLAYER_PORTRAITS[0]
    side = max(2, canvas.px(size))

    def make() -> Surface:
        features = _features()
        face = features[Mood.CALM] | features[mood] | (features["blink"] if eyes_shut else {})
        square = sprites.sprite(f"portraits/{who}", (side, side), **face).copy()
        return sprites.round_off(square, side // 2 if who in _RIVALS else round(side * _PLAYER_CORNER))

    canvas.blit(canvas.cached(("portrait", who, side, mood, eyes_shut), make), centre, opacity)
