"""Which sprites have a sketch. The others, such as portraits and icons, look the same in every medium."""

from collections.abc import Callable
from functools import partial

from pygame import Surface

from game.ui.pen import Pen
from game.ui.sketches import pieces, sea
from game.ui.sprites import Size
from game.ui.theme import Theme

_SHIPS = {f"sprites/ship-{length}": length for length in range(1, 7)}
SKETCHES: dict[str, Callable[..., None]] = {
    "sprites/ball": pieces.ball,
    "sprites/ball-symbol": pieces.ball_symbol,
    "sprites/joker": pieces.joker,
    "sprites/bomb": pieces.bomb,
    "sprites/rock": pieces.rock,
    "sprites/agent": pieces.agent,
    "sprites/crown": pieces.crown,
    "sprites/star": pieces.star,
    "sprites/speech-tail": pieces.speech_tail,
    "emblems/lines": pieces.lines_emblem,
    "emblems/gomoku": pieces.gomoku_emblem,
    "sprites/glow": pieces.glow,
    **{name: partial(sea.ship, length=length) for name, length in _SHIPS.items()},
    "sprites/ship-piece": sea.ship_piece,
    "sprites/miss": sea.miss,
    "sprites/sight": sea.sight,
    "sprites/last-shot": sea.last_shot,
    "sprites/blast": sea.blast,
    "sprites/wavelet": sea.wavelet,
}
_EXTENTS = {name: (100 * length, 100) for name, length in _SHIPS.items()} | {"sprites/wavelet": (100, 25)}


def draw_sketch(theme: Theme, name: str, size: Size, **values: object) -> Surface:
    pen = Pen(theme, size, _EXTENTS.get(name, (100, 100)))
    SKETCHES[name](pen, **values)
    return pen.picture()
