"""What a computer says in a room. It travels as a code, so that each player reads it in their language."""

from collections.abc import Callable
from typing import Annotated

from msgspec import Meta, Struct

from game.core.words import N_

_TEXTS = {
    "hurried": N_("I could not think that move through in time, so it was a quick one."),
    "hello": N_("Mark a place, and I will bring a ball to it."),
    "three": N_("Three in a row: {ball} from {start} to {goal}."),
    "four": N_("Four in a row: {ball} from {start} to {goal}."),
    "line": N_("A line: {ball} from {start} to {goal}!"),
    "looking": N_("I see your mark at {goal}. Let me look around."),
    "fetching": N_("On my way: {ball} from {start} to {goal}."),
    "no_ball": N_("I see no ball that can reach {goal}."),
    "no_way": N_("I see no way out for the ball at {start}."),
    "stand_clear": N_("Step aside, please: the ball will roll to {goal}."),
    "waiting": N_("I will wait for you."),
}
BALL_NAMES = (
    N_("the red ball"),
    N_("the yellow ball"),
    N_("the green ball"),
    N_("the blue ball"),
    N_("the cyan ball"),
    N_("the purple ball"),
    N_("the orange ball"),
)
_PlaceName = Annotated[str, Meta(pattern=r"\A(?:[a-i][1-9])?\Z")]


class Phrase(Struct, frozen=True, omit_defaults=True):
    code: Annotated[str, Meta(max_length=32)]
    colour: Annotated[int, Meta(ge=1, le=len(BALL_NAMES))] = 1
    start: _PlaceName = ""
    goal: _PlaceName = ""

    @property
    def english(self) -> str:
        return self.text(str)

    def text(self, translate: Callable[[str], str]) -> str:
        """Empty for a code that this version does not have."""
        if self.code not in _TEXTS:
            return ""
        ball = translate(BALL_NAMES[self.colour - 1])
        return translate(_TEXTS[self.code]).format(
            ball=ball, start=self.start.upper(), goal=self.goal.upper()
        )
