"""A small, incrementally updated neural network (an NNUE) that scores a position and its moves.

For each side, a line is one of some thousands of *patterns*, and each pattern has a learnt *embedding*.
An empty point's features are the ReLU of the sum over its four lines, so they can stand for what lines do
together. The *accumulator* sums them over the board. It and the sum of the `windows` feed a value head, which
gives the score and how far it may swing, and a policy head. A move's prior is its point's features times its
tile's policy.
"""

from game.ai.gomoku.kernel.lanes import (
    WIDE,
    WIDTH,
    clamp,
    dot,
    load,
    load_wide,
    relu,
    store,
    weigh_pair,
)
from game.ai.gomoku.kernel.shapes import THREE
from game.ai.gomoku.kernel.state import (
    AXIS_BITS,
    EVEN_ODDS_SCALE,
    POLICY_BITS,
    THREAT_INPUTS,
    UNIT_BITS,
    UNSIGNED,
    State,
)
from game.ai.gomoku.kernel.windows import copy_tiles, spread_policy, sum_windows
from game.ai.jit import compiled, exported, inlined

_MAX_SCORE = 4_000
_MAX_SWING = 1.3


@exported
def sum_empty_point(s: State, point: int) -> None:
    """Sums the embeddings at a point of an empty board. Its lines must have been set."""
    total = load_wide(s.embeddings[s.pattern_of[s.line[4 * point]]])
    for axis in range(1, 4):
        total = total + load_wide(s.embeddings[s.pattern_of[s.line[4 * point + axis]]])
    store(s.sums[point], total)
    tile = s.tiles[0][s.tile_of[point]]
    store(tile, load_wide(tile) + relu(total))


@exported
def sum_empty_windows(s: State) -> None:
    """After `sum_empty_point` for every point."""
    sum_windows(s)
    store(s.empty_windows, load_wide(s.empty_windows) + load_wide(s.totals))
    s.evaluated = 0


@compiled
def _accumulate(s: State) -> None:
    """Follows the journal through the stones that were placed since the last evaluation."""
    for placed in range(s.accumulated & UNSIGNED, s.placed & UNSIGNED):
        copy_tiles(s, placed)
        start, tiles = s.journal_end[placed], s.tiles[placed + 1]
        lost = relu(load_wide(s.sums[s.journal[start][5]]))
        tile = tiles[s.tile_of[s.played[placed]]]
        store(tile, load_wide(tile) - lost)
        for change in range(start + 1, s.journal_end[placed + 1]):
            entry = s.journal[change]
            before = load_wide(s.sums[entry[5]])
            now = before - load_wide(s.embeddings[s.pattern_of[entry[1]]])
            now = now + load_wide(s.embeddings[s.pattern_of[entry[2]]])
            store(s.sums[change], now)
            loss, tile = relu(before) - relu(now), tiles[s.tile_of[entry[0] >> AXIS_BITS]]
            store(tile, load_wide(tile) - loss)
            lost = lost + loss
        store(s.accumulator[placed + 1], load_wide(s.accumulator[placed]) - lost)
    s.accumulated = s.placed


@inlined
def _threats_on_offer(s: State, side: int) -> int:
    counts, kinds = s.threats[s.placed & UNSIGNED][side], 0
    for kind in range(THREAT_INPUTS):
        kinds |= (counts[THREE + kind] > 0) << kind
    return kinds & UNSIGNED


@inlined
def _swing(output: int) -> float:
    return max(-_MAX_SWING, min(_MAX_SWING, output / (1 << 2 * UNIT_BITS)))


@exported
def evaluate(s: State, side: int) -> int:
    """The static score for the side to move."""
    side &= 1
    if s.evaluated == s.key ^ side and s.accumulated == s.placed:
        return s.score
    _accumulate(s)
    sum_windows(s)
    store(s.inputs[0], clamp(load_wide(s.accumulator[s.placed & UNSIGNED])))
    store(s.inputs[1], clamp(load_wide(s.totals)))
    # Two running sums, so that the processor need not wait for one.
    sums = load(s.first_bias[side]) + load(s.threat_layer[0][_threats_on_offer(s, side)])
    more = load(s.threat_layer[1][_threats_on_offer(s, side ^ 1)])
    for pair in range(WIDE // 2):
        sums = sums + weigh_pair(s.first_layer[side][pair], s.inputs[0], pair)
        more = more + weigh_pair(s.first_layer[side][WIDE // 2 + pair], s.inputs[1], pair)
    store(s.hidden, clamp(relu((sums + more) >> UNIT_BITS)))
    sums = load(s.second_bias)
    for pair in range(WIDTH // 2):
        sums = sums + weigh_pair(s.second_layer[pair], s.hidden, pair)
    second = clamp(relu(sums >> UNIT_BITS))
    s.upside = _swing(dot(second, load(s.swing_layer[0])))
    s.downside = _swing(dot(second, load(s.swing_layer[1])))
    odds = dot(second, load(s.score_layer))
    s.score = max(-_MAX_SCORE, min(_MAX_SCORE, odds * EVEN_ODDS_SCALE >> 2 * UNIT_BITS))
    s.evaluated = s.key ^ side
    return s.score


@compiled
def update_policy(s: State, side: int) -> None:
    evaluate(s, side)
    sums = load_wide(s.policy_bias[side & 1])
    for unit in range(WIDTH):
        sums = sums + load_wide(s.policy_layer[side & 1][unit]) * s.hidden[unit]
    store(s.policy[0], clamp(sums >> UNIT_BITS))
    spread_policy(s, side & 1)


@inlined
def move_prior(s: State, point: int) -> int:
    """A move's prior, in the position of the last `update_policy`."""
    features = relu(load_wide(s.sums[s.last_change[point]]))
    return dot(features, load_wide(s.policy[s.tile_of[point]])) >> POLICY_BITS
