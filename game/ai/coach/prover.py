"""Forced wins: the shortest that the search finds, and the longest defence against it.

A win's length counts the winner's moves, with the last one and with blocks of the loser's fours.
"""

from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from threading import Event
from typing import NamedTuple

from game.ai.coach.board import Attempt, Board
from game.core.grid import Cell

_REPROVE_NODES = 2_000_000
"""Nodes to find a proof again. Nearly always it is still in the table."""
_SHORT_WIN = 4
"""Wins up to this length are looked for first."""
_SLICE_NODES = 50_000
"""The search takes up where it left off, so it runs in slices, between which it can be stopped."""
_MIN_SHARE_DIVISOR = 16
"""Past the budget, a defence still gets 1/16 of its nodes. With none, any move would seem to hold."""
MAX_WIN_LENGTH = 24
"""Left without a limit, the search strays into endless chains of threats."""


class Win(NamedTuple):
    move: Cell
    length: int


class Defence(NamedTuple):
    move: Cell | None
    """None if there is no legal move."""
    length: int
    """Of the opponent's win after it; 0 if none was proved, so that the move may hold."""


class Prover:
    def __init__(
        self, board: Board, stop: Event | None = None, heartbeat: Callable[[], None] = lambda: None
    ) -> None:
        self.board, self._heartbeat = board, heartbeat
        self.nodes = 0
        """All the work so far."""
        self._stop = stop or Event()

    @contextmanager
    def after(self, move: Cell) -> Iterator[None]:
        self.board.play(move)
        try:
            yield
        finally:
            self.board.take_back()

    def attempt(self, limit: int, nodes: int, wide: bool = False) -> Attempt:
        end = self.nodes + nodes
        while True:
            found = self.board.attack(limit, max(1, min(_SLICE_NODES, end - self.nodes)), wide)
            self.nodes += found.nodes
            self._heartbeat()
            if found.length or found.finished or self.nodes >= end or self._stop.is_set():
                return found

    def any_win(self, nodes: int, limit: int = MAX_WIN_LENGTH) -> Win | None:
        """For the side to move."""
        end = self.nodes + nodes
        if self._stop.is_set():
            return None
        if (known := self.attempt(limit, 1)).move:
            return Win(known.move, known.length)
        steps = ((_SHORT_WIN, False, 8), (2 * _SHORT_WIN, True, 6), (limit, False, 2), (limit, True, 1))
        for within, wide, share in steps:
            found = self.attempt(min(within, limit), (end - self.nodes) // share, wide)
            if found.move:
                return Win(found.move, found.length)
        return None

    def shorten(self, win: Win, nodes: int, enough: int = 1) -> Win:
        """The shortest win that the nodes allow, or one that is short enough."""
        end = self.nodes + nodes
        while win.length > max(1, enough) and (shorter := self.any_win(end - self.nodes, win.length - 1)):
            win = shorter
        return win

    def win(self, nodes: int, limit: int = MAX_WIN_LENGTH) -> Win | None:
        found = self.any_win(nodes, limit)
        return self.shorten(found, nodes) if found else None

    def win_by(self, move: Cell, nodes: int, limit: int = MAX_WIN_LENGTH) -> Win | None:
        """Whether this move wins, quiet or not, with at most `limit` more to follow it."""
        with self.after(move):
            length = self.defend(nodes, nodes // 4, limit=limit).length
        return Win(move, length + 1) if length else None

    def defend(
        self, nodes: int, each: int, first: Sequence[Cell] = (), limit: int = MAX_WIN_LENGTH, tighten: int = 0
    ) -> Defence:
        """A move that may hold or, if every move is proved to lose, the one that loses last.

        Each move gets up to `each` nodes, and `tighten` more to shorten the win against it.
        Those in `first` are tried before the others.
        """
        if five := self.board.completes():
            return Defence(five, 0)
        end = self.nodes + nodes
        answers, others_lose = self.board.answers()
        best = Defence(None, 0)
        likely = dict.fromkeys([*first, *answers])
        for move in chain(likely, self._other_moves(likely)):
            if move not in likely and best.length >= others_lose:
                break
            with self.after(move):
                win = self.any_win(max(each // _MIN_SHARE_DIVISOR, min(each, end - self.nodes)), limit)
                if win is None:
                    return Defence(move, 0)
                length = self.shorten(win, tighten, best.length).length if tighten else win.length
            if length > best.length:
                best = Defence(move, length)
        return best

    def _other_moves(self, tried: Container[Cell]) -> Iterator[Cell]:
        yield from (move for move in self.board.legal() if move not in tried)

    def longest_defence(self, length: int, nodes: int) -> Defence:
        """For a side that is proved to lose within a length. `nodes` shortens the win against each move."""
        return self.defend(_REPROVE_NODES, _REPROVE_NODES // 4, limit=length, tighten=nodes)

    def line(self, win: Win, nodes: int) -> tuple[Win, tuple[Cell, ...]]:
        """The win, perhaps found to be shorter, and both sides' moves against the longest defence.

        The moves end early only if the search is stopped, or cannot find its own proof again.
        """
        if win.length == 1:
            return win, (win.move,)
        with self.after(win.move):
            defence = self.longest_defence(win.length - 1, nodes)
            rest = self.losing_line(defence, nodes)
        return Win(win.move, defence.length + 1) if rest else win, (win.move, *rest)

    def losing_line(self, defence: Defence, nodes: int) -> tuple[Cell, ...]:
        if defence.move is None or not defence.length:
            return ()
        with self.after(defence.move):
            win = self.any_win(_REPROVE_NODES, defence.length)
            return (defence.move, *(self.line(win, nodes)[1] if win else ()))
