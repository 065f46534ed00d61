"""Played games of every kind, to fill a library for tours, benchmarks and tests."""

from pathlib import Path
from random import Random

from msgspec.structs import replace

from game.ai.sea_battle.novices import cabin_boy_shot, cadet_shot
from game.core.grid import Cell
from game.core.record import Move, Player, Record
from game.rules.catalogue import new_record, replay
from game.rules.in_a_row import RowOptions
from game.rules.lines import LinesOptions, find_path, move_text
from game.rules.lines.board import grid_of
from game.rules.sea_battle import RUSSIAN, SeaBattleOptions, fleet_text, random_fleet
from game.storage.library import Library

YOU = Player()


def in_a_row(moves: str, players: tuple[Player, ...] = (), game: str = "gomoku", side: int = 15) -> Record:
    record = new_record(game, RowOptions(side, side, min(side, 5)), 0, players)
    match = replay(record)
    for text in moves.split():
        match.play(Move(match.to_act[0], text))
    return replace(record, moves=tuple(match.moves))


def battle(
    seed: int, players: tuple[Player, ...] = (), shots: int = 999, options: SeaBattleOptions = RUSSIAN
) -> Record:
    """Seat 0 fires as the Cadet does, and seat 1 as the Cabin boy."""
    record, random = new_record("sea-battle", options, seed, players), Random(seed)
    match = replay(record)
    for seat in (0, 1):
        match.play(Move(seat, fleet_text(options, random_fleet(options, random.getrandbits(64)))))
    while match.to_act and len(match.moves) < shots + 2:
        seat = match.to_act[0]
        cell = (cabin_boy_shot if seat else cadet_shot)(options, match.view(seat).fields[1 - seat], random)
        match.play(Move(seat, options.grid.name(cell)))
    return replace(record, moves=tuple(match.moves))


def balls(board: bytes, colour: int | None = None) -> list[Cell]:
    return [
        cell
        for cell, ball in zip(grid_of(board).cells(), board, strict=True)
        if ball and colour in (None, ball)
    ]


def free_cells(board: bytes) -> list[Cell]:
    return [cell for cell, ball in zip(grid_of(board).cells(), board, strict=True) if not ball]


def any_move(board: bytes) -> tuple[Cell, Cell]:
    return next((b, cell) for cell in free_cells(board) for b in balls(board) if find_path(board, b, cell))


def lines(turns: int, finish: bool = False) -> Record:
    """Up to 20,000 turns that the hint played; with `finish`, careless moves then fill the board."""
    seed, *moves = Path(__file__).with_name("long_lines_game.txt").read_text(encoding="utf-8").split()
    record = new_record("lines", LinesOptions(), int(seed))
    match = replay(replace(record, moves=tuple(Move(0, text) for text in moves[:turns])))
    while finish and not match.outcome:
        match.play(Move(0, move_text(*any_move(match.state.board))))
    return replace(record, moves=tuple(match.moves))


def assortment() -> list[Record]:
    """Oldest first."""
    gomoku = "h8 h9 i8 g9 g8 f8 i9 j10 i7 i10 i6 i5 j7 g7 j8 k8 h6 k9 g5 f4 k6 l5 j6 g6 l6"
    resigned = in_a_row("h8 i9 j8 i8 i7 g9 k9", (Player("Оля", remote=True), YOU))
    records = [
        in_a_row(gomoku, (Player(level="6"), YOU)),
        in_a_row("b2 a1 c3 c1 b1 b3 a2 c2 a3", (), "tic-tac-toe", 3),
        battle(5, (), shots=30),
        replace(resigned, moves=(*resigned.moves, Move(0, "resign"))),
        lines(60, finish=True),
        in_a_row("h8 i9 j8 i8 i7 g9", (YOU, Player(level="4"))),
        battle(2, (YOU, Player(level="cabin-boy"))),
        in_a_row(gomoku, (YOU, Player(level="3"))),
    ]
    # Games with one seed would be taken for copies of one game.
    return [replace(record, seed=record.seed or 100 + index) for index, record in enumerate(records)]


def keep(library: Library, record: Record) -> str:
    return library.save(None, record, replay(record))
