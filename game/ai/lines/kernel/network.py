"""The danger of a position: how crowded the board is expected to be over the coming moves."""

from game.ai.jit import compiled, inlined
from game.ai.lines.kernel.features import MIXING, OUTPUT, describe
from game.ai.lines.kernel.state import CELLS, FREE, SLOTS, Mind, Position

LOST = 10.0
POOL = SLOTS
"""The row of `sums` in which the colours are added up, so that none differs from another."""


@inlined
def crowding(free: int) -> float:
    return LOST * (1 - max(free, 0) / CELLS) ** 2


@compiled
def danger(m: Mind, p: Position) -> float:
    describe(m, p)
    free, width = m.balls[FREE] - p.due, m.width
    if free <= 0:
        return LOST
    for slot in range(SLOTS + 1):
        for unit in range(width):
            m.sums[slot][unit] = 0
    for feature in range(m.features):
        sums, row, amount = m.sums[m.slot[feature]], m.rows[m.row[feature]], m.amount[feature]
        for unit in range(width):
            sums[unit] += amount * row[unit]
    pool, whole = m.sums[POOL], m.sums[0]
    for colour in range(1, SLOTS):
        for unit in range(width):
            pool[unit] += (m.sums[colour][unit] + abs(m.sums[colour][unit])) / 2
    for source in range(width):
        row, amount = m.rows[MIXING + source], pool[source]
        for unit in range(width):
            whole[unit] += amount * row[unit]
    total = crowding(free)
    for unit in range(width):
        total += max(whole[unit], 0.0) * m.rows[OUTPUT][unit]
    # An overestimate must not make a sure loss look better, nor lose the order among bad moves.
    return total if total < LOST - 1 else LOST - 1 / (total - LOST + 2)
