"""Depth-first proof-number search for a win within a number of the attacker's moves.

A position's proof number guesses the work left to prove the win, and its disproof number the work left to
give it up. The search always follows the cheapest way to settle the question. The first guesses decide
how soon a proof is found, but have no part in it.
"""

from math import exp

from game.ai.gomoku.kernel.board import place, threat_at, undo
from game.ai.gomoku.kernel.evaluation import evaluate, move_prior, update_policy
from game.ai.gomoku.kernel.fouls import is_forbidden
from game.ai.gomoku.kernel.proof_moves import (
    is_nearly_full,
    likely_fours,
    list_attacks,
    list_defences,
    list_legal,
    worth,
)
from game.ai.gomoku.kernel.proof_table import INFINITY, Memory, key_of, probe, store
from game.ai.gomoku.kernel.shapes import FIVE, FOUR, OPEN_FOUR, OPEN_THREE
from game.ai.gomoku.kernel.state import EVEN_ODDS_SCALE, NOWHERE, ORDER_SCALE, UNSIGNED, State
from game.ai.gomoku.kernel.threats import count, find, five_point
from game.ai.jit import compiled, exported, inlined

_REFUTED = -1
_REPLY_COST = 4
_QUIET_COST = 14
_BEST_WORTH = 21
_MAX_ODDS, _MAX_GAP = 7.5, 9.0
"""In log odds. They keep a guided search's numbers far below INFINITY."""


@inlined
def _proved(m: Memory, length: int, move: int) -> int:
    m.length, m.move = length, move
    return 0


@compiled
def _expand_attack(s: State, m: Memory, ply: int, limit: int) -> int:
    """How many moves there are to try; 0 if the win is proved, or _REFUTED."""
    side, other = m.attacker, 1 - m.attacker
    if count(s, side, FIVE):
        return _proved(m, 1, five_point(s, side))
    if limit < 2 or count(s, other, FIVE) > 1:
        return _REFUTED
    if count(s, other, FIVE):
        block = five_point(s, other)
        m.moves[ply][0] = block
        return _REFUTED if is_forbidden(s, block, side) else 1
    if not is_nearly_full(s):
        length = likely_fours(s, side, limit if m.guided else 2)
        if length:
            return _proved(m, length, s.fours_line[s.placed])
    if limit == 2 and not s.renju:
        return _REFUTED
    listed = list_attacks(s, m, ply, limit)
    return listed if listed else _REFUTED


@compiled
def _expand_defence(s: State, m: Memory, ply: int, limit: int) -> int:
    """As `_expand_attack`. The moves left out lose in `m.length`."""
    side, other = m.attacker, 1 - m.attacker
    if count(s, other, FIVE) or (is_nearly_full(s) and not list_legal(s, m, ply, other)):
        return _REFUTED
    if count(s, side, FIVE):
        block = five_point(s, side)
        if count(s, side, FIVE) > 1 or is_forbidden(s, block, other):
            return _proved(m, 1, NOWHERE)
        m.moves[ply][0] = block
        m.length = 1
        return 1
    if find(s, other, OPEN_FOUR) != NOWHERE:
        return _REFUTED
    listed = list_defences(s, m, ply, limit)
    m.move = NOWHERE
    return listed


@inlined
def _record_child(m: Memory, ply: int, index: int) -> None:
    m.proofs[ply][index], m.disproofs[ply][index], m.lengths[ply][index] = m.proof, m.disproof, m.length


@inlined
def _guess_by_shapes(s: State, m: Memory, point: int, side: int) -> None:
    if side == m.attacker:
        quiet = threat_at(s, point, side) < OPEN_THREE
        m.proof = max(1, _BEST_WORTH - worth(s, point, side)) + _QUIET_COST * quiet
        m.disproof = 1
    else:
        m.proof = _REPLY_COST
        m.disproof = 3 if threat_at(s, point, side) == FOUR else 1 + (worth(s, point, 1 - side) < 12)


@inlined
def _guess_by_network(s: State, m: Memory, point: int, side: int, odds: float, gap: float) -> None:
    """From the mover's log odds of winning, and how far the move's prior is below the best."""
    odds, gap = max(-_MAX_ODDS, min(_MAX_ODDS, odds)), min(gap, _MAX_GAP)
    if side == m.attacker:
        quiet = threat_at(s, point, side) < OPEN_THREE
        work = 30 * exp(0.5 * gap - 0.4 * odds + quiet)
    else:
        work = 5 * exp(0.6 * odds - 0.2 * gap)
    m.proof, m.disproof = 1 + int(work), 1


@compiled
def _number_moves(s: State, m: Memory, side: int, ply: int, listed: int, limit: int) -> None:
    """Gives each move its numbers from the table or, if it has not been tried, by a guess."""
    odds = evaluate(s, side) / EVEN_ODDS_SCALE if m.guided else 0.0
    top = m.priors[0] = 0
    if m.guided and listed > 1:
        update_policy(s, side)
        top = -INFINITY
        for index in range(listed):
            m.priors[index] = move_prior(s, m.moves[ply][index])
            top = max(top, m.priors[index])
    for index in range(listed):
        point = m.moves[ply][index] & UNSIGNED
        if not probe(m, key_of(m, s.key ^ s.stone_key[point][side], 1 - side), limit):
            if m.guided:
                _guess_by_network(s, m, point, side, odds, (top - m.priors[index]) / ORDER_SCALE)
            else:
                _guess_by_shapes(s, m, point, side)
        _record_child(m, ply, index)


@exported
def search(
    s: State, m: Memory, side: int, ply: int, limit: int, proof_limit: int, disproof_limit: int
) -> None:
    """Searches until the proof or disproof number reaches its limit. The result is left in `m`."""
    attacking = side == m.attacker
    key = key_of(m, s.key, side)
    if ply == 0 and probe(m, key, limit) and not (m.proof and m.disproof):
        return
    s.nodes += 1
    if s.nodes >= s.node_limit:
        s.halted = True
    listed = _expand_attack(s, m, ply, limit) if attacking else _expand_defence(s, m, ply, limit)
    if listed <= 0:
        m.proof, m.disproof = (INFINITY, 0) if listed else (0, INFINITY)
        if not s.halted:  # A search for the threat that was cut short refutes nothing.
            store(m, key, limit)
        elif listed:
            m.proof = m.disproof = 1
        return
    left, length = limit - attacking, m.length
    _number_moves(s, m, side, ply, listed, left)
    # The mover needs one good move, so its number (phi) is the children's least. The opponent needs an
    # answer to each, so its number (delta) is their sum.
    phis = m.proofs[ply] if attacking else m.disproofs[ply]
    deltas = m.disproofs[ply] if attacking else m.proofs[ply]
    phi_limit, delta_limit = (proof_limit, disproof_limit) if attacking else (disproof_limit, proof_limit)
    while True:
        best, phi, second, delta = 0, INFINITY, INFINITY, 0
        for index in range(listed):
            delta += deltas[index]
            if phis[index] < phi:
                best, phi, second = index, phis[index] + 0, phi
            elif phis[index] < second:
                second = phis[index] + 0  # Adding widens it to 64 bits.
        delta = min(delta, INFINITY - (phi > 0))
        if phi >= phi_limit or delta >= delta_limit or s.halted:
            break
        # The 1 + epsilon trick: a limit above the second best keeps the search from switching to and fro.
        next_phi, next_delta = min(phi_limit, second + second // 2 + 2), delta_limit - delta + deltas[best]
        place(s, m.moves[ply][best] & UNSIGNED, side)
        if attacking:
            search(s, m, 1 - side, ply + 1, left, next_phi, next_delta)
        else:
            search(s, m, 1 - side, ply + 1, left, next_delta, next_phi)
        undo(s)
        _record_child(m, ply, best)
    m.proof, m.disproof = (phi, delta) if attacking else (delta, phi)
    if m.proof == 0 and attacking:
        _proved(m, m.lengths[ply][best] + 1, m.moves[ply][best])
    elif m.proof == 0:
        for index in range(listed):
            if m.lengths[ply][index] > m.lengths[ply][best]:
                best = index
        _proved(m, max(length, m.lengths[ply][best]), m.moves[ply][best])
    store(m, key, limit)


@exported
def keep_win(s: State, m: Memory, length: int, move: int) -> None:
    """Puts a win for `m.attacker`, who is to move, in the table."""
    m.proof, m.length, m.move = 0, length, move
    store(m, key_of(m, s.key, m.attacker), length)
