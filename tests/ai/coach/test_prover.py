"""The prover against a brute force that shares no code with it, and tries every reply."""

import random
from itertools import islice
from threading import Event

import pytest

from game.ai.coach.loading import wait_for_board
from game.ai.coach.prover import Prover
from game.ai.contract import Control
from game.rules import renju
from game.rules.in_a_row import RowOptions, RowPosition

NODES = 300_000


class Brute:
    """Each side's stones are the bits of a number, with a spare column between the rows."""

    def __init__(self, options, moves=()):
        self.options, self.stride = options, options.width + 1
        self.all = sum(map(self.bit, options.grid.cells()))
        self.stones, self.moves = [0, 0], []
        self.board = bytearray(options.width * options.height)
        for cell in moves:
            self.play(cell)

    def bit(self, cell):
        return 1 << (cell[1] * self.stride + cell[0])

    @property
    def side(self):
        return len(self.moves) % 2

    def play(self, cell):
        self.stones[self.side] ^= self.bit(cell)
        self.board[self.options.grid.offset(cell)] = self.side + 1
        self.moves.append(cell)

    def take_back(self):
        cell = self.moves.pop()
        self.stones[self.side] ^= self.bit(cell)
        self.board[self.options.grid.offset(cell)] = 0

    def winning_points(self, side):
        own, length, points = self.stones[side], self.options.length, 0
        for step in (1, self.stride - 1, self.stride, self.stride + 1):
            at = {n: own >> n * step if n > 0 else own << -n * step for n in range(-length, length + 1)}
            for back in range(length):
                found = self.all & ~(self.stones[0] | self.stones[1])
                for n in range(-back, length - back):
                    found &= at[n] if n else -1
                if self.options.needs_exact_length(side):
                    found &= ~at[-back - 1] & ~at[length - back]
                points |= found
        return points

    def legal(self, among=-1):
        grid, restricted = self.options.grid, self.options.rule == "renju" and self.side == 0
        free = among & ~(self.stones[0] | self.stones[1])
        for cell in grid.cells():
            if free & self.bit(cell) and not (restricted and renju.foul(grid, self.board, cell, 1)):
                yield cell

    def wins(self, length, guide=None):
        """With a guide, only its move is tried for the attacker."""
        if self.winning_points(self.side):
            return True
        if length < 2:
            return False
        among = self.winning_points(1 - self.side) or -1
        if guide:
            guide.board.set_position(RowPosition(self.options, tuple(self.moves)))
            win = guide.any_win(NODES, length)
            among &= self.bit(win.move) if win else 0
        return any(self.after(cell, self.loses, length - 1, guide) for cell in self.legal(among))

    def loses(self, length, guide=None):
        if self.winning_points(self.side) or next(self.legal(), None) is None:
            return False
        blocks = self.legal(self.winning_points(1 - self.side) or -1)
        return all(self.after(cell, self.wins, length, guide) for cell in blocks)

    def after(self, cell, test, *arguments):
        self.play(cell)
        result = test(*arguments)
        self.take_back()
        return result


def scatter(options, stones, seed):
    """Random legal moves, none of which leaves a win in one."""
    chance, brute = random.Random(seed), Brute(options)
    cells = list(options.grid.cells())
    for cell in chance.choices(cells, k=10 * stones):
        if len(brute.moves) < stones and any(brute.legal(brute.bit(cell))):
            brute.play(cell)
            if brute.winning_points(1 - brute.side):
                brute.take_back()
    return brute


def prover_for(options, moves, stop=None):
    board = wait_for_board(options, Control())
    board.set_position(RowPosition(options, tuple(moves)))
    return Prover(board, stop)


def named(moves, **options):
    options = RowOptions(**options)
    return prover_for(options, map(options.grid.parse, moves.split())), options.grid


def wins_found(options, stones, lengths):
    """Random positions in which the prover claims a win of one of these lengths."""
    for seed in range(2000):
        brute = scatter(options, stones + seed % 2, seed)
        prover = prover_for(options, brute.moves)
        if (win := prover.win(NODES, max(lengths))) and win.length in lengths:
            yield brute, prover, win.length


@pytest.mark.parametrize(
    ("options", "stones"),
    [
        (RowOptions(8, 8), 28),
        (RowOptions(8, 8, rule="standard"), 30),
        (RowOptions(8, 8, rule="renju"), 28),
        (RowOptions(7, 7, rule="renju"), 26),
        (RowOptions(6, 5, length=4), 10),
    ],
    ids=str,
)
def test_a_proved_win_beats_every_reply(options, stones):
    claims = islice(wins_found(options, stones, (4, 5)), 2)
    assert [brute.wins(length, prover) for brute, prover, length in claims] == [True, True]


@pytest.mark.parametrize(
    ("options", "stones", "longest"),
    [
        (RowOptions(7, 6), 26, 3),
        (RowOptions(7, 6, rule="standard"), 26, 3),
        (RowOptions(7, 6, rule="renju"), 28, 3),
        (RowOptions(5, 4, length=4), 8, 3),
        (RowOptions(3, 3, length=3), 2, 4),
    ],
    ids=str,
)
def test_short_wins_are_all_found_and_none_is_invented(options, stones, longest):
    won, _, length = next(wins_found(options, stones, (3,)))
    assert won.wins(length) and not won.wins(length - 1)
    for seed in range(3):
        brute = scatter(options, stones + seed % 2, seed)
        shortest = next((length for length in range(1, longest + 1) if brute.wins(length)), 0)
        win = prover_for(options, brute.moves).win(NODES, longest)
        assert (win.length if win else 0) == shortest, seed


def test_classic_tic_tac_toe_is_a_draw_and_an_edge_reply_loses():
    classic = {"width": 3, "height": 3, "length": 3}
    assert named("", **classic)[0].win(NODES) is None
    assert named("b2 a1", **classic)[0].win(NODES) is None
    assert named("b2 b1", **classic)[0].win(NODES).length == 3


def test_a_double_three_wins_except_for_black_in_renju():
    moves = "f8 a1 g8 o1 h9 a15 h10 o15"
    prover, grid = named(moves)
    assert prover.win(NODES) == (grid.parse("h8"), 3)
    assert named(moves, rule="renju")[0].win(NODES, 3) is None


def test_white_wins_in_renju_where_the_block_is_forbidden():
    moves = "f8 i7 g8 j6 h9 k5 h10 o15 m3 a15 g9"
    prover, grid = named(moves, rule="renju")
    assert prover.win(NODES) == (grid.parse("l4"), 2)
    assert named(moves)[0].win(NODES, 2) is None


def test_the_longest_defence_spends_its_fours():
    prover, grid = named("f8 a1 g8 a2 h9 a3 h10 o15")
    win, line = prover.line(prover.win(NODES), NODES)
    assert win.length == 4 and len(line) == 7
    assert {grid.parse("a4"), grid.parse("a5")} <= set(line)


def test_a_stopped_search_proves_nothing():
    stop = Event()
    prover = prover_for(RowOptions(), [(7, 7), (0, 0), (8, 7), (0, 14), (9, 7), (14, 0)], stop)
    assert prover.win(NODES).length == 2
    stop.set()
    assert prover.win(NODES) is None
