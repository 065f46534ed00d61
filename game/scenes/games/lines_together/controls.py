"""The pointer and the keys on the world."""

from collections.abc import Callable

from game.core.grid import Cell
from game.rules.lines_together.lattice import LATTICE, PLACES, cell_of, is_corridor
from game.scenes.games.lines_together import art
from game.ui import theme
from game.ui.board import Placement
from game.ui.context import Ui
from game.ui.keys import ARROWS, Key
from game.ui.layout import Point
from game.ui.motion import clamp
from game.ui.regions import LEFT, Press, Region


def _nearest_place(cell: Point) -> Cell:
    x, y = (int(clamp(at // 2, 0, PLACES.width - 1)) for at in cell)
    return x, y


def _target(ground: Placement, point: Point) -> tuple[Cell, Cell | None]:
    """The cell under a point, and the place if that is one. A tile is wider than its cell."""
    x, y = (point[0] - ground.area.x) / ground.cell, (point[1] - ground.area.y) / ground.cell
    place = _nearest_place((x - 0.5, y - 0.5))
    cell = (int(clamp(x, 0, LATTICE.width - 1)), int(clamp(y, 0, LATTICE.height - 1)))
    if art.tile_rect(ground, place).inflate(-ground.cell / 5, -ground.cell / 5).collidepoint(point):
        return cell_of(place), place
    return cell, None if is_corridor(cell) else place


class Controls:
    KEY = "world"

    def __init__(
        self,
        arrow: Callable[[str, bool], None],
        go: Callable[[Cell, Cell | None], None],
        mark: Callable[[Cell], None],
    ) -> None:
        """`arrow` also hears whether it is a reach, and `go` gets a cell and perhaps its place."""
        self._arrow, self._go, self._mark = arrow, go, mark
        self.cursor: Cell | None = None
        """The place that the keyboard is about to mark."""

    def draw(self, ui: Ui, ground: Placement, own: Cell | None) -> None:
        def press(press: Press) -> None:
            self.cursor = None
            if press.button == LEFT:
                self._go(*_target(ground, press.point))
            else:
                x, y = press.point[0] - ground.area.x, press.point[1] - ground.area.y
                self._mark(_nearest_place((x / ground.cell - 0.5, y / ground.cell - 0.5)))

        ui.add(Region(self.KEY, ground.area, press=press, keys=lambda key: self._key(key, own), default=True))
        if self.cursor:
            art.draw_outline(ui, ground, self.cursor, theme.FOCUS)
        elif own and ui.hovered(self.KEY) and ui.regions.pointer:
            cell, place = _target(ground, ui.regions.pointer)
            if place:
                art.draw_outline(ui, ground, place, theme.DISABLED)
            else:
                ui.ring(ground.centre(cell), ground.cell * 0.5, theme.QUIET, 2)

    def _key(self, key: Key, own: Cell | None) -> bool:
        if key.activates and own:
            if self.cursor:
                self._mark(self.cursor)
            self.cursor = None if self.cursor else _nearest_place(own)
        elif self.cursor and key.chord == "escape":
            self.cursor = None
        elif key.name not in ARROWS or key.alt:
            return False
        elif self.cursor:
            moved = (self.cursor[0] + ARROWS[key.name][0], self.cursor[1] + ARROWS[key.name][1])
            self.cursor = moved if PLACES.holds(moved) else self.cursor
        elif not key.repeated:  # The pilot repeats a held key at its own pace.
            self._arrow(key.name, key.ctrl or key.shift)
        return True
