"""Color Lines: roll balls into lines of a colour before the board fills."""

from game.rules.lines.board import Ball, Line, find_lines, find_path, move_text, parse_move, points_for
from game.rules.lines.game import LINES, ColorLines, LinesView
from game.rules.lines.options import CLASSIC, FIRST_DAY, MODES, LinesOptions, Preview, Shape, mode_of
from game.rules.lines.turn import Arrived, Cleared, Event, LinesState, Rolled

# The classic board, for other programs. The game itself asks the options.
GRID = CLASSIC.grid
COLOURS = range(1, CLASSIC.colours + 1)
LINE_LENGTH = CLASSIC.length
BALLS_A_TURN = CLASSIC.arrivals

__all__ = [
    "BALLS_A_TURN",
    "CLASSIC",
    "COLOURS",
    "FIRST_DAY",
    "GRID",
    "LINES",
    "LINE_LENGTH",
    "MODES",
    "Arrived",
    "Ball",
    "Cleared",
    "ColorLines",
    "Event",
    "Line",
    "LinesOptions",
    "LinesState",
    "LinesView",
    "Preview",
    "Rolled",
    "Shape",
    "find_lines",
    "find_path",
    "mode_of",
    "move_text",
    "parse_move",
    "points_for",
]
