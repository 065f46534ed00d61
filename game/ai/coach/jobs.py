"""The coach's work, as the worker runs it. Each job is short, and gives None if it is stopped."""

from msgspec.structs import replace

from game.ai.coach.estimates import LEAST_CHANCE, Estimate, estimate, hinted_move
from game.ai.coach.findings import Finding, Query
from game.ai.coach.loading import wait_for_board, wait_for_prover
from game.ai.coach.prover import Defence, Prover, Win
from game.ai.coach.puzzles import LONGEST_MISSED, REFUTED_WITHIN
from game.ai.coach.review import fault_of
from game.ai.contract import Control, Question
from game.core.grid import Cell

_QUICK_NODES = 60_000
"""To look for a win in a position that seems even."""
_WIN_NODES = 400_000
"""To look for a win in a position that may well be won."""
_DEFENCE_NODES = 1_500_000
"""For all the answers to one move together."""
_SHORTEN_NODES = 15_000
"""To look for a shorter win, at each move of a proof's line."""
_AHEAD = 0.75
_WINNING = 0.93


def warm_up(question: Question[Query], control: Control) -> None:
    wait_for_board(question.view.options, control)


def study(question: Question[Query], control: Control) -> Finding | None:
    """One position of a game. It goes best from the last to the first, since each proof helps the next."""
    query = question.view
    if (prover := wait_for_prover(query, control)) is None:
        return None
    found = _study(prover, query, control)
    if query.played and query.after and fault_of(query.with_move(query.played), found, query.after):
        return replace(found, as_hinted=hinted_move(query, control) == query.played)
    return found


def _study(prover: Prover, query: Query, control: Control) -> Finding:
    guess, played, after = estimate(query, control), query.played, query.after
    if played and after and after.win and after.best:
        with prover.after(played):
            prover.board.keep_win(after.best, after.win)
    if win := _find_win(prover, query, guess):
        return _won(prover, win)
    if guess.move and (guess.chance < 1 - _AHEAD or (after and after.win)):
        defence = prover.defend(_DEFENCE_NODES, _WIN_NODES, [guess.move])
        if defence.length:
            return _lost(prover, defence)
        if defence.move and defence.move != guess.move:
            guess = _rated(query, defence.move, control)
    if played and after and not after.win and (played == guess.move or 1 - after.chance > guess.chance):
        guess = Estimate(min(1 - LEAST_CHANCE, 1 - after.chance), played)
    return Finding(*guess)


def judge(question: Question[Query], control: Control) -> Finding | None:
    """The position after a player's try in a review."""
    query = question.view
    if (prover := wait_for_prover(query, control)) is None:
        return None
    guess = estimate(query, control)
    found = _settle(prover, guess.move)
    return found if found.line else Finding(guess.chance, found.best)


def resist(question: Question[Query], control: Control) -> Finding | None:
    """The position after a player's move in a puzzle. It needs no estimate, and so no engine."""
    prover = wait_for_prover(question.view, control)
    return _settle(prover, None) if prover else None


def refute(question: Question[Query], control: Control) -> Finding | None:
    """The position after a wrong move in a defence puzzle, where a win is known to exist."""
    if (prover := wait_for_prover(question.view, control)) is None:
        return None
    win = prover.win(_WIN_NODES, REFUTED_WITHIN)
    return _won(prover, win) if win else Finding()


def find_missed(question: Question[Query], control: Control) -> dict[int, Finding] | None:
    """A seat's short wins that its next move let go, by the number of moves before them."""
    query = question.view
    if (prover := wait_for_prover(query, control)) is None:
        return None
    missed = {}
    for index in range(len(query.moves) - 1, -1, -1):
        if query.before(index).to_move != query.seat or control.stop.is_set():
            continue
        prover.board.set_position(query.before(index))
        win = prover.win(_QUICK_NODES, LONGEST_MISSED)
        if win and win.length == 1 and index == len(query.moves) - 1 and query.after and query.after.lost:
            continue
        if win and (win.length == 1 or not prover.win_by(query.moves[index], _DEFENCE_NODES)):
            missed[index] = _won(prover, win)
    return missed


def _find_win(prover: Prover, query: Query, guess: Estimate) -> Win | None:
    played, after = query.played, query.after
    if played and after and after.lost:
        return prover.shorten(Win(played, after.loss + 1), 2 * _QUICK_NODES)
    if win := prover.win(_WIN_NODES if guess.chance > _AHEAD else _QUICK_NODES):
        return win
    # The engine may see a win that starts with a quiet move, which the prover would not try.
    if guess.move and guess.move != played and guess.chance > _WINNING:
        return prover.win_by(guess.move, _DEFENCE_NODES // 2)
    return None


def _won(prover: Prover, win: Win) -> Finding:
    win, line = prover.line(win, _SHORTEN_NODES)
    prover.board.keep_win(*win)
    return Finding(1, win.move, win=win.length, line=line)


def _rated(query: Query, move: Cell, control: Control) -> Estimate:
    return Estimate(1 - estimate(query.with_move(move), control).chance, move)


def _settle(prover: Prover, likely: Cell | None) -> Finding:
    """Proves a result either way if it can."""
    if win := prover.win(_QUICK_NODES):
        return _won(prover, win)
    first = [likely] if likely else []
    defence = prover.defend(_DEFENCE_NODES, _DEFENCE_NODES // 3, first)
    if defence.length:
        return _lost(prover, defence)
    win = prover.win(_WIN_NODES)
    return _won(prover, win) if win else Finding(best=defence.move)


def _lost(prover: Prover, defence: Defence) -> Finding:
    longest = prover.longest_defence(defence.length, _QUICK_NODES)
    defence = longest if longest.length else defence
    return Finding(0, defence.move, loss=defence.length, line=prover.losing_line(defence, _SHORTEN_NODES))
