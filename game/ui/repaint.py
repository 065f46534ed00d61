"""Painting only what differs from the last frame.

A screen lists all its marks anew for each frame. Listing is cheap and pixels are dear, so the two lists are
compared, and only the places of the marks that came or went are painted again.
"""

from collections.abc import Callable
from itertools import compress, count
from operator import ne
from typing import Any

from pygame import Rect, Surface

from game.ui import painters, ruled, sprites
from game.ui.painters import Area

Mark = tuple[Callable[..., None], Area, Area, tuple[Any, ...]]
"""A painter, the area that it stays in, its clip, and its values: `painter(target, area, *values)`.

Equal marks must give equal pixels, so a picture is never changed once it has been drawn.
"""

_WHOLE_FROM = 0.6
"""With this share of the window changed, one pass over all of it is quicker."""
_LARGE = 150 * 150


def repaint(target: Surface, marks: list[Mark], before: list[Mark] | None) -> bool:
    """The target shows `before`. The first mark must cover all of it. Returns whether it painted at all."""
    patches = None if before is None else _changes(marks, before)
    if (
        patches is None
        or sum(p.width * p.height for p in patches) > _WHOLE_FROM * target.width * target.height
    ):
        patches = [target.get_rect()]
    reaches = [Rect(area).clip(clip) for _painter, area, clip, _values in marks] if patches else []
    covers = {
        index: _opaque_part(marks[index]).clip(reach)
        for index, reach in enumerate(reaches)
        if reach.width * reach.height > _LARGE
    }
    for patch in patches:
        touched = patch.collidelistall(reaches)
        hidden = next((i for i in reversed(touched) if i in covers and covers[i].contains(patch)), 0)
        for index in touched:
            if index >= hidden:
                painter, area, _clip, values = marks[index]
                target.set_clip(patch.clip(reaches[index]))
                painter(target, area, *values)
    target.set_clip(None)
    return bool(patches)


def _opaque_part(mark: Mark) -> Rect:
    """Where nothing that was painted earlier shows through it."""
    painter, area, _clip, values = mark
    if painter is painters.picture and values[1] == 255 and not values[0].get_masks()[3]:
        return Rect(area)
    if painter is painters.solid_picture:
        return Rect(area).inflate(0, -2 * values[1])
    if painter is sprites.paint_box and values[1] and area[3] > 2 * values[0] < area[2]:
        return Rect(area).inflate(0, -2 * values[0])
    if painter is ruled.paint_box and values[1]:
        return Rect(area).inflate(-2 * values[0], -2 * values[0])
    return Rect()


def _common_start(one: list[Mark], other: list[Mark]) -> int:
    return next(compress(count(), map(ne, one, other)), min(len(one), len(other)))


def _changes(marks: list[Mark], before: list[Mark]) -> list[Rect] | None:
    """Places that do not overlap; None if marks that stay have changed their order."""
    # Comparing is quicker than hashing, and most frames begin and end as the last one did.
    start = _common_start(marks, before)
    end = _common_start(marks[start:][::-1], before[start:][::-1])
    marks, before = marks[start : len(marks) - end], before[start : len(before) - end]
    changed = set(marks).symmetric_difference(before)
    if [mark for mark in marks if mark not in changed] != [mark for mark in before if mark not in changed]:
        return None
    patches: list[Rect] = []
    for _painter, area, clip, _values in changed:
        patch = Rect(area).clip(clip)
        while (touched := patch.collidelist(patches)) >= 0:
            patch.union_ip(patches.pop(touched))
        if patch:
            patches.append(patch)
    return patches
