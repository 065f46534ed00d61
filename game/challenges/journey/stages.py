"""Short ways to write a page and its stages."""

from itertools import chain, zip_longest
from typing import Any, NamedTuple

from msgspec.structs import replace

from game.ai.cast import Rival
from game.challenges.challenge import Challenge, Cost
from game.core.record import Move
from game.rules.fleet_puzzle import FLEET_PUZZLE, PuzzleOptions
from game.rules.in_a_row import GOMOKU, TIC_TAC_TOE, RowOptions, Rule
from game.rules.lines import LINES, LinesOptions
from game.rules.sea_battle import SEA_BATTLE, SeaBattleOptions
from game.rules.sea_battle.fleet import parse_ship

Limits = tuple[int | None, int, int]


class Page(NamedTuple):
    number: int
    title: str
    rival: Rival
    greeting: str
    farewell: str
    """The rival's line once beaten. The texts are marked with `N_`."""
    stages: tuple[Challenge, ...]
    """The last is the match against the rival."""


def page(number: int, title: str, rival: Rival, greeting: str, farewell: str, *stages: Challenge) -> Page:
    keyed = tuple(replace(stage, key=f"journey/{number}/{n}") for n, stage in enumerate(stages, 1))
    return Page(number, title, rival, greeting, farewell, keyed)


def board(rows: str, **options: Any) -> LinesOptions:
    """A laid-out board. Unless it is said otherwise, four make a line and no new balls come."""
    start = tuple(rows.split())
    return LinesOptions(**{"size": len(start), "start": start, "length": 4, "arrivals": 0, **options})


def lines(title: str, idea: str, limits: Limits, options: LinesOptions, **more: Any) -> Challenge:
    return Challenge(title=title, idea=idea, limits=limits, game=LINES.game, options=options, **more)


def _in_turn(first: str, second: str) -> tuple[Move, ...]:
    turns = zip_longest(
        *([Move(seat, cell) for cell in cells.split()] for seat, cells in enumerate((first, second)))
    )
    return tuple(filter(None, chain(*turns)))


def gomoku(
    title: str,
    idea: str,
    limits: Limits,
    size: int,
    black: str = "",
    white: str = "",
    rule: Rule = "freestyle",
    **more: Any,
) -> Challenge:
    """The player has the side that is to move."""
    options, start = RowOptions(size, size, rule=rule), _in_turn(black, white)
    more |= {"start": start, "seat": len(start) % 2}
    return Challenge(title=title, idea=idea, limits=limits, game=GOMOKU.game, options=options, **more)


def tic_tac_toe(
    title: str,
    idea: str,
    limits: Limits,
    sheet: RowOptions,
    crosses: str = "",
    noughts: str = "",
    **more: Any,
) -> Challenge:
    return replace(
        gomoku(title, idea, limits, 0, crosses, noughts, **more), game=TIC_TAC_TOE.game, options=sheet
    )


def battle(
    title: str,
    idea: str,
    limits: Limits,
    options: SeaBattleOptions,
    own: str,
    enemy: str = "",
    fired: str = "",
    **more: Any,
) -> Challenge:
    """Without `enemy`, each try meets another fleet. The enemy has missed once for each turn in `fired`."""
    grid = options.grid

    def hulls(fleet: str) -> set[str]:
        return {grid.name(cell) for ship in fleet.split() for cell in parse_ship(grid, ship).cells}

    start = [Move(seat, fleet) for seat, fleet in enumerate((own, enemy)) if fleet]
    water = iter(
        sorted({grid.name(cell) for cell in grid.cells()} - hulls(own), key=_scatter) if fired else ()
    )
    for shot in fired.split():
        start.append(Move(0, shot))
        if not (options.extra_shot and shot in hulls(enemy)):
            start.append(Move(1, next(water)))
    more |= {"start": tuple(start), "redeal": not enemy, "cost": Cost.MOVES if options.salvo else Cost.MISSES}
    return Challenge(title=title, idea=idea, limits=limits, game=SEA_BATTLE.game, options=options, **more)


def _scatter(cell: str) -> tuple[int, str]:
    return (3 * ord(cell[0]) + int(cell[1:])) % 7, cell


def fleet(title: str, idea: str, limits: Limits, puzzle: PuzzleOptions, **more: Any) -> Challenge:
    more |= {"game": FLEET_PUZZLE.game, "options": puzzle, "cost": Cost.SECONDS}
    return Challenge(title=title, idea=idea, limits=limits, **more)
