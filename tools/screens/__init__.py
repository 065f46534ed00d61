"""Tours that visit every screen and dialog through the real loop.

A tour is a generator that plays with a `Driver` and yields a name wherever there is something to look at.
It addresses controls by key, since the language may change at any stop.
"""

from collections.abc import Callable, Iterator

from tools.driver import Driver
from tools.screens import (
    cast,
    coach,
    computer,
    engines,
    files,
    fleet_puzzles,
    in_a_row,
    journey,
    library,
    lines,
    lines_duel,
    lines_puzzles,
    network,
    openings,
    players,
    sea_battle,
    shell,
    study,
    today,
    together,
    tournament,
)

Tour = Callable[[Driver], Iterator[str]]

TOURS: dict[str, Tour] = {
    "shell": shell.tour,
    "files": files.tour,
    "library": library.tour,
    "players": players.tour,
    "journey": journey.tour,
    "lines": lines.tour,
    "lines-duel": lines_duel.tour,
    "lines-puzzles": lines_puzzles.tour,
    "in-a-row": in_a_row.tour,
    "openings": openings.tour,
    "cast": cast.tour,
    "coach": coach.tour,
    "study": study.tour,
    "computer": computer.tour,
    "engines": engines.tour,
    "sea-battle": sea_battle.tour,
    "fleet-puzzles": fleet_puzzles.tour,
    "today": today.tour,
    "network": network.tour,
    "tournament": tournament.tour,
    "together": together.tour,
}
