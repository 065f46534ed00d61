"""The world as the player sees it: agents and balls gliding after the views, over what is remembered."""

import math
from collections import Counter, deque
from dataclasses import dataclass, field

from pygame import FRect

from game.ai.cast import rival_named
from game.core.grid import Cell
from game.rules.lines import Line
from game.rules.lines_together import TICKS_A_SECOND, News, TogetherView
from game.rules.lines_together.lattice import LATTICE, PLACES, STEPS, beside, cell_of, route
from game.rules.lines_together.memory import Memory
from game.rules.lines_together.sight import BALLS, FREE, UNSEEN
from game.rules.lines_together.world import ROLL_TICKS
from game.scenes.games.lines import art as balls
from game.scenes.games.lines.effects import Effects
from game.scenes.games.lines_together import art
from game.scenes.games.lines_together.wording import agent_name
from game.table.team_host import STEPS_A_SECOND
from game.ui import theme
from game.ui.board import Placement
from game.ui.context import Ui
from game.ui.layout import Point
from game.ui.motion import between, clamp, overshoot

_GROW_SECONDS, _PING_SECONDS, _BUMP_SECONDS, _HOP_SECONDS = 0.3, 0.8, 0.16, 0.4
_LONGEST_GLIDE = 5


@dataclass
class Figure:
    at: Point
    goal: Cell
    facing: Cell = (0, 0)
    way: deque[Cell] = field(default_factory=deque)
    bumped: float = -math.inf

    def send_to(self, cell: Cell) -> None:
        steps = route(self.goal, (cell,)) if math.dist(cell, self.goal) <= _LONGEST_GLIDE else None
        for step in steps or ():
            self.goal = beside(self.goal, step)
            self.way.append(self.goal)
        if steps is None or len(self.way) > 2 * _LONGEST_GLIDE:
            self.at = self.goal = cell
            self.way.clear()

    def glide(self, dt: float) -> None:
        """The further behind, the faster, so that uneven news still makes an even walk."""
        behind = math.dist(self.at, self.way[0]) + len(self.way) - 1
        left = dt * STEPS_A_SECOND * (0.75 + 0.35 * behind)
        while self.way and left > 0:
            target, gap = self.way[0], math.dist(self.at, self.way[0])
            if gap:
                self.facing = (round((target[0] - self.at[0]) / gap), round((target[1] - self.at[1]) / gap))
            self.at = self.way.popleft() if gap <= left else between(self.at, target, left / gap)
            left -= gap


class Stage:
    def __init__(self, ui: Ui, memory: Memory, view: TogetherView) -> None:
        self._ui, self._memory, self._view = ui, memory, view
        self.effects = Effects(ui, PLACES, art.BALL / 2)
        self.figures: dict[int, Figure] = {}
        self.tumbled = False
        """Whether the balls have tumbled off, and left a trace."""
        self._grown: dict[Cell, float] = {}
        self._pings: dict[Cell, tuple[float, int]] = {}
        self._rolled_at = self._picked_at = -math.inf
        memory.see(view)
        self.follow(None, None)

    def show(self, view: TogetherView) -> list[News]:
        """Returns what is new to the player."""
        old, self._view, now = self._view, view, self._ui.time
        known = (
            {place: self._memory.colour(place) for place in PLACES.cells()} if view.score > old.score else {}
        )
        fresh = self._memory.see(view)
        for news in fresh:
            if news.kind == "landed" and news.goal:
                self._land(old, news, known | {news.start: 0, news.goal: news.colour})
            elif news.kind == "picked":
                self._picked_at = now
        if view.roll and (
            old.roll is None or (old.roll.at, old.roll.moving) != (view.roll.at, view.roll.moving)
        ):
            self._rolled_at = now
            if view.roll.moving and view.roll.at and view.roll.at[0] & view.roll.at[1] & 1:
                self._ui.audio.play("roll")
        for was, agent in zip(old.agents, view.agents, strict=False):
            if agent.mark and agent.mark != was.mark:
                self._pings[agent.mark] = (now, agent.seat)
                if not rival_named(agent.name):  # A computer marks every move.
                    self._ui.audio.play("ping")
        return fresh

    def follow(self, own: int | None, cell: Cell | None) -> None:
        """The player's own agent heads for the cell that its pilot foresees."""
        for agent in self._view.agents:
            goal = cell if cell and agent.seat == own else agent.cell
            figure = self.figures.setdefault(agent.seat, Figure(goal, goal))
            if figure.goal != goal:
                figure.send_to(goal)
                self._ui.redraw()

    def bump(self, seat: int, step: str) -> None:
        self.figures[seat].facing, self.figures[seat].bumped = STEPS[step], self._ui.time

    def update(self, dt: float) -> None:
        now = self._ui.time
        self.effects.update(dt)
        lively: object = (
            self._view.roll or self._grown or self._pings or now - dt - self._picked_at < _HOP_SECONDS
        )
        for figure in self.figures.values():
            lively = lively or figure.way or now - dt - figure.bumped < _BUMP_SECONDS
            if figure.way:
                figure.glide(dt)
        self._grown = {place: at for place, at in self._grown.items() if now - at < _GROW_SECONDS}
        self._pings = {place: ping for place, ping in self._pings.items() if now - ping[0] < _PING_SECONDS}
        if lively:
            self._ui.redraw()

    def _land(self, old: TogetherView, news: News, known: dict[Cell, int]) -> None:
        view = self._view
        for place in PLACES.cells():
            if view.sign(place) in BALLS and old.sign(place) not in BALLS + UNSEEN and place != news.goal:
                self._grown[place] = self._ui.time
        gone = {place: colour for place, colour in known.items() if colour and not self._memory.colour(place)}
        if news.points and gone:
            [(colour, _)] = Counter(gone.values()).most_common(1)
            self.effects.burst(Line(tuple(p for p in gone if gone[p] == colour), colour, news.points))
        self._ui.audio.play("clear-big" if news.points > 12 else "clear" if news.points else "appear")

    def draw(self, ui: Ui, rect: FRect, ground: Placement) -> None:
        view = self._view
        art.draw_ground(ui, rect, ground, None if view.eye is None else self.figures[view.eye].at)
        for place in PLACES.cells():
            sign, seen = self._memory.sign(place), view.sign(place) != UNSEEN and not self.tumbled
            if place in self._grown and seen and sign in BALLS:
                share = overshoot(round((ui.time - self._grown[place]) / _GROW_SECONDS * 10) / 10)
                width = ground.cell * (art.PREVIEW + (art.BALL - art.PREVIEW) * share)
                balls.draw_resting_ball(ui, ground.centre(cell_of(place)), width, int(sign))
            else:
                art.draw_sign(
                    ui, ground, place, FREE if view.active and place == view.active.cell else sign, seen
                )
        art.draw_picks(ui, ground, view.agents)
        art.draw_marks(ui, ground, view.agents)
        for place, (at, seat) in self._pings.items():
            share = round((ui.time - at) / _PING_SECONDS * 16) / 16
            ui.ring(
                ground.centre(cell_of(place)), ground.cell * (1.6 + 2 * share), art.TEAM[seat], 3, 1 - share
            )
        if view.active:
            art.draw_outline(ui, ground, view.active.cell)
        if view.active and view.roll:
            art.draw_lit(
                ui, ground, [cell for cell in view.roll.lit if cell != view.roll.at], view.active.colour
            )
            art.draw_outline(ui, ground, view.roll.goal)
            balls.draw_ball(
                ui, ground.centre(cell_of(view.roll.goal)), ground.cell * art.BALL, view.active.colour, 0.4
            )

    def draw_actors(self, ui: Ui, ground: Placement) -> None:
        names = []
        for agent in sorted(self._view.agents, key=lambda agent: agent.seat == self._view.eye):
            if agent.present:
                figure = self.figures[agent.seat]
                push = 0.16 * math.sin(math.pi * clamp((ui.time - figure.bumped) / _BUMP_SECONDS))
                x, y = figure.at[0] + push * figure.facing[0], figure.at[1] + push * figure.facing[1]
                flat = ui.ease(f"flat {agent.seat}", agent.life != "alive", 0.15)
                centre, colour = ground.centre((x, y)), art.TEAM[agent.seat]
                art.draw_agent(ui, centre, ground.cell * art.AGENT, colour, figure.facing, flat)
                names.append((agent_name(agent), centre))
        self._draw_active_ball(ui, ground)
        if len(self._view.agents) > 1:
            art.draw_names(ui, ground, names)

    def draw_effects(self, ui: Ui, ground: Placement, area: FRect) -> None:
        places = ground.area.inflate(-ground.cell, -ground.cell)
        self.effects.draw(ui, Placement(PLACES, places, 2 * ground.cell), area)

    def _draw_active_ball(self, ui: Ui, ground: Placement) -> None:
        if (active := self._view.active) is None:
            return
        roll, since, width = self._view.roll, ui.time - self._rolled_at, ground.cell * art.BALL
        x, y = cell_of(active.cell)
        if roll is None:
            hop = (
                0
                if ui.reduce_motion
                else math.sin(math.pi * clamp((ui.time - self._picked_at) / _HOP_SECONDS))
            )
            balls.draw_resting_ball(ui, ground.centre((x, y)), width, active.colour, lift=0.06 + 0.22 * hop)
        elif not roll.moving:
            shake = 0 if ui.reduce_motion else 0.09 * math.sin(ui.time * 55)
            balls.draw_resting_ball(ui, ground.centre((x + shake, y)), width, active.colour)
        elif roll.at:
            ahead = next((cell for cell in LATTICE.neighbours(roll.at) if cell in roll.lit), roll.at)
            at = between(roll.at, ahead, clamp(since * TICKS_A_SECOND / ROLL_TICKS))
            balls.draw_resting_ball(ui, ground.centre(at), width, active.colour, angle=sum(at) * 1.2)


def draw_errand(ui: Ui, ground: Placement, cell: Cell | None, place: Cell | None, seat: int) -> None:
    """Where a click has sent the agent."""
    if place:
        art.draw_outline(ui, ground, place, theme.mix(art.TEAM[seat], theme.SELECTED, 0.5))
    elif cell:
        ui.ring(ground.centre(cell), ground.cell * 0.5, art.TEAM[seat], 2)
