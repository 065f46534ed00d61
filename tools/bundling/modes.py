"""Plays everything that Home leads to. Each part returns counts of what happened, none of which may be 0."""

import os
import shlex
import sys
from datetime import date

from msgspec.structs import replace
from PIL import Image

from game.ai.cast import Rival
from game.challenges.journey import STAGES
from game.core.grid import Cell
from game.core.record import Move, Player
from game.progress.days import PARTS
from game.rules.catalogue import new_record
from game.rules.in_a_row import GOMOKU, RowOptions
from game.rules.lines_together import LINES_TOGETHER
from game.scenes.challenges.boards import LinesChallenge
from game.scenes.games.in_a_row.engines.listing import EnginesDialog
from game.scenes.games.in_a_row.puzzles.scene import PuzzleScene
from game.scenes.games.in_a_row.review.scene import ReviewScene
from game.scenes.games.in_a_row.study.scene import StudyScene
from game.scenes.games.in_a_row.study.share import ShareDialog
from game.scenes.games.lines.puzzles.picker import PickerScene
from game.scenes.games.lines_together.room import RoomScene
from game.scenes.games.lines_together.scene import TogetherScene
from game.scenes.journey.link import open_journey
from game.scenes.lessons.link import lesson_modes
from game.scenes.lessons.picker import LessonPicker
from game.scenes.network.lobby import LobbyScene
from game.scenes.play.setup import SetupScene
from game.scenes.today.link import open_calendar
from tools.bundling.turns import Turns, until, walk_together
from tools.driver import Driver

_REVIEWED = "h8 a1 i8 a3 j8 a5 k8 a7 l8"
_CHOICES: dict[str, dict[str, object]] = {
    "gomoku openings": {"opponent": "computer", "opening": "swap2"},
    "lines together": {"teammates": (Rival.FOX,)},
}
"""What these modes' set-ups are for."""


def home_modes(driver: Driver) -> list[tuple[str, str]]:
    """The game and the key of every mode on Home's cards."""
    kinds = driver.shell.games.at_home.values()
    modes = ((kind, mode) for kind in kinds for mode in lesson_modes(driver.shell, kind) + kind.modes())
    return [(kind.name, mode.key) for kind, mode in modes]


def play_mode(driver: Driver, game: str, key: str) -> list[int]:
    """From Home. A mode that opens a screen unknown here fails."""
    driver.open_mode(game, key)
    scene = driver.shell.scene
    if isinstance(scene, StudyScene):
        return _study(driver, scene)
    if isinstance(scene, PuzzleScene):
        return _solve(driver, scene)
    if driver.shell.overlays and isinstance(dialog := driver.shell.overlays[-1], EnginesDialog):
        _add_engine(driver, dialog)
    if isinstance(scene, SetupScene):
        scene.setup.set(**_CHOICES.get(f"{game} {key}", {}))
        driver.open("#play")
    elif isinstance(scene, PickerScene):
        driver.open("#puzzle 1")
    elif isinstance(scene, LessonPicker):
        driver.open("#lesson 1")
        return _play_challenge(driver)
    return walk_together(driver) if isinstance(driver.shell.scene, TogetherScene) else Turns(driver).play()


def _play_challenge(driver: Driver) -> list[int]:
    """A random move may end it before the opponent has had one."""
    return [sum(Turns(driver).play())]


def _put(driver: Driver, scene: StudyScene | PuzzleScene, cell: Cell) -> None:
    driver.open(scene.place.centre(cell))


def _solve(driver: Driver, scene: PuzzleScene) -> list[int]:
    for cell in scene.solving.puzzle.line[::2]:
        _put(driver, scene, cell)
    return [scene.solving.stage == "solved"]


def _study(driver: Driver, scene: StudyScene) -> list[int]:
    """Its best moves, and the frames of its animation."""
    for cell in ((7, 7), (8, 6)):
        _put(driver, scene, cell)
    until(driver, lambda: scene.desk.analysis.lines)
    best_moves, path = len(scene.desk.analysis.lines), driver.shell.store.folder / "study.gif"
    driver.open("#share")
    dialog = driver.shell.overlays[-1]
    assert isinstance(dialog, ShareDialog)
    driver.open("Animation")
    dialog.write(path)
    until(driver, path.exists)
    with Image.open(path) as gif:
        return [best_moves, getattr(gif, "n_frames", 1) - 1]


def _add_engine(driver: Driver, dialog: EnginesDialog) -> None:
    """Our own, started by a script, stands in for an outside one."""
    entry = [] if getattr(sys, "frozen", False) else ["-m", "tools.bundling.entry"]
    arguments = " ".join([*entry, "--pbrain"])
    if sys.platform == "win32":
        os.environ["QUADRILLE_PROGRAM"] = sys.executable  # A batch file cannot spell every path.
        name, text = "pbrain.bat", f'@"%QUADRILLE_PROGRAM%" {arguments}'
    else:
        name, text = "pbrain", f"#!/bin/sh\nexec {shlex.quote(sys.executable)} {arguments}"
    script = driver.shell.store.folder / name
    script.write_text(f"{text}\n", encoding="utf-8")
    script.chmod(0o755)
    dialog.try_out(script)
    until(driver, lambda: driver.shell.settings.engines or driver.shows("was not added"))
    assert driver.shell.settings.engines, driver.texts
    driver.open("Done")


def journey(driver: Driver) -> list[int]:
    """Wins the first stage."""
    open_journey(driver.shell)
    driver.wait(1)
    driver.open("#play")
    scene = driver.scene(LinesChallenge)
    for move in STAGES[0].guide:
        scene.submit(move, driver.ui.bounds)
    driver.wait(4, step=0.5)
    return [scene.standing.stars]


def daily(driver: Driver) -> list[int]:
    moves = []
    for part in PARTS:
        driver.shell.go_home()
        open_calendar(driver.shell, date.today(), part)
        driver.wait(1)
        moves += _play_challenge(driver)
    return moves


def review(driver: Driver) -> list[int]:
    record = new_record(GOMOKU.game, RowOptions(), 1, (Player(), Player(level="1")))
    moves = tuple(Move(index % 2, text) for index, text in enumerate(_REVIEWED.split()))
    driver.kind(GOMOKU.game).review(replace(record, moves=moves))
    scene = driver.scene(ReviewScene)
    until(driver, lambda: not scene.analysing)
    return [scene.review.share_done == 1]


def hosted_team(driver: Driver) -> list[int]:
    """Lines Together on the window's own server, with a computer in the second seat."""
    driver.open("#friends")
    driver.click("#host")
    assert driver.shows("Starting…"), driver.texts
    until(driver, lambda: not driver.shows("Starting…"))
    assert driver.shell.hosting, driver.texts
    until(driver, lambda: driver.ui.regions.find("create"))
    client = driver.scene(LobbyScene).visit.client
    driver.kind(LINES_TOGETHER.game).setup().set(teammates=())
    driver.wait(0.5)
    driver.open("#create")
    driver.click(f"#game {LINES_TOGETHER.game}")
    driver.click("#play")
    until(driver, lambda: isinstance(driver.shell.scene, RoomScene))
    client.invite(Rival.FOX)
    return walk_together(driver)


BEYOND_THE_CARDS = (journey, daily, review, hosted_team)
