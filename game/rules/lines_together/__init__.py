"""Lines Together: Color Lines for a team, whose agents walk between the balls."""

from game.rules.lines import COLOURS, GRID, Ball
from game.rules.lines_together.commands import LINES_TOGETHER
from game.rules.lines_together.sight import Roll, TogetherView
from game.rules.lines_together.world import SEATS, TICKS_A_SECOND, Agent, News, TogetherOptions

__all__ = [
    "COLOURS",
    "GRID",
    "LINES_TOGETHER",
    "SEATS",
    "TICKS_A_SECOND",
    "Agent",
    "Ball",
    "News",
    "Roll",
    "TogetherOptions",
    "TogetherView",
]
