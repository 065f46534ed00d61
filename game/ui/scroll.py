"""An area whose contents may be taller than it is."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from pygame import FRect

from game.ui import theme
from game.ui.context import Ui
from game.ui.keys import Key
from game.ui.layout import Point, Stack
from game.ui.motion import clamp
from game.ui.regions import Region

_WHEEL_STEP = 56
_MARGIN = 6
"""Room around the contents for focus rings."""


@dataclass
class Scroll:
    offset: float = 0
    height: float = 0
    """Of the contents, as last drawn."""
    room: float = 0
    """The area's height, as last drawn."""
    shown_focus: str | None = None
    shown_ring: int | None = None
    """How far down the contents the focus ring was: it also moves inside a control, as in a calendar."""


@contextmanager
def scroll_area(
    ui: Ui, key: str, rect: FRect, state: Scroll | None = None, follow_end: bool = False
) -> Iterator[Stack]:
    """Yields a stack to take rows from. With `follow_end`, new rows scroll into view."""
    scroll = state or ui.remember(f"scroll {key}", Scroll)
    reach = max(0, scroll.height - rect.height)

    def move_to(offset: float) -> None:
        scroll.offset = clamp(offset, 0, reach)

    def keys(pressed: Key) -> bool:
        before, page = scroll.offset, rect.height * 0.85
        steps = {"up": -_WHEEL_STEP, "down": _WHEEL_STEP, "page_up": -page, "page_down": page}
        move_to(before + (steps | {"home": -reach, "end": reach}).get(pressed.chord, 0))
        return scroll.offset != before

    was_at_end, scroll.room = scroll.offset >= scroll.height - scroll.room - 1, rect.height
    move_to(reach if follow_end and was_at_end else scroll.offset)
    area = Region(key, rect, keys=keys)
    ui.add(area)
    first = len(ui.regions.all)
    top = rect.y - scroll.offset
    stack = Stack(FRect(rect.x, top, rect.width, 0))
    with ui.clipped(rect.inflate(4 * _MARGIN, 2 * _MARGIN)):
        yield stack
    inside = ui.regions.all[first:]
    area.focusable = reach > 0 and not any(region.focusable for region in inside)

    drawn_at, height = scroll.offset, stack.rest.y - top
    if abs(height - scroll.height) > 0.5:
        at_end = scroll.offset >= reach - 1
        scroll.height, reach, ui.unsettled = height, max(0, height - rect.height), True
        move_to(reach if follow_end and at_end else scroll.offset)
    for region in inside:
        region.extent = region.extent or FRect(rect.x, top, rect.width, max(height, rect.height)).inflate(
            4 * _MARGIN, 2 * _MARGIN
        )
    move_to(scroll.offset + _way_to_focus(ui, scroll, rect, inside, top))
    ui.unsettled |= scroll.offset != drawn_at
    if reach > 0.5 and scroll.height > 0:  # Or else the wheel is for an area around this one.
        area.wheel = lambda turn: move_to(scroll.offset - turn * _WHEEL_STEP)
        if rect.height > 0:  # A panel's first pass, before it has grown, may leave no room.
            _draw_bar(ui, key, rect, scroll, reach)


def _way_to_focus(ui: Ui, scroll: Scroll, rect: FRect, inside: list[Region], top: float) -> float:
    """How far to scroll, if the focus has just moved out of sight."""
    ring = round(ui.ringed.top - top) if ui.ringed else scroll.shown_ring
    has_moved = (ui.regions.focus, ring) != (scroll.shown_focus, scroll.shown_ring)
    scroll.shown_focus, scroll.shown_ring = ui.regions.focus, ring
    focused = next((region.rect for region in inside if region.key == scroll.shown_focus), None)
    if not (has_moved and focused):
        return 0
    shown = ui.ringed or focused
    if shown.height > rect.height:
        return 0 if shown.colliderect(rect) else shown.top - rect.top
    margin = min(30, (rect.height - shown.height) / 2)
    return min(0, shown.top - margin - rect.top) or max(0, shown.bottom + margin - rect.bottom)


@contextmanager
def scrolling(ui: Ui, key: str, rect: FRect, least_height: float = 0) -> Iterator[FRect]:
    """Yields the rectangle; or a higher one, which scrolls in it, if `ui.need_height` asks for that."""
    scroll = ui.remember(f"scrolling {key}", Scroll)
    scroll.height = max(scroll.height, least_height)
    outer, ui.needed_height = ui.needed_height, least_height
    if scroll.height > rect.height + 0.5:
        # The scroll bar stays inside the window.
        view = FRect(rect.topleft, (min(rect.width, ui.bounds.right - rect.x - 20), rect.height))
        with scroll_area(ui, key, view, scroll) as rows:
            yield rows.top(scroll.height)
    else:
        yield rect.copy()
    needed, ui.needed_height = ui.needed_height, outer
    ui.unsettled |= abs(max(needed, rect.height) - max(scroll.height, rect.height)) > 0.5
    scroll.height = needed


@contextmanager
def scrolling_stack(ui: Ui, key: str, rect: FRect, least_rest: float = 0) -> Iterator[Stack]:
    """A stack that fills the rectangle, and scrolls if its rows would leave less than `least_rest`."""
    with scrolling(ui, key, rect) as room:
        stack = Stack(room)
        yield stack
        ui.need_height(stack.taken + least_rest)


def _draw_bar(ui: Ui, key: str, rect: FRect, scroll: Scroll, reach: float) -> None:
    length = max(28, rect.height * rect.height / scroll.height)
    travel = max(1, rect.height - length)

    def drag(point: Point) -> None:
        scroll.offset = clamp((point[1] - rect.y - length / 2) / travel) * reach

    name, lane = f"{key} bar", FRect(rect.right + 4, rect.y, 16, rect.height)
    ui.add(Region(name, lane, press=lambda press: drag(press.point), drag=drag, focusable=False))
    colour = theme.FOCUS if ui.focused(key) else theme.mix(theme.SELECTED, theme.QUIET, ui.glow(name))
    ui.box(FRect(lane.x + 5, rect.y + travel * scroll.offset / reach, 6, length), colour)
