"""Where the pointer and the keyboard go. Each frame lists its regions anew as it draws them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from pygame import FRect

from game.ui.keys import ARROWS, Key
from game.ui.layout import Point

LEFT, RIGHT = 1, 3


class Press(NamedTuple):
    point: Point
    button: int = LEFT
    double: bool = False


class TextTarget(Protocol):
    def type(self, text: str) -> None: ...

    def compose(self, text: str) -> None:
        """Show what an input method has not committed yet."""


@dataclass(slots=True)
class Region:
    key: str
    """Names the same control from frame to frame."""
    rect: FRect
    click: Callable[[], None] | None = None
    """The left button went down and up inside, or Enter or Space was pressed on it."""
    press: Callable[[Press], None] | None = None
    drag: Callable[[Point], None] | None = None
    release: Callable[[Point], None] | None = None
    wheel: Callable[[float], None] | None = None
    keys: Callable[[Key], bool] | None = None
    text: TextTarget | None = None
    focusable: bool = True
    default: bool = False
    """Has the focus until the player moves it."""
    right_drags: bool = False
    """Whether `drag` and `release` are for the right button too."""
    asks: bool = False
    """A field that takes the focus when the player starts to type."""
    label: str = ""
    """With another label, it is another control."""
    visible: FRect | None = None
    extent: FRect | None = None
    """In an area that scrolls, all that can be brought into sight."""

    def holds(self, point: Point) -> bool:
        return self.rect.collidepoint(point) and (self.visible is None or self.visible.collidepoint(point))


class Regions:
    def __init__(self) -> None:
        self.all: list[Region] = []
        self.pointer: Point | None = None
        self.by_keyboard = False
        """Whether the keyboard was used last, so that the focus should show."""
        self.hovered: str | None = None
        self.held: str | None = None
        self.top_layer = ""
        self._open_layers: set[str] = set()
        self._focus: dict[str, str] = {}

    def begin_frame(self) -> None:
        self._open_layers = set()

    def layer(self, name: str) -> None:
        """Start a layer that covers everything before it. Each layer keeps its own focus."""
        self.all, self.top_layer = [], name
        self._open_layers.add(name)

    def end_frame(self) -> bool:
        """Returns whether the hover or the focus moved, so that the frame is out of date."""
        before = (self.hovered, self.focus)
        self._focus = {layer: key for layer, key in self._focus.items() if layer in self._open_layers}
        focused = self.find(self.focus)
        if focused is None or not focused.focusable:
            self.focus = next((region.key for region in reversed(self.all) if region.default), None)
        self._update_hover()
        return before != (self.hovered, self.focus)

    @property
    def focus(self) -> str | None:
        return self._focus.get(self.top_layer)

    @focus.setter
    def focus(self, key: str | None) -> None:
        if key is None:
            self._focus.pop(self.top_layer, None)
        else:
            self._focus[self.top_layer] = key

    @property
    def typing(self) -> TextTarget | None:
        region = self.find(self.focus)
        return region.text if region else None

    @property
    def asking(self) -> Region | None:
        return next((region for region in self.all if region.asks), None)

    def answer_field(self) -> None:
        """The player has started to type."""
        if not self.typing and (field := self.asking):
            self.focus = field.key

    def find(self, key: str | None) -> Region | None:
        return next((region for region in self.all if region.key == key), None)

    def move(self, point: Point | None) -> None:
        self.pointer = point
        self._update_hover()
        if point and (held := self.find(self.held)) and held.drag:
            held.drag(point)

    def press(self, press: Press) -> None:
        self.by_keyboard = False
        self.move(press.point)
        region = self.find(self.hovered)
        if press.button == LEFT:
            self.held = self.hovered
            if region and region.text:
                self.focus = region.key
            elif not (region and (region.click or region.press) and self.typing):  # A move keeps a message.
                self.focus = None
        elif region and region.right_drags:
            self.held = self.hovered
        if region and region.press:
            region.press(press)

    @property
    def right_dragging(self) -> bool:
        return (held := self.find(self.held)) is not None and held.right_drags

    def release(self, point: Point) -> Region | None:
        """Returns the region that this makes a click on."""
        self.move(point)
        region, self.held = self.find(self.held), None
        if region and region.release:
            region.release(point)
        return region if region and region.click and region.key == self.hovered else None

    def turn_wheel(self, amount: float) -> None:
        for region in reversed(self.all):
            if region.wheel and self.pointer and region.holds(self.pointer):
                region.wheel(amount)
                return

    def navigate(self, key: Key) -> bool:
        """Move the focus by Tab, F6 or an arrow. Page Up and Page Down scroll, wherever the focus is."""
        if key.chord in ("page_up", "page_down"):
            return any(area.wheel and area.keys and area.keys(key) for area in reversed(self.all))
        stops = [region for region in self.all if region.focusable]
        current = self.find(self.focus)
        if not stops or key.ctrl or key.alt or key.name not in (*ARROWS, "tab", "f6"):
            return False
        if current not in stops:
            self.focus = stops[-1 if key.shift or key.name == "up" else 0].key
        elif key.name not in ARROWS:
            self.focus = stops[(stops.index(current) + (-1 if key.shift else 1)) % len(stops)].key
        elif self.by_keyboard and current:
            self.focus = _nearest(current, stops, ARROWS[key.name]).key
        return True

    def _update_hover(self) -> None:
        point = self.pointer
        self.hovered = next(
            (region.key for region in reversed(self.all) if point and region.holds(point)), None
        )


def _nearest(current: Region, stops: list[Region], direction: tuple[int, int]) -> Region:
    def distance(region: Region) -> float:
        here, there = current.rect, region.rect
        gaps_x = (there.left - here.right, here.left - there.right)
        gaps_y = (there.top - here.bottom, here.top - there.bottom)
        along, aside = (gaps_x, gaps_y) if direction[0] else (gaps_y, gaps_x)
        ahead = along[0] if sum(direction) > 0 else along[1]
        drift = abs(there.centery - here.centery) if direction[0] else abs(there.centerx - here.centerx)
        return ahead + 4 * max(0, *aside) + drift / 50 if ahead > -12 else float("inf")

    best = min(stops, key=distance)
    return best if distance(best) < float("inf") else current
