"""The Color Lines board as the player sees it, a step behind the rules while a move plays out."""

import math
from collections import deque

from game.core.grid import Cell
from game.rules.lines import Arrived, Cleared, Event, LinesView, Rolled, find_path
from game.scenes.games.lines import art
from game.scenes.games.lines.effects import Effects
from game.ui import theme
from game.ui.board import Placement
from game.ui.context import Ui
from game.ui.layout import around
from game.ui.motion import between, clamp, ease_in_out, overshoot

_BOUNCE_SECONDS = 0.52


def _duration(event: Event) -> float:
    return min(0.5, 0.07 + 0.032 * len(event.path)) if isinstance(event, Rolled) else 0.2


class LinesBoard:
    def __init__(self, ui: Ui, view: LinesView) -> None:
        self._ui, self._grid = ui, view.options.grid
        self.effects = Effects(ui, self._grid)
        self.selected: Cell | None = None
        self._selected_at = 0.0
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
        self._target, self.selected = view, None
        if animate:
            self._events.extend(view.events)
            self._begin()
        else:
            self.effects.clear()
            self._settle()

    def update(self, dt: float) -> None:
        self.effects.update(dt)
        self._elapsed += dt
        if self._events and isinstance(event := self._events[0], Rolled):
            rolled = int(self._share * (len(event.path) - 1))
            if rolled != self._rolled:
                self._rolled = rolled
                self._ui.audio.play("roll")
        if self._events and self._elapsed >= _duration(self._events[0]):
            self._finish_event()

    def hurry(self) -> None:
        while self._events:
            self._finish_event()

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
            self._settle()
        elif isinstance(event := self._events[0], Rolled):
            self.balls[self._grid.offset(event.path[0])] = 0
        elif isinstance(event, Arrived):
            self._ui.audio.play("appear")

    def _finish_event(self) -> None:
        event = self._events.popleft()
        if isinstance(event, Rolled):
            self.balls[self._grid.offset(event.path[-1])] = event.colour
        elif isinstance(event, Arrived):
            self._previews = {}
            for cell, colour in event.balls:
                self.balls[self._grid.offset(cell)] = colour
        else:
            points = sum(line.points for line in event.lines)
            self.score += points
            self._ui.audio.play("clear-big" if points > 12 else "clear")
            for line in event.lines:
                self.effects.burst(line)
                for cell in line.cells:
                    self.balls[self._grid.offset(cell)] = 0
        self._begin()

    def draw(self, ui: Ui, place: Placement, aimed: Cell | None, faded: bool = False) -> None:
        """`faded` leaves only a trace of the balls, which have tumbled off."""
        width = place.cell * art.BALL
        if faded:
            opacity = 0.3 * ui.ease("trace", not self.effects.tumbling, 0.5)
            for cell, colour in zip(self._grid.cells(), self.balls, strict=True):
                art.draw_ball(ui, place.centre(cell), width, colour, opacity)
            return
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
        lift, squash = 0.1, 0.0
        if not ui.reduce_motion:
            height = abs(math.sin((ui.time - self._selected_at) * math.pi / _BOUNCE_SECONDS))
            lift, squash = 0.2 * height, 0.08 * clamp(1 - height / 0.4)
            ui.redraw()
        art.draw_resting_ball(ui, place.centre(cell), width, colour, lift, squash)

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
                start = art.PREVIEW if cell in self._previews else 0.05
                grown = start + (art.BALL - start) * overshoot(share)
                art.draw_resting_ball(ui, place.centre(cell), place.cell * grown, colour)
        else:
            for line in event.lines:
                for cell in line.cells:
                    halo = around(place.centre(cell), place.cell * 1.5)
                    ui.sprite("sprites/glow", halo, share, colour=art.shades(line.colour)[0])
                    art.draw_ball(ui, place.centre(cell), width * (1 + 0.18 * share), line.colour)
