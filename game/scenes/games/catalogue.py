"""The games on offer, in their order at Home."""

from game.scenes.games.fleet_puzzle.kind import FleetPuzzles
from game.scenes.games.in_a_row.gomoku import Gomoku
from game.scenes.games.in_a_row.tic_tac_toe import TicTacToe
from game.scenes.games.lines.kind import ColorLines
from game.scenes.games.lines_duel.kind import LinesDuel
from game.scenes.games.lines_together.kind import LinesTogether
from game.scenes.games.sea_battle.kind import SeaBattle

GAMES = (
    ColorLines,
    Gomoku,
    SeaBattle,
    TicTacToe,
    LinesDuel,
    LinesTogether,
    FleetPuzzles,
)
