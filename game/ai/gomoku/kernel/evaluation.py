"""A small, incrementally updated neural network (an NNUE) that scores a position and its moves.

For each side, a line is one of some thousands of *patterns*, and each pattern has a learnt *embedding*.
An empty point's features are the ReLU of the sum over its four lines, so they can stand for what lines do
together. The *accumulator* sums them over the board, and feeds a value head, which gives the score, and a
policy head. A move's prior is the dot product of the policy with its point's features.
"""

from game.ai.gomoku.kernel.lanes import WIDTH, Lanes, dot, load, relu, store
from game.ai.gomoku.kernel.shapes import REACH, THREE
from game.ai.gomoku.kernel.state import (
    AXIS_BITS,
    EVEN_ODDS_SCALE,
    STRIDE,
    THREAT_INPUTS,
    UNIT_BITS,
    UNSIGNED,
    State,
)
from game.ai.jit import compiled, exported, inlined

_MAX_SCORE = 4_000


@inlined
def _embedding(s: State, line: int, side: int) -> Lanes:
    return load(s.embeddings[s.pattern_of[line][side]])


@inlined
def _sum_of_lines(s: State, point: int, side: int) -> Lanes:
    first = 4 * (point & UNSIGNED)
    straight = _embedding(s, s.line[first], side) + _embedding(s, s.line[first + 1], side)
    return straight + _embedding(s, s.line[first + 2], side) + _embedding(s, s.line[first + 3], side)


@exported
def refresh_accumulator(s: State) -> None:
    """Sums this position's accumulator over the whole board."""
    for side in range(2):
        total = load(s.empty_accumulator[side]) * -1
        for row in range(REACH, s.last_row + 1):
            for point in range(row * STRIDE + REACH, row * STRIDE + s.last_column + 1):
                if not s.stone[point]:
                    total = total + relu(_sum_of_lines(s, point, side))
        store(s.accumulator[s.placed][side], total)
    s.accumulator_key[s.placed] = s.key


@compiled
def update_accumulator(s: State) -> None:
    """Updates this position's accumulator from the journal, if the previous position's is valid."""
    placed = s.placed & UNSIGNED
    if s.accumulator_key[placed] == s.key:
        return
    last = s.played[placed - 1]
    if placed == 0 or s.accumulator_key[placed - 1] != s.key ^ s.stone_key[last][s.stone[last] - 1]:
        refresh_accumulator(s)
        return
    first, second = relu(_sum_of_lines(s, last, 0)), relu(_sum_of_lines(s, last, 1))
    for change in range(s.journal_end[placed - 1] + 1, s.journal_end[placed]):
        index, before = s.journal[change][0], s.journal[change][1]
        now = _sum_of_lines(s, index >> AXIS_BITS, 0)
        first = first + relu(now - _embedding(s, s.line[index], 0) + _embedding(s, before, 0))
        first = first - relu(now)
        now = _sum_of_lines(s, index >> AXIS_BITS, 1)
        second = second + relu(now - _embedding(s, s.line[index], 1) + _embedding(s, before, 1))
        second = second - relu(now)
    store(s.accumulator[placed][0], load(s.accumulator[placed - 1][0]) - first)
    store(s.accumulator[placed][1], load(s.accumulator[placed - 1][1]) - second)
    s.accumulator_key[placed] = s.key


@exported
def evaluate(s: State, side: int) -> int:
    """The static score for the side to move."""
    update_accumulator(s)
    side &= UNSIGNED
    placed = s.placed & UNSIGNED
    sums = load(s.first_bias[side])
    for whose in range(2):
        totals, threats = s.accumulator[placed][side ^ whose], s.threats[placed][side ^ whose]
        for feature in range(WIDTH):
            sums = sums + load(s.first_layer[whose][feature]) * totals[feature]
        for kind in range(THREAT_INPUTS):
            sums = sums + load(s.threat_layer[whose][kind]) * (int(threats[THREE + kind] > 0) << UNIT_BITS)
    store(s.hidden, relu(sums >> UNIT_BITS))
    sums = load(s.second_bias)
    for unit in range(WIDTH):
        sums = sums + load(s.second_layer[unit]) * s.hidden[unit]
    odds = dot(relu(sums >> UNIT_BITS), load(s.score_layer))
    return max(-_MAX_SCORE, min(_MAX_SCORE, odds * EVEN_ODDS_SCALE >> 2 * UNIT_BITS))


@compiled
def update_policy(s: State, side: int) -> None:
    evaluate(s, side)
    for whose in range(2):
        sums = load(s.policy_bias[whose])
        for unit in range(WIDTH):
            sums = sums + load(s.policy_layer[whose][unit]) * s.hidden[unit]
        store(s.policy[side ^ whose], sums >> UNIT_BITS)


@inlined
def move_prior(s: State, point: int) -> int:
    """A move's prior, in the position of the last `update_policy`."""
    first = dot(relu(_sum_of_lines(s, point, 0)), load(s.policy[0]))
    return (first + dot(relu(_sum_of_lines(s, point, 1)), load(s.policy[1]))) >> UNIT_BITS
