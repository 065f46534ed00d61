"""The tree of variations on the screen. Only what is in sight is drawn."""

import math
from collections.abc import Callable

from pygame import FRect

from game.core.tree import Node
from game.scenes.games.in_a_row.look import Look
from game.scenes.games.in_a_row.study.tree_layout import Branch, Layout, number_after
from game.scenes.games.in_a_row.study.walk import Walk
from game.scenes.wording import joined
from game.ui import theme
from game.ui.board import Placement
from game.ui.context import Ui
from game.ui.fonts import printable
from game.ui.keys import Key
from game.ui.layout import Point, around
from game.ui.motion import clamp
from game.ui.regions import LEFT, Press, Region

KEY = "tree"

_LEAST_CELL, _STONE = 39, 27
_TIP_LENGTH = 60
_DRAG = 6
"""The pointer moves this far before a click becomes a drag."""
_FIGURES = (theme.Role("wood.white"), theme.Role("wood.black"))


class TreeView:
    def __init__(self, look: Look, go: Callable[[Node], None], keys: Callable[[Key], bool]) -> None:
        self._look, self._go, self._keys = look, go, keys
        self._shown: tuple[Walk, int, Node] | None = None
        self._layout: Layout | None = None
        self._corner: Point = (0, 0)
        """The column and row at the top left."""
        self._grip: Point | None = None
        self._dragged = False
        self._cell: float = _LEAST_CELL
        self.places: dict[Node, Point] = {}
        """Of the moves in sight."""

    def draw(self, ui: Ui, rect: FRect, walk: Walk) -> None:
        across = max(1, int(rect.width // _LEAST_CELL))
        cell = self._cell = rect.width / across
        down = rect.height / cell
        if self._layout is None or self._shown != (walk, walk.revision, walk.node):
            self._layout = Layout(walk.study.root, walk.node)
            self._shown, (column, row) = (walk, walk.revision, walk.node), self._layout.place
            self._corner = _reveal(self._corner[0], column, across), _reveal(self._corner[1], row, down)
        layout = self._layout
        self._corner = (
            clamp(self._corner[0], 0, max(0, layout.columns - across)),
            clamp(self._corner[1], 0, max(0, layout.rows - down)),
        )
        seconds = 0.001 if self._grip or ui.reduce_motion else 0.18
        left, top = (ui.ease(f"tree {axis}", value, seconds) for axis, value in enumerate(self._corner))
        area = FRect(rect.x - left * cell, rect.y - top * cell, 0, 0)
        place = Placement(walk.view.options.grid, area, cell)
        wheel = self._wheel if layout.rows > down else None
        ui.add(
            Region(KEY, rect, None, self._press, self._drag, self._release, wheel, self._keys, default=True)
        )
        self.places = {}
        with ui.clipped(rect):
            branches = [b for b in layout.branches if b.fork_row < top + down and b.row + 1 > top]
            for branch in branches:
                self._draw_track(ui, place, branch)
            columns = range(math.floor(left), math.ceil(left + across))
            for branch in branches:
                if branch.row < top + down:
                    self._draw_nodes(ui, place, branch, columns, layout)
            if pointed := ui.hovered(KEY) and self._node_at(ui.regions.pointer):
                ui.ring(self.places[pointed], _STONE + 8, theme.QUIET, 1.5)
                if pointed.stone and not self._grip:
                    words = " ".join(printable(pointed.comment[:_TIP_LENGTH]).split())
                    words += "…" * (len(pointed.comment) > _TIP_LENGTH)
                    ui.tip = (
                        joined(place.grid.name(pointed.stone.cell), words),
                        around(self.places[pointed], cell),
                    )
            ui.ring(place.centre(layout.place), _STONE + 10, theme.ACCENT, 2.5)
        ui.focus_ring(KEY, rect.inflate(0, -4))
        if layout.rows > down:
            length = max(20, rect.height * down / layout.rows)
            y = rect.y + (rect.height - length) * clamp(top / (layout.rows - down))
            ui.box(FRect(rect.right + 4, y, 4, length), theme.SELECTED)

    def _draw_track(self, ui: Ui, place: Placement, branch: Branch) -> None:
        (left, top), y = (
            place.centre((max(0, branch.column - 1), branch.fork_row)),
            place.centre((0, branch.row))[1],
        )
        right = place.centre((branch.column + len(branch.nodes) - 1, 0))[0]
        for bar in (FRect(left - 1.5, top, 3, y - top), FRect(left - 1.5, y - 1.5, right - left, 3)):
            if seen := bar.clip(ui.visible):
                ui.rule(seen, theme.OUTLINE)

    def _draw_nodes(self, ui: Ui, place: Placement, branch: Branch, columns: range, layout: Layout) -> None:
        number = branch.number
        for column, node in enumerate(branch.nodes[: max(0, columns.stop - branch.column)], branch.column):
            number = number_after(number, node)
            if column not in columns:
                continue
            x, y = self.places[node] = place.centre((column, branch.row))
            if node.stone:
                self._look.draw_badge(ui, (x, y), _STONE, node.stone.colour)
                style = theme.STRONG.sized(12.5 if number < 100 else 11).tinted(_FIGURES[node.stone.colour])
                ui.text(str(number), around((x, y), _STONE), style, "centre")
            elif node.passed is not None:
                self._look.draw_badge(ui, (x, y), _STONE, node.passed)
                ui.icon("minus", (x, y), _FIGURES[node.passed], 12)
            else:
                ui.box(around((x, y), _STONE - 3), theme.SELECTED, 7)
                ui.icon("pencil" if node.set_up or node.parent else "first", (x, y), theme.TEXT, 13)
            if node.comment:
                ui.dot((x + 12, y - 12), 8, theme.FOCUS)
            if layout.is_folded(node):
                ui.disc((x + 11, y + 12), 13, theme.SELECTED)
                ui.icon("plus", (x + 11, y + 12), theme.TEXT, 9)

    def _node_at(self, point: Point | None) -> Node | None:
        near = (
            node for node, at in self.places.items() if point and around(at, self._cell).collidepoint(point)
        )
        return next(near, None)

    def _wheel(self, turn: float) -> None:
        self._corner = self._corner[0], self._corner[1] - turn

    def _press(self, press: Press) -> None:
        # The first click may have brought another move under the pointer.
        if press.button == LEFT:
            self._grip, self._dragged = press.point, press.double

    def _drag(self, point: Point) -> None:
        if (grip := self._grip) and (self._dragged or math.dist(point, grip) > _DRAG):
            x, y = self._corner
            self._corner = x + (grip[0] - point[0]) / self._cell, y + (grip[1] - point[1]) / self._cell
            self._grip, self._dragged = point, True

    def _release(self, point: Point) -> None:
        if self._grip and not self._dragged and (node := self._node_at(point)):
            self._go(node)
        self._grip = None


def _reveal(first: float, index: int, room: float) -> float:
    """Scrolls as little as shows a column or row with its neighbours."""
    margin = min(2, (room - 1) // 2)
    return clamp(first, math.ceil(index + 1 + margin - room), index - margin)
