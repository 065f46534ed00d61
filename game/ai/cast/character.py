"""A rival through one game: its mood, and when it speaks."""

from game.ai.cast import Mood, Rival
from game.ai.cast.moods import Cue, Reaction
from game.ai.cast.voices import VOICES

_PAUSE = 7
"""The fewest turns from one line to the next, both players' turns counted. A sunk ship shortens the wait."""
_SHORTEST, _LONGEST = 2, 4
"""How many turns a line stays on show; the shorter time applies once the mood has changed."""
_SINKINGS = (Cue.SANK_SHIP, Cue.LOST_SHIP)
_ENDINGS = (Cue.WON, Cue.LOST, Cue.DRAWN)


class Character:
    def __init__(self, rival: Rival, variation: int = 0) -> None:
        """Games that differ in `variation` begin with different lines."""
        self.rival, self._variation = rival, variation
        self.mood = Mood.CALM
        self.line = ""
        """What it is saying, in English."""
        self._last: Reaction | None = None
        self._said: set[str] = set()
        self._said_in, self._turns_since = Mood.CALM, 0

    def follow(self, reaction: Reaction) -> None:
        last, self._last, self.mood = self._last, reaction, reaction.mood
        if reaction.cue in _ENDINGS:
            self.line = VOICES[self.rival][reaction.cue][0]
        elif last is None:
            self._say(Cue.GREETING)
        elif reaction.moves < last.moves or last.cue in _ENDINGS:
            self.line = ""  # A move was undone.
        elif reaction.moves > last.moves:
            self._turns_since += 1
            if self._turns_since >= (_LONGEST if self.mood is self._said_in else _SHORTEST):
                self.line = ""
            if reaction.cue and self._turns_since >= (_SHORTEST if reaction.cue in _SINKINGS else _PAUSE):
                self._say(reaction.cue)

    def _say(self, cue: Cue) -> None:
        """No line comes twice in a game."""
        if fresh := [line for line in VOICES[self.rival][cue] if line not in self._said]:
            self.line = fresh[self._variation % len(fresh)]
            self._said.add(self.line)
            self._said_in, self._turns_since = self.mood, 0
