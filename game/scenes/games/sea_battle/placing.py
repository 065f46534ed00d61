"""The screen on which a player lays out a fleet, by dragging, by clicks or by keys."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.core.grid import Cell
from game.rules.sea_battle import Fleet, SeaBattleOptions, random_fleet
from game.scenes.games.sea_battle.dock import draw_dock
from game.scenes.games.sea_battle.field import draw_field, untouched_field
from game.scenes.games.sea_battle.fleet_editor import FleetEditor, Held
from game.scenes.games.sea_battle.ships import ship_picture, ship_rect
from game.scenes.games.sea_battle.wording import REFUSALS
from game.ui import theme, widgets
from game.ui.board import Placement, draw_cursor
from game.ui.context import Ui
from game.ui.i18n import _, pgettext
from game.ui.keys import ARROWS, Key
from game.ui.layout import Point, Stack, around, board_and_panel, columns, inset
from game.ui.motion import clamp
from game.ui.regions import LEFT, Press, Region
from game.ui.scroll import scrolling

_FIELD = "field"
_DRAG_STARTS = 8
_WHEEL_SECONDS = 0.25
"""A touchpad sends one swipe as many small turns."""

_Draw = Callable[[Ui, FRect], None]


class PlacingActions(NamedTuple):
    start: Callable[[Fleet, FRect], None]
    refuse: Callable[[str, FRect | None], None]
    clear_refusal: Callable[[], None]
    next_seed: Callable[[], int]


class Placing:
    def __init__(
        self, ui: Ui, options: SeaBattleOptions, actions: PlacingActions, last_fleet: Fleet | None
    ) -> None:
        """Without a `last_fleet` there is no button for it; an empty one greys the button."""
        self._ui, self._actions, self._last_fleet = ui, actions, last_fleet
        self.editor = FleetEditor(options, random_fleet(options, actions.next_seed()))
        self.place = Placement(options.grid, FRect(), 1)
        self._cursor: Cell = (options.size // 2, options.size // 2)
        self._pressed_at: Point | None = None
        """Where the button went down, if that picked a ship up."""
        self._grip_offset: Point = (0, 0)
        """From the pointer to the middle of the cell by which the ship is held."""
        self._wheeled_at = -math.inf

    def key(self, key: Key) -> bool:
        regions = self._ui.regions
        if key.chord in ARROWS and not regions.by_keyboard:
            # Whoever reaches for the arrows wants to move ships, not to walk through the buttons.
            regions.focus, regions.by_keyboard = _FIELD, True
            return True
        if not (self.editor.hand or self._is_pointed_at):
            return False
        if key.chord == "r":
            self._turn()
        elif key.chord in ("delete", "backspace"):
            if self.editor.hand or self.editor.lift(self._cell):
                self._send_to_dock()
        else:
            return False
        return True

    def put_back(self) -> bool:
        """Returns whether a ship was in the hand."""
        held = self.editor.hand is not None
        self.editor.put_back()
        if held:
            self._sound("ship-drop")
        return held

    @property
    def _is_pointed_at(self) -> bool:
        return self._ui.hovered(_FIELD) or self._ui.focused(_FIELD)

    @property
    def _point(self) -> Point:
        regions = self._ui.regions
        if regions.by_keyboard or regions.pointer is None:
            return self.place.centre(self._cursor)
        slip = self._grip_offset if self.editor.hand else (0, 0)
        return regions.pointer[0] + slip[0], regions.pointer[1] + slip[1]

    @property
    def _cell(self) -> Cell:
        return self.place.cell_at(self._point)

    def _is_near_field(self, held: Held) -> bool:
        return any(map(self.place.grid.holds, held.at(self._cell).cells))

    def _sound(self, effect: str) -> None:
        self._ui.audio.play(effect)
        self._actions.clear_refusal()

    def _refuse(self, code: str, key: str) -> None:
        region = self._ui.regions.find(key)
        self._actions.refuse(code, region.rect if region else None)

    def _press(self, press: Press) -> None:
        if press.button != LEFT:
            self._turn()
        elif self.editor.hand:
            self._drop()
        elif self.editor.lift(cell := self.place.cell_at(press.point)):
            x, y = self.place.centre(cell)
            self._pressed_at, self._grip_offset = press.point, (x - press.point[0], y - press.point[1])
            self._ui.regions.focus = _FIELD
            self._sound("ship-lift")

    def _release(self, point: Point) -> None:
        """After a mere click the ship stays in the hand, until the next one."""
        pressed_at, self._pressed_at = self._pressed_at, None
        if pressed_at and math.dist(pressed_at, point) > _DRAG_STARTS:
            self._drop(dragged=True)

    def _drop(self, dragged: bool = False) -> None:
        if (held := self.editor.hand) is None:
            return
        cell = self._cell
        if not self._is_near_field(held):
            self._send_to_dock()
        elif (code := self.editor.why_not(cell)) is None:
            self.editor.drop(cell)
            self._sound("ship-drop")
        elif dragged:
            self.editor.put_back()
            self._actions.refuse(code, ship_rect(self.place, held.at(cell)))
        else:
            self._sound("refuse")  # The reason is on show already.
        if not self._ui.regions.by_keyboard:
            self._ui.regions.focus = None

    def _send_to_dock(self) -> None:
        self.editor.hand = None
        self._sound("ship-lift")

    def _turn(self) -> None:
        """A ship that has no room to turn where it lies stays in the hand."""
        cell, was_held = self._cell, self.editor.hand is not None
        if was_held or self.editor.lift(cell):
            self.editor.turn(cell)
            self._grip_offset = (0, 0)
            self._sound("ship-turn")
            if not was_held and not self.editor.drop_across(cell):
                self._ui.regions.focus = _FIELD

    def _press_turn(self) -> None:
        """The pointer is on the button, so a ship that was lifted turns where it lay."""
        editor = self.editor
        if editor.hand and not editor.hand.origin:
            editor.turn(self._cell)
        else:
            editor.put_back()
            if not editor.turn_selected():
                self._refuse("no_room_to_turn" if editor.ships else "nothing_to_turn", "turn")
                return
        self._sound("ship-turn")

    def _wheel(self, amount: float) -> None:
        if amount and self._ui.time - self._wheeled_at > _WHEEL_SECONDS:
            self._turn()
        self._wheeled_at = self._ui.time

    def _field_key(self, key: Key) -> bool:
        if key.chord not in ARROWS and not key.activates:
            return False
        (x, y), (dx, dy), last = self._cell, ARROWS.get(key.name, (0, 0)), self.editor.options.size - 1
        self._cursor = (int(clamp(x + dx, 0, last)), int(clamp(y + dy, 0, last)))
        self._ui.regions.by_keyboard = True
        if not key.activates:
            return True
        if self.editor.hand:
            self._drop()
        elif self.editor.lift(self._cursor):
            self._sound("ship-lift")
        elif docked := self.editor.docked:
            self._take(docked[0])
        return True

    def _take(self, length: int) -> bool:
        self.editor.put_back()
        if length not in self.editor.docked:
            self._refuse("none_in_dock", f"dock {length}")
            return False
        self.editor.take(length)
        self._grip_offset, self._ui.regions.focus = (0, 0), _FIELD
        self._sound("ship-lift")
        return True

    def _dock_press(self, length: int, press: Press) -> None:
        if press.button != LEFT or self.editor.hand:
            self._press(press)
        elif self._take(length):
            self._pressed_at = press.point

    def _dock_key(self, length: int, key: Key) -> bool:
        if key.activates:
            self._take(length)
        return key.activates

    def _lay_out(self, fleet: Fleet) -> None:
        self.editor.lay_out(fleet)
        self._sound("ship-drop" if fleet else "ship-lift")

    def _shuffle(self) -> None:
        self._lay_out(random_fleet(self.editor.options, self._actions.next_seed()))

    def _recall(self) -> None:
        if self._last_fleet:
            self._lay_out(self._last_fleet)
        else:
            self._refuse("no_last_fleet", "last fleet")

    def _finish(self, button: FRect) -> None:
        self.editor.put_back()
        if self.editor.docked:
            self._actions.refuse("wrong_fleet", button)
        else:
            self._actions.start(tuple(self.editor.ships), button)

    def draw(self, ui: Ui, area: FRect, heading: str, time: float, draw_way_out: _Draw) -> None:
        editor = self.editor
        board, panel = board_and_panel(area)
        panel = around(panel.center, panel.width, max(panel.height, min(608, area.height - 24)))
        ui.add(Region("around the field", area, press=self._press, wheel=self._wheel, focusable=False))
        field = untouched_field(tuple(editor.ships))
        self.place = place = draw_field(
            ui, board, editor.options, field, time=time, margins=bool(editor.hand)
        )
        ui.add(Region(_FIELD, place.area, press=self._press, release=self._release, keys=self._field_key))
        with scrolling(ui, "panel", panel) as room:
            self._draw_panel(ui, room, heading, draw_way_out)
        if editor.hand:
            self._draw_held(ui, editor.hand)
        elif selected := editor.selected:
            if self._is_pointed_at and (ship := editor.ship_at(self._cell)):
                ui.box(ship_rect(place, ship), None, 10, theme.FOCUS, 2, 0.7)
            ui.box(ship_rect(place, selected), None, 10, theme.ACCENT, 2, 0.9)
        draw_cursor(ui, _FIELD, place, self._cursor)

    def _draw_held(self, ui: Ui, held: Held) -> None:
        place, ship = self.place, held.at(self._cell)
        spot, near = ship_rect(place, ship), self._is_near_field(held)
        code = self.editor.why_not(self._cell) if near else None
        if near:
            ui.box(spot.clip(place.area), theme.BAD if code else theme.GOOD, 10, theme.WHITE, 2, 0.6)
        (x, y), (grip_x, grip_y) = self._point, place.centre(self._cell)
        hull = spot.move(x - grip_x, y - grip_y - 3)
        picture = ship_picture(ui, held.length, ui.px(place.cell), held.vertical, "bad" if code else "afloat")
        ui.blit(picture, hull.center, 1 if near else 0.7)
        if code:
            ui.tip = (_(REFUSALS[code]), hull.union(spot))

    def _draw_panel(self, ui: Ui, panel: FRect, heading: str, draw_way_out: _Draw) -> None:
        ui.card(panel)
        is_low = panel.height < 580  # Then three buttons share a row.
        rows = Stack(inset(panel, theme.PADDING, 14 if is_low else 22))
        ui.text(heading, rows.top(36, 4), theme.HEADING)
        if ui.regions.by_keyboard:
            help_text = _("On the field, Enter lifts and drops a ship, R turns it and Delete removes it.")
        else:
            help_text = _("Drag a ship to move it. Turn is for the framed ship; a right-click turns any.")
        ui.paragraph(
            help_text, Stack(rows.top(44 if is_low and panel.width > 400 else 62, 6)), theme.NOTE.sized(14)
        )
        start, extras = rows.bottom(46 if is_low else 54, 12), rows.bottom(theme.CONTROL_HEIGHT, 12)
        if is_low:
            labels = (pgettext("a ship", "Turn"), _("Random"), _("Clear"))
            turn, shuffle, clear = widgets.button_row(ui, rows.bottom(theme.CONTROL_HEIGHT, 10), labels)
        else:
            shuffle, clear = columns(rows.bottom(theme.CONTROL_HEIGHT, 12), 2, 12)
            turn = rows.bottom(theme.CONTROL_HEIGHT, 14)
        ui.need_height(rows.taken + 68 + 22 * len(set(self.editor.options.ships)))
        draw_dock(ui, rows.rest, self.editor, self._dock_press, self._release, self._dock_key)
        widgets.button(ui, "turn", turn, pgettext("a ship", "Turn"), self._press_turn, icon="turn")
        widgets.button(ui, "random", shuffle, _("Random"), self._shuffle)
        widgets.button(ui, "clear", clear, _("Clear"), partial(self._lay_out, ()))
        if self._last_fleet is not None:
            recall, extras = columns(extras, 2, 12)
            enabled = bool(self._last_fleet)
            widgets.button(ui, "last fleet", recall, _("Last fleet"), self._recall, enabled=enabled)
        draw_way_out(ui, extras)
        finish, ready = partial(self._finish, start), not self.editor.left_to_place
        widgets.button(
            ui, "start", start, _("Start the battle"), finish, "accent", enabled=ready, default=True
        )
