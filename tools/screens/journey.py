"""The Journey's six pages, and a stage of each game with its result."""

from collections.abc import Iterator
from typing import Any

from game.challenges.journey import PAGES, STAGES
from game.progress.events import Finished
from game.scenes.challenges.boards import LinesChallenge
from game.scenes.challenges.scene import ChallengeScene
from game.scenes.journey.link import open_journey
from game.scenes.journey.scene import JourneyScene
from tools.driver import Driver


def click_move(game: Driver, move: str) -> None:
    """Make a move of Color Lines, or one of a single cell, as soon as it is the player's turn."""
    scene: ChallengeScene[Any] = game.scene(ChallengeScene)  # type: ignore[type-abstract]
    scene.catch_up()
    game.until(lambda: scene.snapshot.my_turn and not scene.busy)
    for _click in range(2 if isinstance(scene, LinesChallenge) else 1):
        game.click(scene.point_of(move))


def grant(game: Driver, count: int) -> None:
    """Stars for the first so many stages, without their moment."""
    for index, stage in enumerate(STAGES[:count]):
        event = Finished.puzzle(stage.game, stage.key, False, stage.key, 3 - index % 3)
        game.shell.progress.count(event, when=1)


def tour(game: Driver) -> Iterator[str]:
    open_journey(game.shell)
    game.wait(1, step=0.5)
    yield "journey-new"
    game.open("#play")
    yield "journey-pointer"
    for move in STAGES[0].guide:
        click_move(game, move)
    game.wait(4, step=0.5)
    yield "journey-won"
    game.open("#back")
    grant(game, 54)
    for page in PAGES:
        game.open(f"#page {page.number}")
        yield f"journey-page-{page.number}"
    for number in (7, 17, 13, 18):
        game.scene(JourneyScene).play(STAGES[number - 1])
        game.wait(1, step=0.5)
        yield f"journey-stage-{number}"
        game.key("escape")
    game.scene(JourneyScene).play(STAGES[8])
    game.wait(1, step=0.5)
    click_move(game, "e4-c2")
    game.wait(4, step=0.5)
    yield "journey-failed"
