"""The rules of Lines Together. A move is a tick and a command, such as "120 up" or "131 reach c4"."""

import re
from collections.abc import Iterator
from types import MappingProxyType

from msgspec import UNSET
from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.grid import Cell
from game.core.rng import SEED_LIMIT, Rng
from game.core.rules import Outcome, Rules
from game.rules.lines import LINES, Ball, find_path
from game.rules.lines_together.lattice import (
    BOARD,
    DOORS,
    PLACES,
    STEPS,
    beside,
    cell_of,
    in_sight,
    is_corridor,
    place_beside,
    sides,
    trail,
)
from game.rules.lines_together.sight import BALLS, TogetherView, view_of
from game.rules.lines_together.world import (
    SEATS,
    SHAKE_TICKS,
    Agent,
    Rolling,
    TogetherOptions,
    World,
    advance,
    ball_at,
    ball_of,
    change_agent,
    crush,
    end_if_nobody_is_left,
    tell,
)

REACH, MARK = "reach", "mark"
JOIN, LEAVE, WAIT = "join", "leave", "wait"
"""The host's own commands. A wait stands where the world changed by itself, so that a record holds that."""
LONGEST_NAME = 20
MOST_COMMANDS = 400_000
"""Fourteen hours of one agent's walking. It keeps a record within the size of a record file."""

_SEEING_DOORS = 3
"""Five balls cannot be in sight of all eight doors."""
_MOST_DEALS = 600
_MOVE = re.compile(r"([0-9]{1,12}) ([a-z]+)(?: (.+))?")


def _step(world: World, agent: Agent, step: str) -> World:
    if not is_corridor(cell := beside(agent.cell, step)):
        raise Refusal("no_way")
    return crush(change_agent(world, agent.seat, cell=cell))


def _reach(world: World, agent: Agent, place: Cell) -> World:
    if agent.cell not in sides(place):
        raise Refusal("out_of_reach", PLACES.name(place))
    colour = ball_at(world, place)
    if colour and world.options.ball_each and Ball(place, colour) != world.active:
        return tell(change_agent(world, agent.seat, ball=Ball(place, colour)), "picked", agent.seat)
    if world.roll:
        raise Refusal("ball_rolling")
    if colour:
        return tell(replace(world, active=Ball(place, colour)), "picked", agent.seat)
    if (ball := ball_of(world, agent.seat)) is None:
        raise Refusal("no_ball")
    if not (path := find_path(world.lines.board, ball.cell, place)):
        return tell(world, "blocked", agent.seat, place)
    roll = Rolling(agent.seat, place, trail(path), world.tick + SHAKE_TICKS)
    return tell(replace(world, active=ball, roll=roll), "called", agent.seat, place)


def _join(world: World, seat: int, name: str) -> World:
    before = world.agents[seat] if seat < len(world.agents) else None
    if before and before.present:
        raise Refusal("seat_taken")
    if before and before.name == name and before.life != "alive":  # Leaving is no way to a new life.
        return change_agent(world, seat, present=True)
    if before and before.name != name and world.news:
        world = replace(world, stale_news=world.news[-1].serial)
    agents = (*world.agents[:seat], Agent(seat, name, DOORS[seat]), *world.agents[seat + 1 :])
    return replace(world, agents=agents, returns=tuple(due for due in world.returns if due[1] != seat))


def _obey(world: World, seat: int, verb: str, what: str) -> World:
    if verb == JOIN and len(what) <= LONGEST_NAME:
        return _join(world, seat, what)
    if (verb not in (*STEPS, LEAVE) or what) and verb not in (REACH, MARK):
        raise Refusal("malformed_move", verb[:20])
    if seat >= len(world.agents) or not (agent := world.agents[seat]).present:
        raise Refusal("not_seated")
    if verb == LEAVE:
        world = change_agent(world, seat, present=False, mark=None, ball=UNSET)
        return world if agent.life == "out" else end_if_nobody_is_left(world)
    if verb == MARK:
        place = PLACES.parse(what)
        return change_agent(world, seat, mark=None if place == agent.mark else place)
    if not agent.walks:
        raise Refusal("crushed")
    return _reach(world, agent, PLACES.parse(what)) if verb == REACH else _step(world, agent, verb)


def _actions(view: TogetherView, agent: Agent) -> Iterator[str]:
    """An agent's steps and reaches."""
    for step in STEPS if agent.walks else ():
        if is_corridor(beside(agent.cell, step)):
            yield step
        elif (place := place_beside(agent.cell, step)) and _may_reach(view, agent.seat, place):
            yield f"{REACH} {PLACES.name(place)}"


def _may_reach(view: TogetherView, seat: int, place: Cell) -> bool:
    is_ball = view.sign(place) in BALLS
    if view.roll and view.active:
        return view.options.ball_each and is_ball and place != view.active.cell
    return is_ball or view.ball_of(seat) is not None


def opening_seed(seed: int) -> int:
    """This seed, or one drawn from it, with which each of the first agents starts in sight of a ball."""
    chance = Rng(seed)
    for _ in range(_MOST_DEALS):
        board = LINES.start(BOARD, seed).board
        cells = [cell_of(place) for place, colour in zip(PLACES.cells(), board, strict=True) if colour]
        if all(any(in_sight(door, cell) for cell in cells) for door in DOORS[:_SEEING_DOORS]):
            break
        seed = chance.below(SEED_LIMIT)
    return seed


class LinesTogether(Rules[TogetherOptions, World, TogetherView]):
    game = "lines-together"
    version = 2
    seats = SEATS
    secret = True
    real_time = True
    options_type = TogetherOptions
    added_options = MappingProxyType({"ball_each": 2})
    view_type = TogetherView

    def start(self, options: TogetherOptions, seed: int) -> World:
        return World(options, LINES.start(BOARD, seed))

    def to_act(self, state: World) -> tuple[int, ...]:
        """Every seat that has had an agent, and the next one, which may join."""
        return () if state.ended else tuple(range(min(SEATS, len(state.agents) + 1)))

    def apply(self, state: World, seat: int, move: str) -> World:
        found = _MOVE.fullmatch(move)
        if found is None or int(found[1]) < state.tick:
            raise Refusal("malformed_move", move[:20])
        world = advance(state, int(found[1]))
        if found[2] != WAIT or found[3]:
            if world.ended:
                raise Refusal("game_over")
            world = _obey(world, seat, found[2], found[3] or "")
        ended = world.ended or ("too_long" if state.commands + 1 >= MOST_COMMANDS else None)
        return replace(world, commands=state.commands + 1, ended=ended)

    def view(self, state: World, seat: int | None, over: bool) -> TogetherView:
        return view_of(state, seat, over)

    def outcome(self, state: World) -> Outcome | None:
        return Outcome(None, state.ended) if state.ended else None

    def legal_moves(self, view: TogetherView, seat: int) -> Iterator[str]:
        """A player's commands, without a tick. Joining, leaving and waiting are the host's."""
        if seat < len(view.agents) and view.agents[seat].present:
            yield from _actions(view, view.agents[seat])
            yield from (f"{MARK} {PLACES.name(place)}" for place in PLACES.cells())

    def random_move(self, view: TogetherView, seat: int, rng: Rng) -> str:
        """Marks are most of the legal moves, so one is chosen only if no step or reach is possible."""
        return rng.choice(list(_actions(view, view.agents[seat])) or list(self.legal_moves(view, seat)))

    def score(self, state: World) -> int | None:
        return state.lines.score

    def variant(self, options: TogetherOptions) -> str:
        sight = "fog" if options.fog else "clear"
        return sight + ", one life" * options.one_life + ", a ball each" * options.ball_each


LINES_TOGETHER = LinesTogether()
