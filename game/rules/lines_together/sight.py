"""What an agent knows of the world."""

from functools import lru_cache
from typing import Annotated

from msgspec import Meta, Struct

from game.core.grid import Cell
from game.rules.lines import Ball
from game.rules.lines_together.lattice import BOARD, PLACES, SIGHT, in_sight
from game.rules.lines_together.world import (
    NEWS_KEPT,
    SEATS,
    Agent,
    Colour,
    News,
    Seat,
    TogetherOptions,
    World,
)

UNSEEN, FREE = "?", "."
BALLS, PREVIEWS = "1234567", "abcdefg"
"""The signs of a ball of each colour, and of a free place where the next ball of that colour will land."""

Signs = Annotated[str, Meta(pattern=r"\A[?.1-7a-g]{81}\Z")]
Score = Annotated[int, Meta(ge=0, lt=1 << 31)]
NextColours = Annotated[tuple[Colour, ...], Meta(max_length=BOARD.arrivals)]


class Roll(Struct, frozen=True):
    """The active ball on its way. Nothing here tells how long the way is, or how it runs out of sight."""

    caller: Seat
    goal: Cell
    moving: bool
    """False while it shakes."""
    at: Cell | None
    """The ball's cell, if that is in sight."""
    lit: tuple[Cell, ...]
    """The cells in sight that it has yet to leave, sorted."""


class TogetherView(Struct, frozen=True):
    options: TogetherOptions
    eye: Seat | None
    """The agent whose sight this is; None if nothing is hidden."""
    places: Signs
    """A sign for each place, row by row."""
    agents: Annotated[tuple[Agent, ...], Meta(max_length=SEATS)]
    score: Score
    next_colours: NextColours
    active: Ball | None
    roll: Roll | None
    news: Annotated[tuple[News, ...], Meta(max_length=NEWS_KEPT)]

    def sign(self, place: Cell) -> str:
        return self.places[PLACES.offset(place)]

    def ball_of(self, seat: int) -> Ball | None:
        """The one that this agent's call would move."""
        return (self.agents[seat].ball or None) if self.options.ball_each else self.active


@lru_cache(maxsize=1024)
def _signs(board: bytes, next_cells: tuple[Cell, ...], next_colours: tuple[int, ...]) -> str:
    signs = [(FREE + BALLS)[colour] for colour in board]
    for place, colour in zip(next_cells, next_colours, strict=False):
        signs[PLACES.offset(place)] = PREVIEWS[colour - 1]
    return "".join(signs)


def _span(at: int) -> range:
    """The columns, or rows, of the places in sight."""
    return range(max(0, (at - SIGHT) // 2), min(PLACES.width, (at + SIGHT + 1) // 2))


@lru_cache(maxsize=4096)
def _seen_from(eye: Cell, signs: str) -> str:
    columns, seen = _span(eye[0]), [UNSEEN] * len(signs)
    for row in _span(eye[1]):
        part = slice(row * PLACES.width + columns.start, row * PLACES.width + columns.stop)
        seen[part] = signs[part]
    return "".join(seen)


def view_of(world: World, seat: int | None, over: bool = False) -> TogetherView:
    """Somebody without an agent sees what the first agent in the game does."""
    lines, agents = world.lines, world.agents
    places = _signs(lines.board, lines.next_cells, lines.next_colours)
    eye = None
    if world.options.fog and not over:
        if seat is not None and seat < len(agents):
            eye = agents[seat]
        else:
            eye = min(agents, key=lambda agent: not agent.walks, default=None)
        places = _seen_from(eye.cell, places) if eye else UNSEEN * len(places)
    roll = None
    if way := world.roll:
        ahead = way.trail[way.progress(world.tick) :]
        lit = [cell for cell in ahead if eye is None or in_sight(eye.cell, cell)]
        at = ahead[0] if ahead[0] in lit else None
        roll = Roll(way.caller, way.goal, world.tick >= way.leaves, at, tuple(sorted(lit)))
    news = (
        tuple(one for one in world.news if one.serial > world.stale_news) if world.stale_news else world.news
    )
    return TogetherView(
        world.options,
        eye.seat if eye else None,
        places,
        agents,
        lines.score,
        lines.next_colours,
        world.active,
        roll,
        news,
    )
