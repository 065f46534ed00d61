"""A shot or a salvo as it is seen and heard: the aim, the shells' flight, and what they do on landing."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from game.core.grid import Cell
from game.rules.sea_battle import Fired, Ship
from game.scenes.games.sea_battle.field import draw_sight, sea_art
from game.scenes.games.sea_battle.ships import ship_rect
from game.scenes.games.sea_battle.wording import sunk_text
from game.ui import theme
from game.ui.board import Placement
from game.ui.context import Ui
from game.ui.layout import Point, around
from game.ui.motion import between, clamp, ease_in_out, ease_out
from game.ui.shards import Shards
from game.ui.theme import Role

_SOUNDS = {"sunk": "sink", "hit": "hit", "miss": "splash"}
_SECONDS = {"miss": 0.8, "hit": 0.45, "sunk": 1.8}
_FOAM = Role("sea.foam")
_SPARKS = (Role("sea.hot"), Role("sea.fire"), Role("ship.dark"))
_WRECKAGE = (Role("ship.hull"), Role("ship.steel"), Role("ship.dark"), Role("ship.wood"), Role("sea.fire"))
_SIZE_STEPS = 10
"""Things that grow take only so many sizes, so that their pictures are made once."""


class Pace(NamedTuple):
    """Seconds for each part of a shot."""

    aim: float
    flight: float
    pause: float
    """After the landing, before the next shot is shown."""


PERSON = Pace(aim=0, flight=0.32, pause=0.35)
COMPUTER = Pace(aim=0.45, flight=0.4, pause=0.4)
FAST = Pace(aim=0, flight=0.16, pause=0.1)


@dataclass
class _Impact:
    fired: Fired
    age: float = 0


def landing_sound(shots: Sequence[Fired]) -> str:
    """That of the shot which did the most."""
    return next(sound for result, sound in _SOUNDS.items() if any(shot.result == result for shot in shots))


class ShotAnimation:
    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self.shown: tuple[Fired, ...] = ()
        """The shot or the salvo that is being shown."""
        self.landed = True
        self._pace = Pace(0, 0, 0)
        self._age = 0.0
        self._aimed_from: Point = (0, 0)
        self._impacts: list[_Impact] = []
        self._debris = [Shards(gravity=0, drag=0.03) for _owner in (0, 1)]

    def fire(self, shots: tuple[Fired, ...], pace: Pace, aimed_from: Cell) -> None:
        self.finish()
        self.shown, self.landed, self._pace, self._aimed_from = shots, False, pace, aimed_from
        self._age = -pace.aim
        if not pace.aim:
            self._ui.audio.play("fire")

    def finish(self) -> None:
        self._land()
        self.shown = ()

    def clear(self) -> None:
        self.shown, self.landed, self._impacts = (), True, []
        for debris in self._debris:
            debris.clear()

    def update(self, dt: float) -> None:
        if self._impacts or any(debris.moving for debris in self._debris):
            self._ui.redraw()
        for debris in self._debris:
            debris.update(dt)
        for impact in self._impacts:
            impact.age += dt
        self._impacts = [impact for impact in self._impacts if impact.age < _SECONDS[impact.fired.result]]
        if not self.shown:
            return
        if self._age < 0 <= self._age + dt:
            self._ui.audio.play("fire")
        self._age += dt
        if self._age >= self._pace.flight:
            self._land()
        is_eventful = len(self.shown) > 1 or self.shown[0].sunk
        if self._age >= self._pace.flight + self._pace.pause * (2 if is_eventful else 1):
            self.shown = ()

    def _land(self) -> None:
        if self.landed:
            return
        self.landed = True
        self._ui.audio.play(landing_sound(self.shown))
        self._ui.redraw()
        for shot in self.shown:
            self._impacts.append(_Impact(shot))
            if shot.result != "miss" and not self._ui.reduce_motion:
                self._throw_debris(shot)

    def _throw_debris(self, shot: Fired) -> None:
        debris = self._debris[1 - shot.seat]
        debris.burst((shot.cell[0] + 0.5, shot.cell[1] + 0.5), _SPARKS, 12, 5, size=0.08)
        for x, y in shot.sunk.cells if shot.sunk else ():
            debris.burst((x + 0.5, y + 0.5), _WRECKAGE, 8, 6.5)

    def draw(self, ui: Ui, places: Mapping[int, Placement]) -> None:
        """`places` are the fields by their owner's seat."""
        for owner, place in places.items():
            with ui.clipped(place.area):
                for impact in self._impacts:
                    if impact.fired.seat != owner:
                        _draw_impact(ui, place, impact)
                self._debris[owner].draw(ui, place)
        for impact in self._impacts:
            if impact.fired.sunk:
                _draw_name(ui, places[1 - impact.fired.seat], impact.fired.sunk, impact.age)
        for shot in () if self.landed else self.shown:
            target = places[1 - shot.seat]
            aimed = 1 if self._age >= 0 or ui.reduce_motion else 1.3 * (1 + self._age / self._pace.aim)
            draw_sight(ui, target, between(self._aimed_from, shot.cell, ease_in_out(aimed)), theme.ACCENT)
            if self._age >= 0 and not ui.reduce_motion:
                # From the middle of the field: a shell that left a ship would give the ship away.
                start = places[shot.seat].area.center
                _draw_shell(ui, start, target.centre(shot.cell), self._age / self._pace.flight)


def _stepped(share: float) -> float:
    return round(clamp(share) * _SIZE_STEPS) / _SIZE_STEPS


def _draw_shell(ui: Ui, start: Point, end: Point, share: float) -> None:
    def flown(part: float) -> Point:
        x, y = between(start, end, part)
        return x, y - 0.6 * math.dist(start, end) * part * (1 - part)

    ui.disc(between(start, end, share), 10, theme.BLACK, 0.25)
    for back in range(20, 0, -1):
        if (part := share - back * 0.009) > 0:
            colour = _SPARKS[0] if back < 6 else _FOAM
            ui.disc(flown(part), 10 - back // 3, colour, 0.6 * (1 - back / 21))
    ui.sprite("sprites/glow", around(flown(share), 34), 0.8, colour=_SPARKS[1])
    ui.disc(flown(share), 11, Role("sea.shell"))


def _draw_impact(ui: Ui, place: Placement, impact: _Impact) -> None:
    fired, share = impact.fired, impact.age / _SECONDS[impact.fired.result]
    if fired.sunk:
        _draw_sinking(ui, place, fired.sunk, fired.cell, impact.age)
    elif fired.result == "hit":
        _draw_blast(ui, place, fired.cell, share)
    else:
        _draw_splash(ui, place, fired.cell, share)


def _draw_ripple(ui: Ui, place: Placement, cell: Cell, share: float, reach: float) -> None:
    if 0 < share < 1:
        width = place.cell * (0.3 + reach * round(ease_out(share) * 24) / 24)
        ui.ring(place.centre(cell), width, _FOAM, place.cell * 0.05, 0.8 * (1 - share))


def _draw_splash(ui: Ui, place: Placement, cell: Cell, share: float) -> None:
    _draw_ripple(ui, place, cell, share, 1.3)
    _draw_ripple(ui, place, cell, share * 1.3 - 0.3, 0.8)
    ui.sprite("sprites/glow", place.rect(cell), clamp(1 - 2 * share), colour=_FOAM)
    rise = share / 0.7
    for drop in range(14 if rise < 1 and not ui.reduce_motion else 0):
        turn, height = drop * 2.4, 0.35 + drop % 4 * 0.2
        x = cell[0] + math.cos(turn) * rise * (1 - height * 0.7)
        y = cell[1] + math.sin(turn) * rise * 0.3 - 4 * height * rise * (1 - rise)
        ui.disc(place.centre((x, y)), place.cell * (0.08 + drop % 3 * 0.035), _FOAM, clamp(3 * (1 - rise)))


def _draw_blast(ui: Ui, place: Placement, cell: Cell, share: float) -> None:
    if 0 <= share < 1:
        size = place.cell * (1.2 if ui.reduce_motion else 0.8 + 1.3 * _stepped(ease_out(share)))
        ui.sprite("sprites/blast", around(place.centre(cell), size), clamp(2 * (1 - share)))


def _draw_sinking(ui: Ui, place: Placement, ship: Ship, struck: Cell, age: float) -> None:
    """The ship goes down over its wreck, while blasts run along it from the last hit."""
    sea_art(ui).draw_going_down(ui, place, ship, ease_in_out((age - 0.3) / 1.1))
    for cell in ship.cells:
        since = age - 0.09 * math.dist(cell, struck)
        _draw_ripple(ui, place, cell, (since - 0.45) / 0.9, 1.4)
        _draw_blast(ui, place, cell, since / 0.55)


def _draw_name(ui: Ui, place: Placement, ship: Ship, age: float) -> None:
    text, hull = sunk_text(ship.length), ship_rect(place, ship)
    tag = around(hull.center, ui.text_width(text, theme.STRONG) + 28, 32)
    tag.centery = hull.top - 22 if hull.top - 40 > place.area.top else hull.bottom + 22
    tag.clamp_ip(place.area)
    opacity = clamp(min(age, _SECONDS["sunk"] - age) / 0.2)
    ui.box(tag, theme.WELL, 16, theme.ACCENT, 1.5, opacity)
    ui.text(text, tag, theme.STRONG, "centre", opacity)
