"""The Journey: six pages of ten stages, and which of them a player's stars have opened."""

from collections.abc import Mapping

from game.challenges.challenge import Challenge
from game.challenges.journey import forest, ice, pond, rooftops, tower, yard
from game.challenges.journey.stages import Page

PAGES = (yard.PAGE, pond.PAGE, rooftops.PAGE, forest.PAGE, ice.PAGE, tower.PAGE)
STAGES = tuple(stage for page in PAGES for stage in page.stages)
PREFIX = "journey/"
TO_TURN = 7
"""So many stages of a page open the next."""
_CHOICE = 4
"""So many of a page's unfinished stages are open at once: enough to turn it with any three left out."""


def page_of(stage: Challenge) -> Page:
    return PAGES[int(stage.key.split("/")[1]) - 1]


def number_of(stage: Challenge) -> int:
    """From 1 to 60."""
    return [each.key for each in STAGES].index(stage.key) + 1


class Journey:
    """One player's way through the pages."""

    def __init__(self, stars: Mapping[str, int]) -> None:
        self._stars = stars

    def stars(self, stage: Challenge) -> int:
        return self._stars.get(stage.key, 0)

    def lacking(self, page: Page) -> int:
        """How many more stages of the page before must be done to open this one."""
        before = PAGES[page.number - 2].stages
        return 0 if page.number == 1 else max(0, TO_TURN - sum(self.stars(stage) > 0 for stage in before))

    def is_open(self, stage: Challenge) -> bool:
        page = page_of(stage)
        waiting = [each for each in page.stages if not self.stars(each)]
        return self.stars(stage) > 0 or (not self.lacking(page) and stage in waiting[:_CHOICE])

    def after(self, stage: Challenge | None) -> Challenge | None:
        """The next that is open and not done; past the last, the first that was left out."""
        index = number_of(stage) if stage else 0
        others = STAGES[index:] + STAGES[: max(0, index - 1)]
        return next((each for each in others if not self.stars(each) and self.is_open(each)), None)

    @property
    def next(self) -> Challenge | None:
        """Where the player goes on: after the furthest stage that is done. None once all are."""
        return self.after(next((stage for stage in reversed(STAGES) if self.stars(stage)), None))
