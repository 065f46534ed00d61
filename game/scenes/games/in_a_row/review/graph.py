"""Who was ahead, move by move. It is also the review's scrubber."""

from pygame import FRect, Surface

from game.ai.coach.review import Review
from game.core.colour import Colour
from game.scenes.games.in_a_row.review.card import colour_of
from game.scenes.games.in_a_row.review.wording import TONES
from game.scenes.library.transport import Transport
from game.ui import sprites, theme
from game.ui.context import Ui
from game.ui.layout import Point
from game.ui.regions import LEFT, Press, Region
from game.ui.theme import Role, css

Inks = tuple[theme.Colour, theme.Colour]

INKS: dict[str, Inks] = {
    "gomoku": (Role("graph.black"), Role("graph.white")),
    "tic-tac-toe": (Role("graph.cross"), Role("graph.nought")),
}
"""Black's share is drawn from the bottom."""

_EVEN = Role("graph.even")
_RIM = 0.025
"""The least share of the height that either side gets, so that a won position still shows both inks."""
_SNAP = 7


def _level(chance: float) -> float:
    return _RIM + (1 - 2 * _RIM) * (1 - chance)


def _paint(ui: Ui, size: sprites.Size, chances: tuple[float | None, ...], inks: Inks) -> Surface:
    (width, height), scale = size, ui.scale
    step = width / max(1, len(chances) - 1)
    known = [(step * n, height * _level(chance)) for n, chance in enumerate(chances) if chance is not None]
    body = f'<rect width="{width}" height="{height}" fill="{css(ui.rgb(theme.CONTROL))}"/>'
    if len(known) > 1:
        left, curve = known[0][0], " ".join(f"{x:.1f},{y:.1f}" for x, y in known)
        body += f'<rect x="{left:.1f}" width="{width}" height="{height}" fill="{css(ui.rgb(inks[1]))}"/>'
        body += (
            f'<polygon points="{curve} {width},{height} {left:.1f},{height}" fill="{css(ui.rgb(inks[0]))}"/>'
        )
    body += (
        f'<path d="M0 {height // 2}.5H{width}" stroke="{css(ui.rgb(_EVEN))}" stroke-width="{scale:.1f}" '
        f'stroke-dasharray="{4 * scale:.1f} {3 * scale:.1f}"/>'
    )
    return sprites.round_off(sprites.from_svg(body, size), round(8 * scale))


def draw_graph(ui: Ui, rect: FRect, review: Review, transport: Transport, inks: Inks) -> None:
    last = max(1, transport.last)

    def across(position: int) -> float:
        return rect.x + rect.width * position / last

    def under(point: Point) -> int:
        return min(transport.last, max(0, round((point[0] - rect.x) / rect.width * last)))

    def press(press: Press) -> None:
        nearest = min(review.marks, key=lambda number: abs(across(number) - press.point[0]), default=None)
        if press.button == LEFT:
            snaps = nearest is not None and abs(across(nearest) - press.point[0]) <= _SNAP
            transport.go(nearest if nearest and snaps else under(press.point))

    def drag(point: Point) -> None:
        if abs(across(transport.position) - point[0]) > _SNAP or transport.position not in review.marks:
            transport.go(under(point))

    ui.add(
        Region(
            "graph", rect.inflate(16, 12), press=press, drag=drag, wheel=transport.turn_wheel, focusable=False
        )
    )
    chances = tuple(review.chance(position, Colour.BLACK) for position in range(transport.last + 1))
    size = ui.pixels(rect).size
    ui.picture(ui.cached(("graph", size, chances, inks), lambda: _paint(ui, size, chances, inks)), rect)
    if ui.hovered("graph") and ui.regions.pointer:
        ui.rule(FRect(across(under(ui.regions.pointer)), rect.y, 1, rect.height), theme.DISABLED)
    ui.rule(FRect(across(transport.position) - 1, rect.y, 2, rect.height), theme.ACCENT)
    for number, kind in review.marks.values():
        centre = across(number), rect.y + rect.height * _level(chances[number] or 0)
        width = 14 if number == transport.position else 10
        ui.disc(centre, width + 3, theme.CARD)
        ui.disc(centre, width, colour_of(TONES[kind]))
