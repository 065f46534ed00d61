"""Cutting rectangles into smaller ones."""

from collections.abc import Sequence

from pygame import FRect

from game.ui.theme import GAP

Point = tuple[float, float]


def inset(rect: FRect, across: float, down: float | None = None) -> FRect:
    return rect.inflate(-2 * across, -2 * (across if down is None else down))


def around(centre: Point, width: float, height: float | None = None) -> FRect:
    height = width if height is None else height
    return FRect(centre[0] - width / 2, centre[1] - height / 2, width, height)


def columns(rect: FRect, shares: int | Sequence[float], gap: float = GAP) -> list[FRect]:
    weights = [1.0] * shares if isinstance(shares, int) else shares
    unit = (rect.width - gap * (len(weights) - 1)) / (sum(weights) or 1)
    rest = Stack(rect)
    return [rest.left(unit * weight, gap) for weight in weights]


class Stack:
    """Hands out slices from the sides of a rectangle; `rest` is what is left."""

    def __init__(self, rect: FRect) -> None:
        self.rest = rect.copy()
        self._height = rect.height

    @property
    def taken(self) -> float:
        """The height that has been handed out."""
        return self._height - self.rest.height

    def top(self, height: float, gap: float = 0) -> FRect:
        part = FRect(self.rest.x, self.rest.y, self.rest.width, height)
        self.rest.y += height + gap
        self.rest.height -= height + gap
        return part

    def bottom(self, height: float, gap: float = 0) -> FRect:
        part = FRect(self.rest.x, self.rest.bottom - height, self.rest.width, height)
        self.rest.height -= height + gap
        return part

    def left(self, width: float, gap: float = 0) -> FRect:
        part = FRect(self.rest.x, self.rest.y, width, self.rest.height)
        self.rest.x += width + gap
        self.rest.width -= width + gap
        return part

    def right(self, width: float, gap: float = 0) -> FRect:
        part = FRect(self.rest.right - width, self.rest.y, width, self.rest.height)
        self.rest.width -= width + gap
        return part


def board_and_panel(area: FRect) -> tuple[FRect, FRect]:
    """A square board as tall as the window allows, and the panel to its right."""
    # A low panel makes up in width.
    margin, narrowest, widest = (24, 356, 400) if area.height > 600 else (12, 420, 460)
    room = inset(area, 24, margin)
    gap = 40 if room.width > 1100 else 24
    side = min(room.height, room.width - gap - narrowest)
    panel_width = min(widest, room.width - gap - side)
    whole = Stack(around(room.center, side + gap + panel_width, side))
    return whole.left(side, gap), whole.rest


def tile_page(room: FRect, across: int, down: int, head: float, words: float) -> tuple[Stack, list[FRect]]:
    """A heading over tiles that are as large as fit. Each is a square picture, and `words` higher."""
    gap = 14
    gaps, fixed = gap * (across - 1), head + down * (words + gap)
    side = min((room.width - gaps) / across, (room.height - fixed) / down)
    rows = Stack(around(room.center, across * side + gaps, fixed + down * side))
    heading, lines = Stack(rows.top(head)), [rows.top(side + words, gap) for _row in range(down)]
    return heading, [place for line in lines for place in columns(line, across, gap)]
