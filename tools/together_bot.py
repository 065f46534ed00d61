"""A careless agent for Lines Together, which goes by its view alone. For tests, tours and the benchmark."""

from game.core.rng import Rng
from game.rules.lines_together import TogetherView
from game.rules.lines_together.lattice import (
    PLACES,
    STEPS,
    beside,
    is_corridor,
    place_beside,
    route,
    sides,
)
from game.rules.lines_together.sight import BALLS, UNSEEN


def any_step(view: TogetherView, seat: int, rng: Rng) -> str:
    return rng.choice([step for step in STEPS if is_corridor(beside(view.agents[seat].cell, step))])


def next_command(view: TogetherView, seat: int, rng: Rng) -> str:
    """Walks to a ball that has a free neighbour, and pushes it there."""
    cell = view.agents[seat].cell
    free = {p for p, sign in zip(PLACES.cells(), view.places, strict=True) if sign not in BALLS + UNSEEN}
    ends = [place for step in STEPS if (place := place_beside(cell, step))]
    balls, gaps = [p for p in ends if view.sign(p) in BALLS], [p for p in ends if p in free]
    if balls and gaps and not view.roll:
        return f"reach {PLACES.name((gaps if view.active and view.active.cell == balls[0] else balls)[0])}"
    pairs = ((gap, near) for gap in free for near in PLACES.neighbours(gap) if view.sign(near) in BALLS)
    between = {side for gap, ball in pairs for side in sides(gap) if side in sides(ball)}
    if between and not view.roll:
        return route(cell, between)[0]
    return any_step(view, seat, rng)
