"""The puzzles' chapters and ideas in the player's words."""

from game.ai.lines.puzzles import Idea, Puzzle, shipped
from game.ui.i18n import N_, _, ngettext

CHAPTERS = (
    N_("First lines"),
    N_("Right of way"),
    N_("Crossings"),
    N_("Stones and jokers"),
    N_("Bombs"),
    N_("Master class"),
)

IDEAS: dict[Idea, tuple[str, str]] = {
    "line": (N_("A straight line"), N_("Click a ball, then the cell where it finishes a line.")),
    "diagonal": (N_("On the slant"), N_("A diagonal is a line too.")),
    "detour": (N_("The long way"), N_("A ball may roll as far as it likes, if the way is free.")),
    "long": (N_("A longer line"), N_("Close the line too soon, and a ball is left behind.")),
    "blocked": (N_("A blocked way"), N_("One ball must move before another can get through.")),
    "order": (N_("Which first?"), N_("One colour could vanish at once, but another must go before it.")),
    "crossing": (N_("A crossing"), N_("One ball can finish two lines of its colour.")),
    "aside": (N_("Step aside"), N_("One ball has to move twice.")),
    "stone": (N_("Break through"), N_("A line breaks the stones beside it. Other stones may stay.")),
    "joker": (N_("The joker"), N_("It matches any colour, and it must vanish too.")),
    "shared": (N_("Two in one"), N_("A joker can serve two colours at once.")),
    "bomb": (N_("The bomb"), N_("Cleared in a line, it blows up the eight cells around it.")),
    "chain": (N_("Chain reaction"), N_("One bomb sets off another.")),
}
"""A name, and a line about it."""


def puzzle_name(puzzle: Puzzle) -> str:
    return _("Puzzle {number}").format(number=shipped().index(puzzle) + 1)


def moves_text(moves: int) -> str:
    return ngettext("{n} move", "{n} moves", moves)
