"""What Home shows of the Journey, and its ways there. The screens are imported when first needed."""

from typing import NamedTuple

from game.ai.cast import Rival
from game.challenges.journey import PREFIX, STAGES, Journey, page_of
from game.scenes.shell.shell import Shell
from game.ui.i18n import _


class Bookmark(NamedTuple):
    page: int
    title: str
    next: str
    """The next stage's name; nothing once all are done."""
    rival: Rival
    steps: list[tuple[str, int]]
    """The game and the stars of each of the page's stages."""
    at: int
    """The next stage's place among them."""
    begun: bool


def bookmark(shell: Shell) -> Bookmark:
    journey = Journey(stars := shell.progress.all_stars(PREFIX))
    stage = journey.next
    page = page_of(stage or STAGES[-1])
    steps = [(each.game, journey.stars(each)) for each in page.stages]
    name, at = _(stage.title) if stage else "", page.stages.index(stage or STAGES[-1])
    return Bookmark(page.number, _(page.title), name, page.rival, steps, at, bool(stars))


def open_journey(shell: Shell) -> None:
    from game.scenes.journey.scene import JourneyScene

    shell.push(JourneyScene(shell))


def play_next(shell: Shell) -> None:
    """Straight into the next stage, with its page behind it."""
    from game.scenes.journey.scene import JourneyScene

    shell.push(scene := JourneyScene(shell))
    if stage := scene.journey.next:
        scene.play(stage)
