"""A small neural network that scores a position and its moves.

Each side has its own *view* of a line, and each view has a row of learnt *traits*. An empty point's traits
are the positive part of the sum over its four lines, so they can stand for what lines do together.
Added up over the board, they go through two layers to a score, and to a *focus*: how much each trait
counts in a move just now.
"""

from game.ai.gomoku.kernel.lanes import WIDTH, Lanes, dot, load, positive, store
from game.ai.gomoku.kernel.shapes import REACH, THREE
from game.ai.gomoku.kernel.state import EVEN_ODDS_SCALE, STRIDE, THREAT_INPUTS, UNIT_BITS, State
from game.ai.jit import compiled, exported, inlined

_LARGEST = 4_000


@inlined
def _line_traits(s: State, line: int, side: int) -> Lanes:
    return load(s.traits[s.view_of[line][side]])


@inlined
def _sum_of_lines(s: State, point: int, side: int) -> Lanes:
    first = 4 * (point & 2047)
    straight = _line_traits(s, s.line[first], side) + _line_traits(s, s.line[first + 1], side)
    return straight + _line_traits(s, s.line[first + 2], side) + _line_traits(s, s.line[first + 3], side)


@exported
def add_up_board(s: State) -> None:
    """Sets this position's totals afresh."""
    for side in range(2):
        total = load(s.bare[side]) * -1
        for row in range(REACH, s.last_row + 1):
            for point in range(row * STRIDE + REACH, row * STRIDE + s.last_column + 1):
                if not s.stone[point]:
                    total = total + positive(_sum_of_lines(s, point, side))
        store(s.totals[s.placed][side], total)
    s.totals_key[s.placed] = s.key


@compiled
def update_totals(s: State) -> None:
    """Makes this position's totals good, from the last one's and the journal if it can."""
    placed = s.placed & 1023
    if s.totals_key[placed] == s.key:
        return
    last = s.played[placed - 1]
    if placed == 0 or s.totals_key[placed - 1] != s.key ^ s.stone_key[last][s.stone[last] - 1]:
        add_up_board(s)
        return
    first, second = positive(_sum_of_lines(s, last, 0)), positive(_sum_of_lines(s, last, 1))
    for change in range(s.journal_end[placed - 1] + 1, s.journal_end[placed]):
        index, before = s.journal[change & 65535][0], s.journal[change & 65535][1]
        now = _sum_of_lines(s, index >> 2, 0)
        first = first + positive(now - _line_traits(s, s.line[index], 0) + _line_traits(s, before, 0))
        first = first - positive(now)
        now = _sum_of_lines(s, index >> 2, 1)
        second = second + positive(now - _line_traits(s, s.line[index], 1) + _line_traits(s, before, 1))
        second = second - positive(now)
    store(s.totals[placed][0], load(s.totals[placed - 1][0]) - first)
    store(s.totals[placed][1], load(s.totals[placed - 1][1]) - second)
    s.totals_key[placed] = s.key


@exported
def evaluate(s: State, side: int) -> int:
    """The static score for the side to move."""
    update_totals(s)
    side &= 1
    placed = s.placed & 1023
    sums = load(s.first_bias[side])
    for whose in range(2):
        totals, threats = s.totals[placed][side ^ whose], s.threats[placed][side ^ whose]
        for trait in range(WIDTH):
            sums = sums + load(s.first_layer[whose][trait]) * totals[trait]
        for kind in range(THREAT_INPUTS):
            sums = sums + load(s.threat_layer[whose][kind]) * (int(threats[THREE + kind] > 0) << UNIT_BITS)
    store(s.hidden, positive(sums >> UNIT_BITS))
    sums = load(s.second_bias)
    for unit in range(WIDTH):
        sums = sums + load(s.second_layer[unit]) * s.hidden[unit]
    odds = dot(positive(sums >> UNIT_BITS), load(s.score_layer))
    return max(-_LARGEST, min(_LARGEST, odds * EVEN_ODDS_SCALE >> 2 * UNIT_BITS))


@compiled
def set_focus(s: State, side: int) -> None:
    evaluate(s, side)
    for whose in range(2):
        sums = load(s.focus_bias[whose])
        for unit in range(WIDTH):
            sums = sums + load(s.focus_layer[whose][unit]) * s.hidden[unit]
        store(s.focus[side ^ whose], sums >> UNIT_BITS)


@inlined
def promise(s: State, point: int) -> int:
    """A move's priority under the last focus."""
    first = dot(positive(_sum_of_lines(s, point, 0)), load(s.focus[0]))
    return (first + dot(positive(_sum_of_lines(s, point, 1)), load(s.focus[1]))) >> UNIT_BITS
