"""The controls. Each call draws one and says what it does; the caller keeps its value."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Literal, TypeVar

from pygame import FRect

from game.ui import theme
from game.ui.context import Ui
from game.ui.i18n import _
from game.ui.keys import Key
from game.ui.layout import Point, Stack, around, columns, inset
from game.ui.motion import clamp
from game.ui.regions import LEFT, Press, Region
from game.ui.theme import Colour, mix

T = TypeVar("T")

Look = Literal["plain", "accent", "danger", "bare"]
Action = Callable[[], None]

_TRACK = theme.Role("track")
_LOOKS: dict[Look, tuple[Colour, Colour]] = {
    "plain": (theme.CONTROL, theme.TEXT),
    "accent": (theme.ACCENT, theme.ON_ACCENT),
    "danger": (theme.BAD, theme.ON_BAD),
    "bare": (theme.CONTROL, theme.QUIET),
}


def button(
    ui: Ui,
    key: str,
    rect: FRect,
    label: str,
    action: Action,
    look: Look = "plain",
    icon: str = "",
    enabled: bool = True,
    default: bool = False,
    tip: str = "",
) -> None:
    """A greyed button still calls its action, which says why it is refused."""
    ui.add(Region(key, rect, click=action, default=default, label=label))
    fill, ink = _LOOKS[look] if enabled else (mix(theme.CARD, theme.CONTROL, 0.35), theme.DISABLED)
    glow = ui.glow(key) if enabled else 0
    face = rect.move(0, 2 * ui.pressed(key))
    if look == "bare":
        ui.box(face, theme.OUTLINE, opacity=glow * 0.6)
        ink = mix(ink, theme.TEXT, glow)
    else:
        if not ui.theme.manner.flat:
            ui.box(rect.move(0, 3), mix(fill, theme.BLACK, 0.32 if look != "plain" else 0.45))
        ui.box(face, mix(fill, theme.WHITE if look != "plain" else theme.FOCUS, glow * 0.14))
    _draw_label(ui, face, label, icon, ink)
    ui.focus_ring(key, rect)
    if tip and (ui.hovered(key) or ui.focused(key)):
        ui.tip = (tip, rect)


def button_row(ui: Ui, rect: FRect, labels: Sequence[str], gap: float = 10) -> list[FRect]:
    """Places for buttons side by side. An empty label is an icon alone."""
    return word_columns(ui, rect, labels, theme.STRONG, 16, gap)


def word_columns(
    ui: Ui, rect: FRect, labels: Sequence[str], style: theme.Style, padding: float, gap: float
) -> list[FRect]:
    """A column for each label: as equal as the words allow, on one line if they can be and else on two."""
    room = rect.width - gap * (len(labels) - 1)
    for measure in (ui.text_width, ui.least_width):
        needs = [measure(label, style) + padding + 1 if label else rect.height for label in labels]
        if sum(needs) <= room:
            break
    # The narrowest columns grow, to one width, until the row is full.
    level = sorted(need for need, label in zip(needs, labels, strict=True) if label)
    spare = room - sum(needs)
    even = min(((spare + sum(level[:count])) / count for count in range(1, len(level) + 1)), default=0)
    return columns(
        rect, [max(need, even) if label else need for need, label in zip(needs, labels, strict=True)], gap
    )


def back_button(ui: Ui, head: Stack, action: Action, tip: str = "") -> None:
    """An arrow before a heading, taken from the left of its row."""
    place = around(head.left(36, -2).center, 36).move(-10, 0)
    button(ui, "back", place, "", action, "bare", "left", tip=tip or _("Back"))


def _draw_label(ui: Ui, rect: FRect, label: str, icon: str, ink: Colour) -> None:
    style = theme.STRONG.tinted(ink)
    width = ui.text_width(label, style)
    if not label:
        ui.icon(icon, rect.center, ink)
    elif icon and width + 52 <= rect.width:
        row = Stack(around(rect.center, width + 28, rect.height))
        ui.icon(icon, row.left(20, 8).center, ink, 19)
        ui.text(label, row.rest, style)
    else:
        ui.text(label, inset(rect, 8, 0), style, "centre")


def caption(ui: Ui, text: str, rect: FRect, value: str = "") -> None:
    """A small heading, and perhaps a value at the right."""
    row = Stack(rect)
    if value:
        ui.text(
            value,
            row.right(min(ui.text_width(value, theme.STRONG), rect.width * 0.7), 8),
            theme.STRONG,
            "right",
        )
    ui.text(text.upper(), row.rest, theme.CAPTION)


def side_steps(step: Callable[[int], None]) -> Callable[[Key], bool]:
    def keys(key: Key) -> bool:
        if key.chord in ("left", "right"):
            step(1 if key.name == "right" else -1)
        return key.chord in ("left", "right")

    return keys


def segmented(
    ui: Ui, key: str, rect: FRect, choices: Mapping[T, str], value: T, choose: Callable[[T], None]
) -> None:
    values = list(choices)
    index = values.index(value) if value in values else None

    def step(by: int) -> None:
        ui.audio.play("toggle")
        choose(values[0 if index is None else int(clamp(index + by, 0, len(values) - 1))])

    ui.add(Region(key, rect, keys=side_steps(step)))
    ui.box(rect, theme.WELL)
    style = theme.STRONG.sized(15)
    cells = word_columns(ui, inset(rect, 3), list(choices.values()), style, 12, 0)
    if index is not None:
        x = ui.ease(f"{key} x", cells[index].x - rect.x, 0.18)
        width = ui.ease(f"{key} width", cells[index].width, 0.18)
        ui.box(FRect(rect.x + x, cells[0].y, width, cells[0].height), theme.SELECTED, 10)
    for place, (cell, (option, label)) in enumerate(zip(cells, choices.items(), strict=True)):
        ui.add(Region(f"{key} {place}", cell, click=partial(choose, option), focusable=False))
        ink = mix(theme.QUIET, theme.TEXT, 1 if place == index else ui.glow(f"{key} {place}"))
        ui.text(label, inset(cell, 4, 0), style.tinted(ink), "centre")
    ui.focus_ring(key, rect)


def slider(ui: Ui, key: str, rect: FRect, value: int, values: range, choose: Callable[[int], None]) -> None:
    knob = min(24, rect.height - 4)
    track = around(rect.center, rect.width - knob, knob / 3)
    last = max(1, len(values) - 1)
    index = round(clamp((value - values.start) / values.step, 0, last))

    def go_to(place: float) -> None:
        chosen = values[round(clamp(place, 0, len(values) - 1))]
        if chosen != value:
            choose(chosen)
            ui.audio.play("toggle")

    def drag(point: Point) -> None:
        go_to((point[0] - track.x) / track.width * last)

    def press(press: Press) -> None:
        if press.button == LEFT:
            drag(press.point)

    ui.add(Region(key, rect, press=press, drag=drag, keys=side_steps(lambda by: go_to(index + by))))
    draw_track(ui, key, track, track.x + track.width * ui.ease(key, index / last, 0.1), knob)
    ui.focus_ring(key, rect)


def draw_track(ui: Ui, key: str, track: FRect, x: float, knob: float) -> None:
    """A slider's look: filled up to a knob of this width."""
    ui.box(track.inflate(knob / 2, 0), _TRACK)
    ui.box(FRect(track.x - knob / 4, track.y, x - track.x + knob / 4, track.height), theme.ACCENT)
    ui.disc((x, track.centery + 2), knob + 2, theme.BLACK, 0.25)
    ui.disc((x, track.centery), knob + 3 * ui.glow(key), theme.KNOB)


def switch(ui: Ui, key: str, rect: FRect, label: str, on: bool, choose: Callable[[bool], None]) -> None:
    ui.add(Region(key, rect, click=lambda: choose(not on)))
    row = Stack(rect)
    track = around(row.right(48, 12).center, 48, 28)
    share = ui.ease(key, on)
    ui.text(label, row.rest)
    ui.box(track, mix(mix(_TRACK, theme.GOOD, share), theme.WHITE, 0.1 * ui.glow(key)), 14)
    centre = (track.x + 14 + 20 * share, track.centery)
    ui.disc(centre, 22, theme.KNOB)
    if on:
        ui.icon("check", centre, mix(theme.GOOD, theme.BLACK, 0.4), 14)
    ui.focus_ring(key, rect.inflate(8, 0))


def stepper(
    ui: Ui,
    key: str,
    rect: FRect,
    value: int,
    values: range,
    choose: Callable[[int], None],
    label: str = "",
    icons: tuple[str, str] = ("minus", "plus"),
) -> None:
    def step(by: int) -> None:
        if value + by in values:
            choose(value + by)

    ui.add(Region(key, rect, keys=side_steps(step)))
    ui.box(rect, theme.WELL)
    row = Stack(inset(rect, 3))
    side = row.rest.height
    for icon, by, cell in ((icons[0], -1, row.left(side)), (icons[1], 1, row.right(side))):
        name, possible = f"{key} {icon}", value + by in values
        ui.add(Region(name, cell, click=partial(step, by), focusable=False))
        ui.box(cell, mix(theme.CONTROL, theme.SELECTED, ui.glow(name) * possible), 10)
        ui.icon(icon, cell.center, theme.TEXT if possible else theme.DISABLED, 16)
    ui.text(label or str(value), row.rest, theme.STRONG, "centre")
    ui.focus_ring(key, rect)


def pager(
    ui: Ui, key: str, rect: FRect, page: int, pages: int, choose: Callable[[int], None], label: str = ""
) -> None:
    stepper(ui, key, rect, page, range(pages), choose, label or f"{page + 1} / {pages}", ("left", "right"))


def list_row(
    ui: Ui, key: str, rect: FRect, action: Action, selected: bool = False, default: bool = False
) -> None:
    """The clickable ground of a row whose contents the caller draws."""
    ui.add(Region(key, rect, click=action, default=default))
    lit = 1 if selected or ui.focused(key) else ui.glow(key) * 0.55
    ui.box(
        rect, theme.SELECTED, 9, theme.FOCUS if ui.focused(key) else None, 1.5 + 1.5 * ui.focused(key), lit
    )


def progress_bar(ui: Ui, rect: FRect, share: float, colour: Colour = theme.ACCENT) -> None:
    ui.box(rect, theme.CONTROL)
    if share > 0:
        ui.box(FRect(rect.x, rect.y, max(rect.height, rect.width * clamp(share)), rect.height), colour)


def result_card(ui: Ui, rect: FRect, rise: float = 20) -> FRect:
    """A lit card that slides up into its place. Returns where it is now."""
    ui.need_height(rect.height)
    card = rect.move(0, rise * ui.ease("result", 0, 0.3, start=1))
    ui.card(card, highlight=1)
    return card
