"""The rules again, for speed, over only what the player can see."""

from game.ai.jit import compiled, exported, inlined
from game.ai.lines.kernel.state import (
    ARRIVALS,
    END,
    FIRST,
    FREE,
    LENGTH,
    POINTS,
    SHOWS_CELLS,
    SHOWS_NOTHING,
    SIDES,
    SLOTS,
    STEPS,
    UNKNOWN,
    WALL,
    Mind,
    Position,
)


@inlined
def _run(p: Position, point: int, step: int, colour: int) -> int:
    length = 0
    while p.board[point + (length + 1) * step] == colour:
        length += 1
    return length


@compiled
def _clear(p: Position, point: int) -> bool:
    colour, cleared = p.board[point], False
    if colour == FREE:
        return False
    for step in STEPS:
        behind, ahead = _run(p, point, -step, colour), _run(p, point, step, colour)
        if behind + 1 + ahead >= LENGTH:
            cleared = True
            for distance in range(-behind, ahead + 1):
                p.board[point + distance * step] = FREE
    return cleared


@exported
def play(before: Position, move: int, p: Position) -> None:
    """Makes `p` all that is certain to follow from the move."""
    for point in range(POINTS):
        p.board[point] = before.board[point]
    for ball in range(ARRIVALS):
        p.colours[ball], p.points[ball] = before.colours[ball], before.points[ball]
    start, goal = move // POINTS, move % POINTS
    p.board[goal], p.board[start] = p.board[start], FREE
    p.preview, p.due = before.preview, 0
    p.spent = not _clear(p, goal)
    if p.spent:
        for ball in range(ARRIVALS):
            if p.points[ball] == UNKNOWN or p.points[ball] == goal:
                p.points[ball], p.colours[p.due] = UNKNOWN, p.colours[ball]
                p.due += 1
            else:
                p.board[p.points[ball]] = p.colours[ball]
        for ball in range(ARRIVALS):
            if p.points[ball] != UNKNOWN:
                _clear(p, p.points[ball])


@inlined
def _below(m: Mind, bound: int) -> int:
    m.random = (m.random * 48271) % 2147483647
    return m.random % bound


@compiled
def _any_free_point(m: Mind, p: Position) -> int:
    """One that no next ball has taken. Equal `random` gives mostly equal points on similar boards."""
    for _ in range(1000):
        point = FIRST + _below(m, END - FIRST)
        if p.board[point] == FREE and point != p.points[0] and point != p.points[1]:
            return point
    return UNKNOWN


@exported
def deal(m: Mind, p: Position) -> None:
    """Guesses the rest of the turn: where the due balls land, and the next preview."""
    if not p.spent:
        return
    for ball in range(ARRIVALS):
        p.points[ball] = UNKNOWN
    for ball in range(p.due):
        colour, point = 1 + _below(m, SLOTS - 1), _any_free_point(m, p)
        if point != UNKNOWN:
            p.board[point] = colour if p.colours[ball] == UNKNOWN else p.colours[ball]
            _clear(p, point)
    p.due, p.spent = 0, False
    for ball in range(ARRIVALS):
        p.colours[ball] = UNKNOWN if p.preview == SHOWS_NOTHING else 1 + _below(m, SLOTS - 1)
    if p.preview == SHOWS_CELLS:
        for ball in range(ARRIVALS):
            p.points[ball] = _any_free_point(m, p)


@compiled
def survey(m: Mind, p: Position) -> int:
    """Finds which balls can roll where. Returns the number of regions."""
    for colour in range(SLOTS):
        m.balls[colour] = 0
    for point in range(FIRST, END):
        colour = p.board[point]
        m.region[point] = m.exits[point] = m.bit[point] = 0
        if colour != WALL:
            m.bit[point] = 1 << min(m.balls[colour], 62)
            m.balls[colour] += 1
    regions = 0
    for origin in range(FIRST, END):
        if p.board[origin] != FREE or m.region[origin]:
            continue
        regions += 1
        for colour in range(SLOTS):
            m.suppliers[regions][colour] = 0
        m.region[origin], m.queue[0] = regions, origin
        done, size = 0, 1
        while done < size:
            for side in SIDES:
                near = m.queue[done] + side
                colour = p.board[near]
                m.exits[near] += 1
                # Without branches, which would be mispredicted half of the time. The wall has no bit.
                m.suppliers[regions][colour % SLOTS] |= m.bit[near]
                is_new = (colour == FREE) & (m.region[near] == 0)
                m.region[near] += regions * is_new
                m.queue[size] = near
                size += is_new
            done += 1
        m.region_size[regions] = size
    return regions
