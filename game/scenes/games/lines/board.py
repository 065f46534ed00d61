"""The Color Lines board as the player sees it, a step behind the rules while a move plays out."""

import math
from collections import deque

from pygame import FRect

from game.core.grid import Cell
from game.rules.lines import Arrived, Cleared, Event, LinesView, Rolled, find_path
from game.rules.lines.arcade import level_at, level_number
from game.rules.lines.pieces import FREE, STONE
from game.scenes.games.lines import art
from game.scenes.games.lines.effects import Effects
from game.ui import theme
from game.ui.board import Placement
from game.ui.context import Ui
from game.ui.i18n import _
from game.ui.layout import Point, around
from game.ui.motion import between, clamp, ease_in_out, overshoot

_BOUNCE_SECONDS = 0.52
_FASTER = 3
_DANGER = theme.Role("lines.danger")
_PULSE_SECONDS = 0.5
_HIGHEST_COMBO_SOUND = 6


def _duration(event: Event) -> float:
    return min(0.5, 0.07 + 0.032 * len(event.path)) if isinstance(event, Rolled) else 0.2


def danger(view: LinesView) -> float:
    """0 while four moves can go without a clear, then rising to 1 as the board fills."""
    turn = level_at(view.options, view.lines).arrivals
    room = min(4 * turn, len(view.board) // 4)
    free = view.board.count(FREE)
    return 1 - (free - 1) / room if 0 < free <= room else 0


def _sounds(event: Cleared) -> list[str]:
    sounds = ["clear-big" if event.points > 12 else "clear"]
    if event.multiplier > 1:
        sounds = [f"combo-{min(event.multiplier, _HIGHEST_COMBO_SOUND)}"]
    return sounds + ["blast"] * bool(event.blasts) + ["crumble"] * any(p == STONE for _, p in event.damage)


def _level_news(before: LinesView, after: LinesView) -> str:
    old, new = level_at(before.options, before.lines), level_at(after.options, after.lines)
    if new.colours > old.colours:
        return _("A new colour")
    if new.arrivals > old.arrivals:
        return _("More balls each turn")
    return _("More stones") if new.stones > old.stones else ""


class LinesBoard:
    def __init__(self, ui: Ui, view: LinesView, scored: bool, key: str = "") -> None:
        """`key` tells it from another board on the screen."""
        self._ui, self._grid, self._key = ui, view.options.grid, key
        self.effects = Effects(ui, self._grid, scored=scored)
        self.selected: Cell | None = None
        self.carried: Point | None = None
        """Where the selected ball is, while it is dragged."""
        self._selected_at = 0.0
        self._pulse = 0.0
        self._events: deque[Event] = deque()
        self._elapsed = 0.0
        self._rolled = 0
        self._target = view
        self._settle()

    @property
    def busy(self) -> bool:
        return bool(self._events)

    def select(self, cell: Cell | None) -> None:
        """Picking the selected ball puts it down, unless that was a double click."""
        if cell == self.selected and self._ui.time - self._selected_at > _BOUNCE_SECONDS:
            cell = None
        self.selected, self._selected_at = cell, self._ui.time

    def show(self, view: LinesView, animate: bool) -> None:
        self.hurry()
        self._target, self.selected, self.carried = view, None, None
        if animate:
            self._events.extend(view.events)
            self._begin()
        else:
            self.effects.clear()
            self._settle()

    def amend(self, view: LinesView) -> None:
        """More has become known of the position that is being shown."""
        self._target = view
        if self.selected and not view.board[self._grid.offset(self.selected)]:
            self.selected = self.carried = None
        if not self._events:
            self._settle()

    def skip_roll(self) -> None:
        """For a ball that was carried to its cell."""
        if self._events and isinstance(self._events[0], Rolled):
            self._sound("roll")
            self._finish_event()

    def update(self, dt: float, fast: bool = False) -> None:
        self.effects.update(dt)
        self._elapsed += dt * (_FASTER if fast else 1)
        if self._pulse:
            self._pulse = max(0, self._pulse - dt)
            self._ui.redraw()
        if self._events and isinstance(event := self._events[0], Rolled):
            rolled = int(self._share * (len(event.path) - 1))
            if rolled != self._rolled:
                self._rolled = rolled
                self._sound("roll")
        if self._events and self._elapsed >= _duration(self._events[0]):
            self._finish_event()

    def hurry(self) -> None:
        while self._events:
            self._finish_event()

    def _sound(self, effect: str) -> None:
        self._ui.audio.play(effect)

    @property
    def _share(self) -> float:
        return clamp(self._elapsed / _duration(self._events[0]))

    def _settle(self) -> None:
        self.view = self._target
        """The last view that was shown to its end."""
        self.balls = bytearray(self.view.board)
        self.score = self.view.score
        self._previews = dict(zip(self.view.next_cells, self.view.next_colours, strict=False))

    def _begin(self) -> None:
        self._elapsed, self._rolled = 0, 0
        if not self._events:
            self._announce()
            self._settle()
        elif isinstance(event := self._events[0], Rolled):
            self.balls[self._grid.offset(event.path[0])] = 0
        elif isinstance(event, Arrived):
            self._sound("appear")

    def _announce(self) -> None:
        """What the move that has just been shown has led to."""
        before, after = self.view, self._target
        if after.options.arcade and (level := level_number(after.lines)) > level_number(before.lines):
            self.effects.announce(
                lambda: _("Level {number}").format(number=level), lambda: _level_news(before, after)
            )
            self._sound("level-up")
        if danger(after):
            self._pulse = _PULSE_SECONDS
            self._sound("heartbeat")

    def _finish_event(self) -> None:
        event = self._events.popleft()
        if isinstance(event, Rolled):
            self.balls[self._grid.offset(event.path[-1])] = event.colour
        elif isinstance(event, Arrived):
            self._previews = {}
            for cell, colour in event.balls:
                self.balls[self._grid.offset(cell)] = colour
        else:
            self.score += event.points
            self.effects.clear_away(event)
            for sound in _sounds(event):
                self._sound(sound)
            for cell in event.cells:
                self.balls[self._grid.offset(cell)] = FREE
        self._begin()

    def draw(self, ui: Ui, rect: FRect, aimed: Cell | None, faded: bool = False) -> Placement:
        """Returns where a shake has put it. `faded` leaves a trace of the balls, which have tumbled off."""
        rect = rect.move([share * rect.width / 9 for share in self.effects.shake])
        place = art.draw_board(ui, rect, self._grid)
        if faded:
            opacity = 0.3 * ui.ease(f"trace {self._key}", not self.effects.tumbling, 0.5)
            for cell, piece in zip(self._grid.cells(), self.balls, strict=True):
                if piece:
                    art.draw_ball(ui, place.centre(cell), place.cell * art.BALL, piece, opacity)
        else:
            self._draw_danger(ui, rect, place)
            self._draw_play(ui, place, aimed)
        return place

    def _draw_danger(self, ui: Ui, rect: FRect, place: Placement) -> None:
        """The frame and the last free cells turn red, and beat twice after each move."""
        level = danger(self.view)
        if not (heat := ui.ease(f"danger {self._key}", level and 0.6 + 0.4 * level, 0.4)):
            return
        beat = 0 if ui.reduce_motion else math.sin(self._pulse / _PULSE_SECONDS * math.tau) ** 2
        ui.box(rect, None, theme.CARD_RADIUS, theme.mix(theme.CARD_EDGE, _DANGER, heat), 3 + 4 * beat)
        for cell, piece in zip(self._grid.cells(), self.balls, strict=True):
            if not piece:
                tile = art.tile_rect(ui, place, cell)
                ui.box(tile, _DANGER, place.cell * 0.14, opacity=heat * (0.45 + 0.25 * beat))

    def _draw_play(self, ui: Ui, place: Placement, aimed: Cell | None) -> None:
        if aimed:
            ui.box(art.tile_rect(ui, place, aimed), theme.SELECTED, place.cell * 0.14)
        if self.selected:
            art.draw_selection(ui, place, self.selected)
        event = self._events[0] if self._events else None
        for cell, colour in self._previews.items():
            if not self.balls[self._grid.offset(cell)] and not isinstance(event, Arrived):
                art.draw_ball(ui, place.centre(cell), place.cell * art.PREVIEW, colour)
        bursting = [cell for line in event.lines for cell in line.cells] if isinstance(event, Cleared) else []
        art.draw_balls(ui, place, self.balls, skip=[*bursting, *filter(None, [self.selected])])
        if self.selected:
            self._draw_selected(ui, place, self.selected, aimed)
        if event:
            self._draw_event(ui, place, event)

    def draw_hint(self, ui: Ui, place: Placement, start: Cell, goal: Cell, aimed: Cell | None) -> None:
        """The ball, its way and its goal. The way yields to the one that the player is trying."""
        path = find_path(self.balls, start, goal)
        share = 1 if ui.reduce_motion else ui.ease(f"hint {start} {goal}", 1, 0.45, start=0)
        if not (self.selected and aimed and not self.balls[self._grid.offset(aimed)]):
            art.draw_path(ui, place, path[: 1 + math.ceil(share * (len(path) - 1))], theme.GOOD)
        if start != self.selected:
            art.draw_selection(ui, place, start, theme.GOOD)
            art.draw_resting_ball(
                ui, place.centre(start), place.cell * art.BALL, self.balls[self._grid.offset(start)]
            )
        art.draw_selection(ui, place, goal, theme.GOOD)
        art.draw_ball(
            ui, place.centre(goal), place.cell * art.BALL, self.balls[self._grid.offset(start)], 0.45 * share
        )
        for cell in self._previews.keys() & path[1:]:
            art.draw_ball(ui, place.centre(cell), place.cell * art.PREVIEW, self._previews[cell])

    def _draw_selected(self, ui: Ui, place: Placement, cell: Cell, aimed: Cell | None) -> None:
        colour, width = self.balls[self._grid.offset(cell)], place.cell * art.BALL
        if aimed and not self.balls[self._grid.offset(aimed)]:
            if path := find_path(self.balls, cell, aimed):
                art.draw_path(ui, place, path)
                art.draw_ball(ui, place.centre(aimed), width, colour, 0.42)
            else:
                ui.icon("close", place.centre(aimed), theme.BAD, place.cell * 0.42)
        if self.carried:
            art.draw_ball(ui, place.centre(cell), width, colour, 0.25)
            held = around(self.carried, width).clamp(place.area)
            art.draw_resting_ball(ui, held.center, width * 1.08, colour, lift=0.12)
            return
        lift, squash = 0.1, 0.0
        if not ui.reduce_motion:
            height = abs(math.sin((ui.time - self._selected_at) * math.pi / _BOUNCE_SECONDS))
            lift, squash = 0.2 * height, 0.08 * clamp(1 - height / 0.4)
            ui.redraw()
        art.draw_resting_ball(ui, place.centre(cell), width, colour, lift, squash)

    def _draw_arrival(self, ui: Ui, place: Placement, cell: Cell, piece: int) -> None:
        start = art.PREVIEW if cell in self._previews else 0.05
        grown = start + (art.BALL - start) * overshoot(self._share)
        art.draw_resting_ball(ui, place.centre(cell), place.cell * art.BALL, piece, grown=grown / art.BALL)

    def _draw_event(self, ui: Ui, place: Placement, event: Event) -> None:
        width, share = place.cell * art.BALL, self._share
        if isinstance(event, Rolled):
            along = ease_in_out(share) * (len(event.path) - 1)
            step = min(int(along), len(event.path) - 2)
            art.draw_path(ui, place, event.path[step + 1 :])
            at = between(event.path[step], event.path[step + 1], along - step)
            turns = max(1, round(len(event.path) / 4)) * math.tau * ease_in_out(share)
            art.draw_resting_ball(ui, place.centre(at), width, event.colour, angle=turns)
        elif isinstance(event, Arrived):
            for cell, colour in event.balls:
                self._draw_arrival(ui, place, cell, colour)
        else:
            for line in event.lines:
                for cell in line.cells:
                    halo = around(place.centre(cell), place.cell * 1.5)
                    ui.sprite("sprites/glow", halo, share, colour=art.shades(line.colour)[0])
                    piece = self.balls[self._grid.offset(cell)]
                    art.draw_ball(ui, place.centre(cell), width, piece, grown=1 + 0.18 * share)
