"""The object that a screen draws with: a canvas that also knows the pointer, the focus and the time."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Any, TypeVar

from pygame import FRect, Surface

from game.ui import theme
from game.ui.audio import Audio
from game.ui.cache import PICTURES
from game.ui.canvas import Canvas
from game.ui.keys import Key
from game.ui.motion import ease_out
from game.ui.ration import Ration
from game.ui.regions import Region, Regions

T = TypeVar("T")

_ARRIVING_SECONDS = 0.35


@dataclass(slots=True)
class _Tween:
    start: float
    target: float
    began: float


class Ui(Canvas):
    def __init__(self, surface: Surface, audio: Audio, look: theme.Theme | None = None) -> None:
        super().__init__(surface, 1, look or theme.load())
        self.audio = audio
        self.regions = Regions()
        self.time = 0.0
        self.input_at = 0.0
        """When the player last did anything, by `time`."""
        self.reduce_motion = False
        self.text_size = 100
        """In per cent: as much of the chosen size as the window has room for."""
        self.held_keys: dict[str, Key] = {}
        self.tip: tuple[str, FRect] | None = None
        """What the control under the pointer does, and where it is."""
        self.ringed: FRect | None = None
        """Where the focus ring is."""
        self.floating_from = 0
        """Labels from this index on belong to notices, which may cover others."""
        self.dirty = True
        """Whether the next frame must be drawn."""
        self.unsettled = False
        """Whether this frame found that its own layout was wrong, and must be drawn again unseen."""
        self.needed_height = 0.0
        """The most that has been asked of the `scrolling` area that is being drawn."""
        self.art_time: Ration | None = None
        """What this frame may spend on the art of things that are arriving."""
        self._memory: dict[tuple[str, str], Any] = {}
        self._kept: dict[tuple[str, str], Any] = {}
        self._layer = ""

    def begin_frame(self) -> None:
        self.dirty = self.unsettled = False
        self.visible = self.bounds
        self._memory, self._kept = self._kept, {}
        self.regions.begin_frame()

    def end_frame(self) -> None:
        self.unsettled |= self.regions.end_frame()

    def layer(self, name: str) -> None:
        """Everything drawn so far is now behind, and takes no input."""
        self._layer, self.ringed = name, None
        self.labels, self.scrolled_away, self.tip = [], [], None
        self.regions.layer(name)

    def keep_layer(self) -> None:
        """The present layer is not drawn in this frame, but keeps what it remembers."""
        self._kept.update((name, value) for name, value in self._memory.items() if name[0] == self._layer)

    def redraw(self) -> None:
        self.dirty = True

    def need_height(self, height: float) -> None:
        """The page or panel that is being drawn must be this high, and scrolls in a lower window."""
        self.needed_height = max(self.needed_height, height)

    def remember(self, key: str, make: Callable[[], T]) -> T:
        """State that lasts for as long as each frame asks for it."""
        name = (self._layer, key)
        if name not in self._kept:
            self._kept[name] = self._memory[name] if name in self._memory else make()
        value: T = self._kept[name]
        return value

    def is_new(self, key: str) -> bool:
        """Whether frames have asked this for only a moment."""
        return self.time - self.remember(f"since {key}", lambda: self.time) < _ARRIVING_SECONDS

    def arriving(self, is_there: bool = True) -> AbstractContextManager[None]:
        """For a result's card, which slides in while things fly: its art is made over several frames."""
        return PICTURES.rationed(self.art_time) if is_there and self.is_new("result") else nullcontext()

    def ease(self, key: str, target: float, seconds: float = 0.14, start: float | None = None) -> float:
        """A value that glides to its target, at first from `start` if that is given."""
        tween = self.remember(
            f"ease {key}", lambda: _Tween(target if start is None else start, target, self.time)
        )
        share = (self.time - tween.began) / seconds
        value = tween.target if share >= 1 else tween.start + (tween.target - tween.start) * ease_out(share)
        if target != tween.target:
            tween.start, tween.target, tween.began = value, target, self.time
        if value != target:
            self.dirty = True
        return value

    def add(self, region: Region) -> None:
        region.visible = self.visible
        self.regions.all.append(region)

    def tell_cut_label(self) -> None:
        """A label that was cut short, such as a long name, is the tip while the pointer is on it."""
        if not self.tip and (point := self.regions.pointer) and not self.regions.by_keyboard:
            pointed = (label for label in self.labels if label.cut and label.rect.collidepoint(point))
            self.tip = next(((label.text, label.rect) for label in pointed), None)

    def hovered(self, key: str) -> bool:
        return self.regions.hovered == key and not self.regions.by_keyboard

    def pressed(self, key: str) -> bool:
        return self.regions.held == key == self.regions.hovered

    def focused(self, key: str) -> bool:
        return self.regions.by_keyboard and self.regions.focus == key

    def glow(self, key: str) -> float:
        """How far a control is lit by the pointer, from 0 to 1."""
        return self.ease(f"hover {key}", self.hovered(key))

    def focus_ring(self, key: str, rect: FRect, radius: float = theme.CONTROL_RADIUS) -> None:
        if self.focused(key):
            self.ringed = rect
            if edge := self.theme.edge(theme.FOCUS):  # On a light ground, this is what shows.
                self.box(rect.inflate(12, 12), None, radius + 6, edge, 5)
            self.box(rect.inflate(8, 8), None, radius + 4, theme.FOCUS, 2)
