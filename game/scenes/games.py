"""The games on offer, in their order at Home."""

from game.scenes.in_a_row.gomoku import Gomoku
from game.scenes.in_a_row.tic_tac_toe import TicTacToe
from game.scenes.lines.kind import ColorLines
from game.scenes.lines_together.kind import LinesTogether
from game.scenes.play.kind import GameKind
from game.scenes.sea_battle.kind import SeaBattle

GAMES: tuple[GameKind, ...] = (
    ColorLines(),
    Gomoku(),
    SeaBattle(),
    TicTacToe(),
    LinesTogether(),
)
