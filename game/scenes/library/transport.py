"""Moving through a game's positions: step, scrub and autoplay, by mouse or keys."""

from collections.abc import Callable, Mapping
from functools import partial

from pygame import FRect

from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _
from game.ui.keys import Key
from game.ui.layout import Point, Stack, around, columns
from game.ui.motion import clamp
from game.ui.regions import LEFT, Press, Region

SCRUBBER_HEIGHT = 32

_SPEEDS = (1, 2, 4, 16)
_LEAP = 10
_KNOB = 20


def transport_keys() -> list[tuple[str, str]]:
    """For a list of keys."""
    return [
        (_("Left, Right"), _("One move back or on")),
        (_("Page Up, Page Down"), _("Ten moves back or on")),
        (_("Home, End"), _("The start, the end")),
        (_("Space"), _("Play or pause")),
        ("S", _("Speed")),
    ]


class Transport:
    """Holds a position from 0 to `last`. Its screen calls `update`, `key` and the `draw_` methods."""

    def __init__(
        self,
        ui: Ui,
        last: int,
        position: int = 0,
        moved: Callable[[int], None] | None = None,
        seconds: float = 0.8,
    ) -> None:
        """`moved` gets the position before each change; `seconds` is autoplay's time for a step."""
        self._ui, self._moved, self._seconds = ui, moved, seconds
        self.last, self.position = last, position
        self.playing = False
        self.speed = _SPEEDS[0]
        self._due = self._turned = 0.0

    def go(self, position: int) -> None:
        """Stop autoplay, and show this position."""
        self.playing = False
        self._show(position)

    def step(self, by: int) -> None:
        self.go(self.position + by)

    def turn_wheel(self, turn: float) -> None:
        """A touchpad sends fractions of a turn, which add up to steps."""
        self._turned -= turn
        if steps := int(self._turned):
            self._turned -= steps
            self.step(steps)

    def toggle(self) -> None:
        """Play or pause; from the end, play from the start."""
        self.playing = not self.playing and self.last > 0
        self._due = 0.7
        if self.playing and self.position == self.last:
            self._due = 0
            self._show(0)
        self._ui.redraw()

    def update(self, dt: float) -> None:
        if self.playing:
            steps, self._due = divmod(self._due + dt * self.speed / self._seconds, 1)
            if steps:
                self.playing = self.position + steps < self.last
                self._show(self.position + int(steps))

    def key(self, key: Key) -> bool:
        steps = {"left": -1, "right": 1, "page_up": -_LEAP, "page_down": _LEAP}
        steps |= {"home": -self.last, "end": self.last}
        if key.chord in steps:
            self.step(steps[key.chord])
        elif key.chord in ("space", "s"):
            self._ui.audio.play("toggle")
            (self.toggle if key.chord == "space" else self._next_speed)()
        else:
            return False
        return True

    def draw_buttons(self, ui: Ui, rect: FRect) -> None:
        """Five in a row: first, back, play, on, last."""
        back, on = self.position > 0, self.position < self.last
        buttons: tuple[tuple[str, str, widgets.Action, bool], ...] = (
            ("first", "first", partial(self.go, 0), back),
            ("back", "left", partial(self.step, -1), back),
            ("autoplay", "pause" if self.playing else "play", self.toggle, self.last > 0),
            ("on", "right", partial(self.step, 1), on),
            ("last", "last", partial(self.go, self.last), on),
        )
        for (key, icon, action, enabled), place in zip(buttons, columns(rect, 5, 10), strict=True):
            widgets.button(ui, key, place, "", action, icon=icon, enabled=enabled)

    def draw_scrubber(self, ui: Ui, rect: FRect, marks: Mapping[int, theme.Colour] | None = None) -> None:
        """A track to drag along, with a dot at each marked position, and autoplay's speed."""
        row = Stack(rect)
        speed = row.right(48, 8)
        lane = row.rest
        track = around(lane.center, lane.width - _KNOB, 7)

        def at(position: int) -> float:
            return track.x + track.width * position / max(1, self.last)

        def drag(point: Point) -> None:
            self.go(round((point[0] - track.x) / track.width * self.last))

        def press(press: Press) -> None:
            if press.button == LEFT:
                drag(press.point)

        ui.add(Region("scrubber", lane, press=press, drag=drag, wheel=self.turn_wheel, focusable=False))
        for position, colour in (marks or {}).items():
            ui.disc((at(position), track.y - 7), 6, colour)
        widgets.draw_track(ui, "scrubber", track, at(self.position), _KNOB)
        widgets.button(ui, "speed", speed, f"×{self.speed}", self._next_speed, "bare", tip=_("Speed"))

    def _next_speed(self) -> None:
        self.speed = _SPEEDS[(_SPEEDS.index(self.speed) + 1) % len(_SPEEDS)]

    def _show(self, position: int) -> None:
        before, self.position = self.position, int(clamp(position, 0, self.last))
        self._ui.redraw()
        if self.position != before:
            if self._moved:
                self._moved(before)
            else:
                self._ui.audio.play("step")
