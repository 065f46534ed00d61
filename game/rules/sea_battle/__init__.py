"""Sea Battle. A seat's first move is its fleet, such as `f7-f10 b10-d10 j2`; each later one names a cell.

A salvo names several, such as `a1 c3 j9`.
"""

from game.rules.sea_battle.battle import SEA_BATTLE, FieldView, Fired, Result, SeaBattleView, Shot
from game.rules.sea_battle.fleet import (
    Fleet,
    Ship,
    check_fleet,
    fleet_text,
    missing_ships,
    parse_fleet,
    why_not_here,
)
from game.rules.sea_battle.options import CLASSIC, LENGTHS, RUSSIAN, SALVO, SIZES, SeaBattleOptions
from game.rules.sea_battle.packing import check_options, random_fleet

__all__ = [
    "CLASSIC",
    "LENGTHS",
    "RUSSIAN",
    "SALVO",
    "SEA_BATTLE",
    "SIZES",
    "FieldView",
    "Fired",
    "Fleet",
    "Result",
    "SeaBattleOptions",
    "SeaBattleView",
    "Ship",
    "Shot",
    "check_fleet",
    "check_options",
    "fleet_text",
    "missing_ships",
    "parse_fleet",
    "random_fleet",
    "why_not_here",
]
