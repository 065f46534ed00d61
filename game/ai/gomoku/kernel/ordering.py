"""Which moves to search, and in what order. A listed move is `priority << POINT_BITS | point`."""

from game.ai.gomoku.kernel.board import threat_at
from game.ai.gomoku.kernel.evaluation import move_prior, update_policy
from game.ai.gomoku.kernel.fouls import is_forbidden
from game.ai.gomoku.kernel.shapes import ILLEGAL, QUIET
from game.ai.gomoku.kernel.state import NOWHERE, POINT_BITS, POINT_MASK, POINTS, STRIDE, UNSIGNED, State
from game.ai.gomoku.kernel.threats import blocks, is_threatened, least_counter, list_dangers
from game.ai.jit import compiled, exported, inlined

ABOVE_ALL = 1 << 30
_BASE_PRIORITY = 1 << 16
_HISTORY_LIMIT = 2048
_HISTORY_SHIFT = 4


@exported
def history_index(s: State, side: int) -> int:
    """Each side has one history table for when it is threatened, and one for when it is not."""
    return 2 * side + is_threatened(s, side)


@inlined
def _prioritise(s: State, side: int, ply: int, listed: int) -> None:
    update_policy(s, side)
    kind = history_index(s, side) & UNSIGNED
    distance_bias, history, moves = s.distance_bias[kind % 2], s.history[kind], s.moves[ply]
    own_last = s.played[s.placed - 2] if s.placed > 1 else NOWHERE
    other_last = s.played[s.placed - 1]
    for index in range(listed):
        point = moves[index] & UNSIGNED
        score = _BASE_PRIORITY + move_prior(s, point) + (history[point] >> _HISTORY_SHIFT)
        score += distance_bias[0][(POINTS + point - own_last) & UNSIGNED]
        score += distance_bias[1][(POINTS + point - other_last) & UNSIGNED]
        moves[index] = score << POINT_BITS | point


@exported
def list_moves(s: State, side: int, ply: int, answers_only: bool) -> int:
    """Fills `s.moves[ply]` and returns their number. In renju, some may be double threes."""
    side &= 1
    dangers = list_dangers(s, side) if answers_only else 0
    counter = least_counter(s, side, s.dangers[0]) if dangers else QUIET
    moves, box, listed = s.moves[ply], s.box[s.placed], 0
    for row in range(box[1], box[3] + 1):
        for index in range(row * STRIDE + box[0], row * STRIDE + box[2] + 1):
            # A point that is not wanted is overwritten, which is quicker than a branch.
            point = index & UNSIGNED
            threat = threat_at(s, point, side)
            moves[listed & UNSIGNED] = point
            may_block = (threat_at(s, point, side ^ 1) != QUIET) & (threat != ILLEGAL) & (threat < counter)
            if dangers and may_block:
                listed += blocks(s, point, side, dangers)
            else:
                listed += threat >= counter
    _prioritise(s, side, ply, listed)
    return listed


@exported
def list_legal_moves(s: State, side: int, answers_only: bool) -> int:
    """As `list_moves` for the root, without fouls. Also fills `s.root_gap`."""
    moves, legal, top = s.moves[0], 0, 0
    for index in range(list_moves(s, side, 0, answers_only)):
        if not is_forbidden(s, moves[index] & POINT_MASK, side):
            moves[legal] = moves[index]
            legal += 1
            top = max(top, moves[index] >> POINT_BITS)
    for index in range(legal):
        s.root_gap[moves[index] & POINT_MASK] = top - (moves[index] >> POINT_BITS)
    return legal


@compiled
def next_move(s: State, ply: int, listed: int, previous: int) -> int:
    """The best listed move after the previous one, or 0. Most nodes need too few to repay a sort."""
    moves = s.moves[ply]
    best = 0
    for index in range(listed):
        move = moves[index]
        best = max(best, move if move < previous else 0)
    return best


@inlined
def update_history(s: State, kind: int, point: int, bonus: int) -> None:
    """Adds a bonus or penalty, scaled down as the score nears ±_HISTORY_LIMIT so that it stays in range."""
    s.history[kind][point] += bonus - s.history[kind][point] * abs(bonus) // _HISTORY_LIMIT
