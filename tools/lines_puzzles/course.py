"""What each puzzle must be. An idea comes first in its shortest form, and returns in longer ones."""

from typing import NamedTuple

from game.ai.lines.puzzles import Idea


class Brief(NamedTuple):
    idea: Idea
    moves: int
    clears: int
    size: int = 5
    stones: int = 0
    length: int = 4


COURSE = (
    # First lines
    Brief("line", 1, 1),
    Brief("diagonal", 1, 1),
    Brief("line", 2, 2),
    Brief("long", 1, 1),
    Brief("diagonal", 2, 2),
    Brief("detour", 2, 2),
    Brief("long", 2, 1),
    Brief("order", 2, 2),
    Brief("detour", 3, 3),
    Brief("long", 3, 2),
    Brief("diagonal", 3, 2),
    Brief("order", 3, 3),
    # Right of way
    Brief("blocked", 3, 2),
    Brief("blocked", 3, 2),
    Brief("order", 3, 3),
    Brief("aside", 4, 3),
    Brief("detour", 4, 3),
    Brief("blocked", 4, 3),
    Brief("order", 4, 4),
    Brief("aside", 4, 3),
    Brief("long", 4, 3),
    Brief("order", 4, 4),
    Brief("blocked", 4, 3),
    Brief("aside", 4, 3),
    # Crossings
    Brief("crossing", 1, 1),
    Brief("crossing", 2, 1),
    Brief("crossing", 2, 2),
    Brief("crossing", 2, 1, size=6, length=5),
    Brief("crossing", 3, 2),
    Brief("crossing", 3, 3),
    Brief("crossing", 3, 2, size=6, length=5),
    Brief("order", 4, 4, size=6, length=5),
    Brief("crossing", 4, 3),
    Brief("blocked", 4, 3, size=6, length=5),
    Brief("crossing", 4, 3),
    Brief("crossing", 5, 3),
    # Stones and jokers
    Brief("detour", 1, 1, stones=5),
    Brief("stone", 2, 2, stones=4),
    Brief("stone", 3, 2, stones=5),
    Brief("aside", 3, 2, stones=5),
    Brief("stone", 4, 3, stones=4),
    Brief("joker", 1, 1),
    Brief("shared", 1, 1),
    Brief("joker", 2, 2, stones=2),
    Brief("shared", 2, 1, stones=3),
    Brief("shared", 3, 2, stones=3),
    Brief("joker", 4, 3, stones=4),
    Brief("shared", 4, 3, stones=3),
    # Bombs
    Brief("bomb", 1, 1),
    Brief("bomb", 2, 1),
    Brief("chain", 1, 1),
    Brief("bomb", 2, 2, stones=2),
    Brief("chain", 2, 1),
    Brief("chain", 2, 2, stones=2),
    Brief("bomb", 3, 2, stones=3),
    Brief("chain", 3, 2, stones=2),
    Brief("bomb", 3, 3, stones=2),
    Brief("chain", 3, 2, stones=4),
    Brief("bomb", 4, 3, stones=4),
    Brief("chain", 4, 4, stones=2),
    # Master class
    Brief("order", 5, 4),
    Brief("blocked", 5, 3, stones=3),
    Brief("stone", 5, 3, stones=5),
    Brief("aside", 5, 4),
    Brief("crossing", 5, 4),
    Brief("order", 5, 4, size=6, stones=4, length=5),
    Brief("blocked", 6, 4, stones=2),
    Brief("stone", 6, 4, stones=6),
    Brief("order", 6, 5, size=6, length=5),
    Brief("crossing", 6, 4),
    Brief("blocked", 6, 5, size=6, stones=4, length=5),
    Brief("aside", 6, 5),
)
