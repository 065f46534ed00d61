"""Gomoku and tic-tac-toe. A move is a point's name, such as h8; an opening rule adds a few words."""

from game.rules.in_a_row.game import GOMOKU, PASS, PASSES, ROW_RULES, TIC_TAC_TOE, InARow, play, winning_line
from game.rules.in_a_row.options import LARGEST_SIDE, VARIANTS, RowOptions, Rule, SetUp, Variant
from game.rules.in_a_row.position import RowPosition, RowState, RowView

__all__ = [
    "GOMOKU",
    "LARGEST_SIDE",
    "PASS",
    "PASSES",
    "ROW_RULES",
    "TIC_TAC_TOE",
    "VARIANTS",
    "InARow",
    "RowOptions",
    "RowPosition",
    "RowState",
    "RowView",
    "Rule",
    "SetUp",
    "Variant",
    "play",
    "winning_line",
]
