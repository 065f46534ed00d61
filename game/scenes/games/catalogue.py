"""The games on offer, in their order at Home."""

from game.scenes.games.in_a_row.gomoku import Gomoku
from game.scenes.games.in_a_row.tic_tac_toe import TicTacToe
from game.scenes.games.lines.kind import ColorLines
from game.scenes.games.sea_battle.kind import SeaBattle
from game.scenes.shell.games import MakeKind, OffHome


def _lines_duel() -> MakeKind:
    from game.scenes.games.lines_duel.kind import LinesDuel

    return LinesDuel


def _lines_together() -> MakeKind:
    from game.scenes.games.lines_together.kind import LinesTogether

    return LinesTogether


def _fleet_puzzles() -> MakeKind:
    from game.scenes.games.fleet_puzzle.kind import FleetPuzzles

    return FleetPuzzles


GAMES: tuple[MakeKind | OffHome, ...] = (
    ColorLines,
    Gomoku,
    SeaBattle,
    TicTacToe,
    OffHome("lines-duel", _lines_duel),
    OffHome("lines-together", _lines_together),
    OffHome("fleet-puzzle", _fleet_puzzles),
)
