"""Lines Together: Color Lines for a team, whose agents walk between the balls."""

from game.rules.lines import Ball
from game.rules.lines_together.commands import LINES_TOGETHER
from game.rules.lines_together.lattice import BOARD, PLACES
from game.rules.lines_together.sight import Roll, TogetherView
from game.rules.lines_together.world import SEATS, TICKS_A_SECOND, Agent, News, TogetherOptions

__all__ = [
    "BOARD",
    "LINES_TOGETHER",
    "PLACES",
    "SEATS",
    "TICKS_A_SECOND",
    "Agent",
    "Ball",
    "News",
    "Roll",
    "TogetherOptions",
    "TogetherView",
]
