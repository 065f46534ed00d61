"""A scrolling list that grows at its end, such as a chat. Only the items near the view are laid out."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from pygame import FRect

from game.ui.context import Ui
from game.ui.scroll import Scroll, scroll_area

_GUESS = 44.0
"""The height of an item that has never been in view."""


@dataclass
class _Feed(Scroll):
    items: Sequence[object] = ()
    heights: list[float] = field(default_factory=list)
    """Of the items as last drawn. Those far from the view may be guesses, or from another width."""
    settled_at: float = 0
    """The offset as last drawn."""


def feed(
    ui: Ui,
    key: str,
    rect: FRect,
    items: Sequence[object],
    height_of: Callable[[int], float],
    draw: Callable[[int, FRect], None],
) -> None:
    """It follows new items, or keeps its place once scrolled back. An item must stay the same object."""
    state = ui.remember(f"feed {key}", _Feed)
    known = dict(zip(map(id, state.items), state.heights, strict=True))
    heights = [known.get(id(item), _GUESS) for item in items]

    def measure(start: int, step: int, length: float) -> None:
        while 0 <= start < len(items) and length > 0:
            heights[start] = height_of(start)
            start, length = start + step, length - heights[start]

    if state.offset >= state.height - state.room - 1:
        measure(len(items) - 1, -1, rect.height)
        offset = sum(heights) - rect.height
    else:
        # A short scroll is reckoned from the last view, so that it goes exactly as far as was asked.
        moved = state.offset - state.settled_at
        moved = moved if abs(moved) <= rect.height else 0
        anchor, share = _place(state, items, state.offset - moved)
        measure(anchor - 1, -1, -moved)
        measure(anchor, 1, 1)
        within = share * sum(heights[anchor : anchor + 1]) + moved
        measure(anchor, 1, within + rect.height)
        offset = sum(heights[:anchor]) + within
        if offset > sum(heights) - rect.height:  # The rest has become too short to fill the view.
            measure(len(items) - 1, -1, rect.height)
            offset = sum(heights)
    tops = [0, *accumulate(heights)]
    state.items, state.heights, state.height, state.room = items, heights, tops[-1], rect.height
    state.offset = state.settled_at = max(0, min(offset, state.height - rect.height))
    with scroll_area(ui, key, rect, state) as stack:
        whole = stack.top(state.height)
        for index in range(bisect_right(tops, state.offset) - 1, len(items)):
            if tops[index] >= state.offset + rect.height:
                break
            draw(index, FRect(whole.x, whole.y + tops[index], whole.width, heights[index]))


def _place(state: _Feed, items: Sequence[object], offset: float) -> tuple[int, float]:
    """Which of the items was at this offset, or followed it, and what share of it was above."""
    indexes = {id(item): index for index, item in enumerate(items)}
    for item, height, bottom in zip(state.items, state.heights, accumulate(state.heights), strict=True):
        if bottom > offset and id(item) in indexes:
            return indexes[id(item)], max(0, 1 - (bottom - offset) / height)
    return 0, 0
