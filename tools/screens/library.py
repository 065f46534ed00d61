"""Your games, the replay and the Sea Battle debrief."""

import time
from collections.abc import Iterator
from pathlib import Path
from unittest import mock

from msgspec.structs import replace

from game.core.record import Move, Player
from game.scenes.games.sea_battle.debrief import Debrief
from game.scenes.library.replay import ReplayScene
from game.scenes.library.scene import LibraryScene
from game.scenes.shell.dialogs import Message
from game.scenes.shell.loading import SHORT_GAME, Loading
from game.scenes.wording import problem_text
from game.storage.library import Library
from game.storage.problems import Problem
from tools.driver import Driver
from tools.sample_games import YOU, assortment, battle, keep, lines


def _replay(game: Driver, row: int) -> None:
    game.scene(LibraryScene).listing.rows.choose(row)
    game.send()
    game.click("#replay")
    game.key("space")
    game.send(dt=0.5)


def tour(game: Driver) -> Iterator[str]:
    game.open("#library")
    yield "library-empty"
    game.key("escape")
    library = game.shell.store.library
    for record in assortment():
        keep(library, record)
    library.add_score("best", "lines", "cells", "", 1284, used_undo=False, used_hint=False)
    game.open("#library")
    listing = game.scene(LibraryScene).listing
    game.until(lambda: listing.complete)
    yield "library"
    game.key("delete", "down")
    yield "library-deleted"
    game.open("#ending 4")
    game.until(lambda: listing.complete)
    yield "library-bin"
    game.key("ctrl+z")
    game.open("#page 1")
    yield "library-results"
    game.open("#page 0")
    for row, name in ((0, "gomoku"), (3, "lines"), (5, "battle-unfinished")):
        _replay(game, row)
        game.key("page down", "page down")
        yield f"replay-{name}"
        game.key("escape")
    short = battle(2, (YOU, Player(level="cabin-boy")), shots=24)
    game.shell.games[short.game].replay(replace(short, moves=(*short.moves, Move(1, "resign"))))
    game.send()
    game.key("space")
    game.send(dt=0.5)
    debrief = game.scene(ReplayScene).commentary
    assert isinstance(debrief, Debrief) and debrief.survey
    yield "debrief-working"
    while not (debrief.survey.done or debrief.survey.failed):
        debrief.survey.update()  # Without a frame for each shot.
        time.sleep(0.002)
    game.key("page down", "page down")
    yield "debrief"
    game.key("end")
    yield "debrief-end"
    game.shell.go_home()
    loading = Loading(game.shell, lines(SHORT_GAME + 1), lambda: None)
    loading.shown_from = 0
    with mock.patch.object(loading, "update"):  # It would be over before the picture.
        game.shell.open(loading)
        game.wait(0.5)
        yield "loading"
    game.key("escape")
    for name, problem in (("salvaged", ("library_damaged", "117/120")), ("cut", ("library_empty", ""))):
        title, text = problem_text(Problem(problem[0], Path("/"), problem[1]))
        game.shell.open(Message(game.shell, title, text))
        game.wait(0.5)
        yield f"library-{name}"
        game.key("escape")
    with mock.patch.object(Library, "unsaved", True):
        game.key("ctrl+q")
    game.wait(0.5)
    yield "exit-unsaved"
