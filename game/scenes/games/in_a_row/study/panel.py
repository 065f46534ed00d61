"""The cards beside the study board: the engine's moves or a proof's, the tree, and the comment."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.layout import Stack, columns, inset
from game.ui.motion import clamp
from game.ui.scroll import scrolling_stack

_LEAST_TREE = 124


class Button(NamedTuple):
    key: str
    text: str
    """Its label or, if it has an icon, its tip."""
    action: Callable[[], object]
    icon: str = ""
    enabled: bool = True
    look: widgets.Look = "plain"


class Cards(NamedTuple):
    """What fills the panel, from the top."""

    draw_head: Callable[[FRect], None]
    row_count: int
    draw_rows: Callable[[FRect], None]
    caption: str
    tools: Sequence[Button]
    draw_tree: Callable[[FRect], None]
    words_height: float
    draw_words: Callable[[FRect], None]
    steps: Sequence[Button]
    actions: Sequence[Button]


def draw_panel(
    ui: Ui, rect: FRect, cards: Cards, attempt: Callable[[Callable[[], object], FRect], object]
) -> None:
    """`attempt` runs a button's action, and says at the button if it is refused."""

    def draw(buttons: Sequence[Button], places: Sequence[FRect]) -> None:
        for (key, text, action, icon, enabled, look), place in zip(buttons, places, strict=True):
            label, tip = ("", text) if icon else (text, "")
            press = partial(_run, attempt, action, place)
            widgets.button(ui, key, place, label, press, look, icon, enabled, tip=tip)

    is_tall, panel = rect.height > 600, Stack(rect)
    gap = 14 if is_tall else 8
    actions = panel.bottom(theme.CONTROL_HEIGHT + 2, gap)
    steps = panel.bottom(theme.CONTROL_HEIGHT if is_tall else 36, gap + 2)
    row_height = (44 if cards.row_count < 4 else 34) if is_tall else 28
    with scrolling_stack(ui, "cards", panel.rest, _LEAST_TREE) as stack:
        ui.card(top := stack.top(row_height * cards.row_count + (58 if is_tall else 46), gap))
        rows = Stack(inset(top, 14, 10 if is_tall else 6))
        head = Stack(rows.top(34, 4 if is_tall else 0))
        head.left(8)
        cards.draw_head(head.rest)
        cards.draw_rows(rows.rest)
        least, most = (92, 184) if is_tall else (60, 79)
        words = stack.bottom(clamp(cards.words_height, least, most), gap)
        ui.card(stack.rest)
        rows = Stack(inset(stack.rest, 14, 10 if is_tall else 5))
        head = Stack(rows.top(34 if is_tall else 30))
        draw(cards.tools, columns(head.right(36 * len(cards.tools)), len(cards.tools), 2))
        widgets.caption(ui, cards.caption, inset(head.rest, 8, 0))
        cards.draw_tree(rows.rest)
        cards.draw_words(words)
    draw(cards.steps, columns(steps, len(cards.steps), 10))
    draw(cards.actions, widgets.button_row(ui, actions, [button.text for button in cards.actions]))


def _run(
    attempt: Callable[[Callable[[], object], FRect], object], action: Callable[[], object], place: FRect
) -> None:
    attempt(action, place)
