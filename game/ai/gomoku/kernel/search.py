"""Principal-variation alpha-beta search."""

from game.ai.gomoku.kernel.board import place, threat_at, undo
from game.ai.gomoku.kernel.correction import corrected, note_error
from game.ai.gomoku.kernel.evaluation import evaluate
from game.ai.gomoku.kernel.fouls import is_forbidden
from game.ai.gomoku.kernel.fours import win_by_fours
from game.ai.gomoku.kernel.ordering import (
    ABOVE_ALL,
    history_index,
    list_moves,
    next_move,
    update_history,
)
from game.ai.gomoku.kernel.pruning import (
    NULL_MOVE_DEPTH,
    depth_slack,
    extension,
    futility_margin,
    move_cost,
    null_move_depth,
    prunes_late_move,
    razor_margin,
    reduction,
)
from game.ai.gomoku.kernel.shapes import FIVE, OPEN_THREE
from game.ai.gomoku.kernel.state import DECIDED, MAX_PLY, NOWHERE, POINT_BITS, POINT_MASK, WIN, State
from game.ai.gomoku.kernel.table import (
    EXACT,
    LOWER_BOUND,
    UPPER_BOUND,
    Table,
    bound_of,
    depth_of,
    move_of,
    prefetch_after,
    probe,
    score_of,
    store,
)
from game.ai.gomoku.kernel.threats import (
    can_make_four,
    count,
    danger_point,
    five_point,
    is_threatened,
    static_result,
)
from game.ai.jit import compiled, exported, inlined


@inlined
def _fours_win(s: State, side: int, ply: int) -> int:
    """The score of a win by fours, or 0."""
    if not can_make_four(s, side):
        return 0
    plies = win_by_fours(s, side, ply, s.leaf_fours, NOWHERE, False)
    return WIN - ply - plies if plies else 0


@inlined
def _cuts_off(entry: int, ply: int, depth: float, alpha: int, beta: int) -> bool:
    """Whether a stored score makes a search needless."""
    score = score_of(entry, ply)
    depth -= depth_slack(abs(score - alpha))
    if score >= beta:
        return bound_of(entry) & LOWER_BOUND != 0 and (depth_of(entry) >= depth or score >= DECIDED)
    if score <= alpha:
        return bound_of(entry) & UPPER_BOUND != 0 and (depth_of(entry) >= depth or score <= -DECIDED)
    return False


@inlined
def _refined(static: int, entry: int, ply: int) -> int:
    """A stored score is a better guess than the static one, where its bound points that way."""
    score = score_of(entry, ply)
    applies = bound_of(entry) & (LOWER_BOUND if score > static else UPPER_BOUND)
    return score if applies and abs(score) < DECIDED else static


@compiled
def _reward_cutoff(s: State, side: int, ply: int, listed: int, last: int, best: int, depth: float) -> None:
    """Raises the history of the move that caused a cutoff, and lowers that of those tried before it."""
    kind, bonus = history_index(s, side), int(min(12 * depth * depth + 20, 600))
    for index in range(listed):
        if s.moves[ply][index] > last:
            update_history(s, kind, s.moves[ply][index] & POINT_MASK, -bonus // 2)
    update_history(s, kind, best, bonus)


# One function, because numba cannot compile mutual recursion.
@compiled
def search(s: State, t: Table, side: int, ply: int, depth: float, alpha: int, beta: int) -> int:
    """The score for the side to move."""
    s.nodes += 1
    if s.nodes >= s.node_limit:
        s.halted = True
    other = 1 - side
    plies = static_result(s, side)
    if plies:
        return WIN - ply - plies if plies > 0 else ply - plies - WIN
    if s.placed == s.area or s.halted:
        return 0
    if ply >= MAX_PLY:
        return evaluate(s, side)
    if count(s, other, FIVE):
        s.static[ply] = -s.static[ply - 1]
        place(s, five_point(s, other), side)
        score = -search(s, t, other, ply + 1, depth, -beta, -alpha)
        undo(s)
        return score
    if alpha >= WIN - ply - 5:  # Mate distance pruning: `static_result` found no win in five plies.
        return alpha

    principal = beta - alpha > 1
    entry = probe(s, t, side) if depth > 0 else 0
    if entry and not principal and _cuts_off(entry, ply, depth, alpha, beta):
        return score_of(entry, ply)
    raw = evaluate(s, side)
    static = corrected(s, side, raw)
    upside, downside = s.upside, s.downside
    extra = extension(downside if static >= beta else upside)
    depth += extra
    if depth <= 0:
        return static if static >= beta else _fours_win(s, side, ply) or static
    s.static[ply] = static
    threatened = is_threatened(s, side)
    improving = ply < 2 or static > s.static[ply - 2]
    if not principal and abs(beta) < DECIDED:
        static = _refined(static, entry, ply)
        if static - futility_margin(depth, downside, threatened, improving) >= beta:
            return static - (static - beta) // 6
        if static + razor_margin(depth, upside) < alpha:
            return _fours_win(s, side, ply) or static
        after_null_move = s.stone[s.played[s.placed - 1]] == side + 1
        if depth >= NULL_MOVE_DEPTH and static >= beta and not threatened and not after_null_move:
            score = -search(s, t, other, ply + 1, null_move_depth(depth), -beta, 1 - beta)
            if score >= beta:
                return min(score, static)
    score = _fours_win(s, side, ply)
    if score:
        return score

    first = move_of(entry)
    if first == NOWHERE and depth >= 4:
        depth -= 0.7  # Internal iterative reduction: a node with no stored move seldom matters.
    best, best_move, bound = -WIN, NOWHERE, UPPER_BOUND
    tried, listed, move, top = 0, 0, ABOVE_ALL, 0
    while True:
        # The stored move often cuts off before the others need listing.
        if tried == 0 and first != NOWHERE:
            point = first
        else:
            if move == ABOVE_ALL:
                listed = list_moves(s, side, ply, True)
            move = next_move(s, ply, listed, move)
            point = move & POINT_MASK
            if point == NOWHERE:
                break
            if is_forbidden(s, point, side):
                continue
            top = max(top, move >> POINT_BITS)
            if point == first:
                continue
        gap = max(0, top - (move >> POINT_BITS))
        if best > -DECIDED and prunes_late_move(depth, tried, gap, improving):
            break
        deeper = depth - move_cost(threatened, threat_at(s, point, side) >= OPEN_THREE)
        if deeper > 0:
            prefetch_after(s, t, point, side)
        place(s, point, side)
        if tried == 0:
            score = -search(s, t, other, ply + 1, deeper, -beta, -alpha)
        else:
            less = reduction(gap, principal) if depth > 1.5 else 0.0
            score = -search(s, t, other, ply + 1, deeper - less, -alpha - 1, -alpha)
            if score > alpha and less > 0.75:
                score = -search(s, t, other, ply + 1, deeper, -alpha - 1, -alpha)
            if alpha < score < beta:
                score = -search(s, t, other, ply + 1, deeper, -beta, -alpha)
        undo(s)
        if s.halted:
            return 0
        tried += 1
        best = max(best, score)
        if score > alpha:
            alpha, best_move, bound = score, point, EXACT
            if score >= beta:
                bound = LOWER_BOUND
                _reward_cutoff(s, side, ply, listed, move, point, depth)
                break
            if score >= DECIDED:
                break

    if tried == 0:
        best = ply + 4 - WIN if danger_point(s, side) != NOWHERE else 0
    if bound & (LOWER_BOUND if best > s.static[ply] else UPPER_BOUND):
        note_error(s, side, depth, best - raw)
    store(s, t, side, ply, max(0.0, depth - extra), best, bound, best_move)
    return best


@exported
def search_root(s: State, t: Table, side: int, depth: float, alpha: int, beta: int) -> int:
    """Searches `s.root_moves`, moving each new best to the front. Returns the best score, noise included."""
    best = -WIN
    s.static[0] = evaluate(s, side)
    for index in range(s.root_count):
        if best > -DECIDED and index > 12 + 2 * depth:
            break
        point = s.root_moves[index]
        noise = s.root_noise[point] if abs(alpha) < DECIDED - WIN // 10 or index == 0 else 0
        low, high = alpha - noise, beta - noise
        score = s.root_proved[point] + 0  # Adding widens it to 64 bits.
        if not score:
            place(s, point, side)
            score = low + 1
            if index:
                less = reduction(s.root_gap[point], True)
                score = -search(s, t, 1 - side, 1, depth - 1 - less, -low - 1, -low)
            if score > low:
                score = -search(s, t, 1 - side, 1, depth - 1, -high, -low)
            undo(s)
        if s.halted:
            break
        if abs(score) < DECIDED:
            score += noise
        best = max(best, score)
        if score > alpha:
            alpha = score
            for later in range(index, 0, -1):
                s.root_moves[later] = s.root_moves[later - 1]
            s.root_moves[0] = point
            if score >= beta:
                break
    return best
