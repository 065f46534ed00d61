"""Where the two fields go, during a battle and beside its result."""

from typing import NamedTuple

from pygame import FRect

from game.scenes.games.sea_battle.field import MARGIN
from game.ui import theme
from game.ui.layout import Stack, around, inset

_HEAD, _HEAD_GAP, _FOOT_GAP, _BUTTON_GAP = 36, 4, 14, 12
_OVER_HEAD = 8
"""Room for a portrait, which is taller than its row."""
_LIST_HEIGHT, _FIGURES_HEIGHT = 50, 84
_RESULT_WIDTH, _COLUMN_WIDTH = 340, 150


class Side(NamedTuple):
    head: FRect
    field: FRect
    """With its letters and numbers."""
    foot: FRect


def _height_beyond_water(foot: float) -> float:
    return _OVER_HEAD + _HEAD + _HEAD_GAP + MARGIN + _FOOT_GAP + foot


def _side(rect: FRect, foot: float) -> Side:
    rows = Stack(rect)
    rows.top(_OVER_HEAD)
    head, below = (
        Stack(row).right(rect.width - MARGIN)
        for row in (rows.top(_HEAD, _HEAD_GAP), rows.bottom(foot, _FOOT_GAP))
    )
    return Side(head, rows.rest, below)


def battle_layout(area: FRect) -> tuple[Side, Side, FRect, FRect]:
    """The left and the right side, and two places for buttons: rows under them, or a column beside them."""
    room, buttons = inset(area, 20, 16), theme.CONTROL_HEIGHT + _BUTTON_GAP
    beyond = _height_beyond_water(_LIST_HEIGHT) + buttons
    water = min(room.height - beyond, (room.width - 3 * MARGIN - 16) / 2)
    beside = min(room.height + buttons - beyond, (room.width - 2 * MARGIN - _COLUMN_WIDTH - 32) / 2)
    if beside > water:
        return _layout_with_column(room, beside)
    gap = min(70, room.width - 2 * water - 3 * MARGIN)
    whole = Stack(around(room.center, 2 * (water + MARGIN) + gap, water + beyond).move(-MARGIN / 2, 0))
    whole.bottom(buttons)
    left, right = (_side(whole.left(water + MARGIN, gap), _LIST_HEIGHT) for _side_index in range(2))
    first, second = (
        FRect(side.foot.x, side.foot.bottom + _BUTTON_GAP, water, theme.CONTROL_HEIGHT)
        for side in (left, right)
    )
    return left, right, first, second


def _layout_with_column(room: FRect, water: float) -> tuple[Side, Side, FRect, FRect]:
    width = 2 * (water + MARGIN + 16) + _COLUMN_WIDTH
    row = Stack(around(room.center, width, water + _height_beyond_water(_LIST_HEIGHT)))
    left, right = (_side(row.left(water + MARGIN, 16), _LIST_HEIGHT) for _side_index in range(2))
    column = Stack(row.rest)
    column.top(right.field.top + MARGIN - column.rest.top)
    return left, right, column.bottom(2 * theme.CONTROL_HEIGHT + _BUTTON_GAP, _BUTTON_GAP), column.rest


def result_layout(area: FRect) -> tuple[Side, Side, FRect]:
    """The result's card between the fields; in a narrow area, beside the two in a column."""
    room, beyond, gap = inset(area, 16, 12), _height_beyond_water(_FIGURES_HEIGHT), 18
    across = min(room.height - beyond, (room.width - _RESULT_WIDTH - 2 * gap - 3 * MARGIN) / 2)
    down = min((room.height - gap) / 2 - beyond, room.width - _RESULT_WIDTH - gap - MARGIN)
    if across >= down:
        width = 2 * (across + MARGIN + gap) + _RESULT_WIDTH + MARGIN / 2
        row = Stack(around(room.center, width, across + beyond).move(-MARGIN / 4, 0))
        first, second = row.left(across + MARGIN, gap + MARGIN / 2), row.right(across + MARGIN, gap)
    else:
        row = Stack(around(room.center, down + MARGIN + gap + _RESULT_WIDTH, 2 * (down + beyond) + gap))
        column = Stack(row.left(down + MARGIN, gap))
        first, second = column.top(down + beyond, gap), column.rest
    return _side(first, _FIGURES_HEIGHT), _side(second, _FIGURES_HEIGHT), row.rest
