"""The state of Lines Together, and what happens in it by itself as the ticks pass."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from game.core.grid import Cell
from game.core.record import Count
from game.rules.lines import LINES, Ball, LinesState, move_text
from game.rules.lines_together.lattice import BOARD, DOORS, PLACES

SEATS = len(DOORS)
TICKS_A_SECOND = 20
SHAKE_TICKS = 14
ROLL_TICKS = 2
"""For each cell, and so twice that from place to place."""
RETURN_TICKS = 60
NEWS_KEPT = 8

Seat = Annotated[int, Meta(ge=0, lt=SEATS)]
Colour = Annotated[int, Meta(ge=1, le=BOARD.colours)]
Happening = Literal["picked", "called", "blocked", "crushed", "landed"]


class TogetherOptions(Struct, frozen=True, forbid_unknown_fields=True):
    one_life: bool = False
    fog: bool = True
    ball_each: bool = False
    """Whether each agent calls the ball that it has picked itself. Only a rolling ball is then active."""


class Agent(Struct, frozen=True):
    seat: Seat
    name: str
    cell: Cell
    life: Literal["alive", "crushed", "out"] = "alive"
    present: bool = True
    """False once its player has left the game."""
    mark: Cell | None = None
    """The place that it points out to the team."""
    ball: Ball | UnsetType = UNSET
    """The one that it has picked, if there is a ball each."""

    @property
    def walks(self) -> bool:
        return self.present and self.life == "alive"


class News(Struct, frozen=True, omit_defaults=True):
    """Something that every agent is told."""

    serial: Count
    kind: Happening
    seat: Seat
    colour: Colour
    start: Cell
    """The active ball's place."""
    goal: Cell | None = None
    points: Count = 0


class Rolling(Struct, frozen=True):
    caller: int
    goal: Cell
    trail: tuple[Cell, ...]
    leaves: int
    """The tick at which the ball stops shaking."""

    def progress(self, tick: int) -> int:
        """The ball's index in the trail."""
        return max(0, tick - self.leaves) // ROLL_TICKS


class World(Struct, frozen=True):
    options: TogetherOptions
    lines: LinesState
    """A rolling ball stays at its start here until it lands."""
    tick: int = 0
    commands: int = 0
    agents: tuple[Agent, ...] = ()
    """By seat."""
    active: Ball | None = None
    roll: Rolling | None = None
    returns: tuple[tuple[int, int], ...] = ()
    """The tick and seat of each crushed agent's return, the soonest first."""
    news: tuple[News, ...] = ()
    ended: str | None = None
    stale_news: int = 0
    """The last serial before a newcomer took a leaver's seat. Such news would name the wrong player."""


def change_agent(world: World, seat: int, **fields: object) -> World:
    agents = world.agents
    return replace(world, agents=(*agents[:seat], replace(agents[seat], **fields), *agents[seat + 1 :]))


def ball_of(world: World, seat: int) -> Ball | None:
    """The one that this agent's call would move."""
    return (world.agents[seat].ball or None) if world.options.ball_each else world.active


def tell(world: World, kind: Happening, seat: int, goal: Cell | None = None, points: int = 0) -> World:
    ball = ball_of(world, seat) if kind in ("picked", "blocked") else world.active
    assert ball is not None
    serial = world.news[-1].serial + 1 if world.news else 1
    news = News(serial, kind, seat, ball.colour, ball.cell, goal, points)
    return replace(world, news=(*world.news, news)[-NEWS_KEPT:])


def end_if_nobody_is_left(world: World) -> World:
    lives = {agent.life for agent in world.agents if agent.present}
    return replace(world, ended="no_agents") if lives == {"out"} else world


def crush(world: World) -> World:
    """Whoever stands where the ball is now."""
    if (roll := world.roll) is None:
        return world
    index = roll.progress(world.tick)
    safe = roll.caller if index == len(roll.trail) - 2 else None
    for agent in world.agents:
        if agent.cell == roll.trail[index] and agent.walks and agent.seat != safe:
            world = tell(world, "crushed", agent.seat, roll.goal)
            if world.options.one_life:
                world = end_if_nobody_is_left(change_agent(world, agent.seat, life="out"))
            else:
                returns = (*world.returns, (world.tick + RETURN_TICKS, agent.seat))
                world = change_agent(replace(world, returns=returns), agent.seat, life="crushed")
    return world


def next_happening(world: World) -> int | None:
    """The next tick at which the world changes by itself."""
    ticks = [tick for tick, _ in world.returns[:1]]
    if roll := world.roll:
        rolling = world.tick >= roll.leaves
        ticks.append(roll.leaves + rolling * ROLL_TICKS * (roll.progress(world.tick) + 1))
    return min(ticks) if ticks and not world.ended else None


def advance(world: World, tick: int) -> World:
    """The same world comes of one long wait as of many short ones."""
    while (due := next_happening(world)) is not None and due <= tick:
        world = replace(world, tick=due)
        while world.returns and world.returns[0][0] == due:
            seat = world.returns[0][1]
            world = replace(world, returns=world.returns[1:])
            world = change_agent(world, seat, life="alive", cell=DOORS[seat])
        if world.roll and world.roll.progress(due) == len(world.roll.trail) - 1:
            world = _land(world, world.roll)
        world = crush(world)
    return world if world.ended or world.tick == tick else replace(world, tick=tick)


def _land(world: World, roll: Rolling) -> World:
    assert world.active is not None
    start = world.active.cell
    lines = LINES.apply(world.lines, 0, move_text(start, roll.goal))
    world = tell(world, "landed", roll.caller, roll.goal, lines.score - world.lines.score)
    for agent in world.agents:
        if agent.mark in (start, roll.goal):
            world = change_agent(world, agent.seat, mark=None)
        if (ball := agent.ball) and (ball.cell == start or not lines.board[PLACES.offset(ball.cell)]):
            world = change_agent(world, agent.seat, ball=UNSET)
    outcome = LINES.outcome(lines)
    return replace(world, lines=lines, active=None, roll=None, ended=outcome.reason if outcome else None)


def ball_at(world: World, place: Cell) -> int:
    return world.lines.board[PLACES.offset(place)]
