"""Lines Duel: two boards of Color Lines, on which each clear sends stones to the other."""

from game.rules.lines_duel.duel import LINES_DUEL, DuelOptions, DuelView
from game.rules.lines_duel.side import BOARD, SideView, predict, stones_for

__all__ = ["BOARD", "LINES_DUEL", "DuelOptions", "DuelView", "SideView", "predict", "stones_for"]
