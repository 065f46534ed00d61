"""Choosing among a thousand moves: a rule of thumb makes a shortlist, and the network judges that."""

import numpy as np

from game.ai.jit import compiled, exported, inlined
from game.ai.lines.kernel.board import play, survey
from game.ai.lines.kernel.network import danger
from game.ai.lines.kernel.state import (
    ARRIVALS,
    COUNT_BITS,
    COUNT_MASK,
    END,
    FIRST,
    FREE,
    LENGTH,
    POINTS,
    SLOTS,
    TALLY,
    UNKNOWN,
    WALL,
    WINDOW_POINTS,
    WINDOWS,
    Mind,
    Position,
)

_WORTH = np.outer([0, 1, 6, 26, 80, 1000], 0.3 ** np.arange(LENGTH + 1))
"""Of a window to one colour, by its balls there and the others in their way."""
_EXIT_WORTH = 2.0
_SHARED = np.zeros((POINTS, POINTS, LENGTH), np.int16)
"""The windows that hold both of two points, each as its number plus one, and then zeros."""
for _window, _points in enumerate(WINDOW_POINTS):
    for _start in _points:
        for _goal in _points[_points != _start]:
            _SHARED[_start, _goal, np.count_nonzero(_SHARED[_start, _goal])] = _window + 1


@compiled
def _worth(tally: int) -> float:
    total, balls = 0.0, LENGTH - (tally & COUNT_MASK)
    for colour in range(1, SLOTS):
        own = tally >> COUNT_BITS * colour & COUNT_MASK
        total += _WORTH[own, balls - own]
    return total


@inlined
def _coming_to(p: Position, point: int) -> int:
    """The colour at a point once the previewed balls have landed."""
    for ball in range(ARRIVALS):
        if p.points[ball] == point and point != UNKNOWN:
            return p.colours[ball]
    return p.board[point]


@compiled
def _weigh_points(m: Mind, p: Position) -> None:
    """What lifting each ball gains, and dropping each colour on each free cell."""
    for point in range(FIRST, END):
        m.queue[point] = _coming_to(p, point)
        m.lift[point] = _EXIT_WORTH * m.exits[point]
        for colour in range(SLOTS):
            m.drop[point][colour], m.uses[point][colour] = -_EXIT_WORTH * m.exits[point], 0
    for window in range(WINDOWS):
        tally = 0
        for i in range(LENGTH):
            tally += TALLY[m.queue[WINDOW_POINTS[window, i]]]
        m.tally[window], worth = tally, _worth(tally)
        for i in range(LENGTH):
            point = WINDOW_POINTS[window, i]
            without = tally - TALLY[m.queue[point]]
            if p.board[point] != FREE:
                m.lift[point] += _worth(without + TALLY[FREE]) - worth
                continue
            stranger = -1.0  # All colours that are new to the window are worth the same in it.
            for colour in range(1, SLOTS):
                if without >> COUNT_BITS * colour & COUNT_MASK:
                    m.drop[point][colour] += _worth(without + TALLY[colour]) - worth
                else:
                    if stranger < 0:
                        stranger = _worth(without + TALLY[colour])
                    m.drop[point][colour] += stranger - worth


@compiled
def _list_moves(m: Mind, p: Position) -> int:
    count = 0
    for start in range(FIRST, END):
        colour = p.board[start]
        if colour in (FREE, WALL) or not m.exits[start]:
            continue
        for goal in range(FIRST, END):
            if not m.suppliers[m.region[goal]][colour] & m.bit[start]:
                continue
            prior = m.lift[start] + m.drop[goal][colour]
            for i in range(LENGTH):
                if not _SHARED[start, goal, i]:
                    break
                # Within one window, the lift and the drop undo each other.
                tally = m.tally[_SHARED[start, goal, i] - 1]
                prior += 2 * _worth(tally) - _worth(tally - TALLY[colour] + TALLY[FREE])
                prior -= _worth(tally - TALLY[m.queue[goal]] + TALLY[colour])
            m.moves[count], m.prior[count] = start * POINTS + goal, prior
            count += 1
    return count


@compiled
def _sift(m: Mind, place: int, count: int) -> None:
    """Restores the heap of moves, with the most promising on top."""
    while 2 * place + 1 < count:
        child = 2 * place + 1
        if child + 1 < count and m.prior[child + 1] > m.prior[child]:
            child += 1
        if m.prior[child] <= m.prior[place]:
            return
        m.prior[child], m.prior[place] = m.prior[place], m.prior[child]
        m.moves[child], m.moves[place] = m.moves[place], m.moves[child]
        place = child


@exported
def judge_moves(m: Mind, p: Position, most: int, scratch: Position) -> int:
    """Fills `shortlist` and `danger` with up to `most` moves, the safest first, and returns how many."""
    survey(m, p)
    _weigh_points(m, p)
    count = _list_moves(m, p)
    for place in range(count // 2, -1, -1):
        _sift(m, place, count)
    listed, most_alike = 0, 2 + most // 12
    while count and listed < most:
        move, count = m.moves[0], count - 1
        m.moves[0], m.prior[0] = m.moves[count], m.prior[count]
        _sift(m, 0, count)
        # One good ball or one good goal must not fill the list.
        start, goal = move // POINTS, move % POINTS
        if m.uses[start][FREE] > most_alike or m.uses[goal][p.board[start]] >= most_alike:
            continue
        m.uses[start][FREE] += 1
        m.uses[goal][p.board[start]] += 1
        play(p, move, scratch)
        value, place = danger(m, scratch), listed
        while place and m.danger[place - 1] > value:
            m.shortlist[place], m.danger[place] = m.shortlist[place - 1], m.danger[place - 1]
            place -= 1
        m.shortlist[place], m.danger[place] = move, value
        listed += 1
    return listed
