"""The study board. Its analyst here is a fixed one, which needs no compilation."""

from collections.abc import Iterator
from unittest.mock import patch

from game.ai.contract import Control
from game.ai.gomoku.report import Line, Report
from game.ai.study.analyst import Analyst
from game.rules.in_a_row import RowPosition
from game.scenes.games.in_a_row.study.analysis import Analysis
from game.scenes.games.in_a_row.study.scene import StudyScene
from game.scenes.library.scene import LibraryScene
from game.storage.formats import sgf_tree
from tools.driver import Driver

_STUDY = (
    "(;RU[Renju];B[hh];W[hg];B[ii];W[gg];B[ig];W[gi]"
    "(;B[ih];W[if];B[gh](;W[fh]LB[jg:A]TR[hh]C[花月];B[jh])(;W[jh];B[fh]))(;B[fg];W[gh]))"
)


def first_free(position: RowPosition, count: int, control: Control) -> Iterator[Report]:
    """Takes the free points of the middle row and those below it in order, at falling chances."""
    grid = position.options.grid
    free = [cell for cell in grid.cells() if cell[1] >= grid.height // 2 and cell not in position.stones]
    yield Report(19, 0, tuple(Line(tuple(free[n : n + 12]), 0.64 - 0.06 * n) for n in range(count)))


def put(game: Driver, moves: str, button: int = 1) -> None:
    for move in moves.split():
        place = game.scene(StudyScene).place
        game.click(place.centre(place.grid.parse(move)), button)


def tour(game: Driver) -> Iterator[str]:
    with patch.object(Analysis, "analyst", Analyst("Quadrille", first_free)):
        yield from _board(game)
    game.shell.push(LibraryScene(game.shell, "studies"))
    game.wait(10, step=5)
    yield "studies"


def _board(game: Driver) -> Iterator[str]:
    study = sgf_tree.parse(_STUDY)
    game.shell.games["gomoku"].study(study, study.root.main_line()[10])
    desk = game.scene(StudyScene).desk
    game.until(lambda: desk.analysis.lines)
    game.wait(1, step=0.5)
    yield "study"
    game.open("#share")
    yield "study-share"
    game.key("escape")
    game.open("#analyst")
    yield "study-analysis"
    game.key("escape")
    game.open("#set up")
    put(game, "d4")
    game.send(dt=0.5)
    yield "study-set-up"
    game.key("escape", "escape")
