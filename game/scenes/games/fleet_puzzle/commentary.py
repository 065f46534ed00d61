"""A fleet puzzle in the replay."""

from game.rules.fleet_puzzle import MARKS, PuzzleView
from game.scenes.games.fleet_puzzle.wording import mark_names
from game.scenes.games.sea_battle.wording import cell_name
from game.scenes.library.commentary import Commentary
from game.scenes.wording import joined, time_text
from game.ui.i18n import _

_MOST_NAMED = 4


class PuzzleCommentary(Commentary):
    seconds = 0.5

    def score_caption(self, score: int) -> tuple[str, str]:
        return _("Time"), time_text(score)

    def move_text(self, position: int) -> str:
        before: PuzzleView = self.reel.view(position - 1)
        after: PuzzleView = self.reel.view(position)
        changed = (before.ship ^ after.ship) | (before.water ^ after.water)
        in_order = sorted(changed, key=before.options.grid.offset)
        for mark in MARKS:
            if cells := [cell for cell in in_order if after.mark_at(cell) == mark]:
                names = [cell_name(cell) for cell in cells]
                listed = " ".join(names) if len(names) <= _MOST_NAMED else f"{names[0]} … {names[-1]}"
                return joined(mark_names()[mark], listed)
        return _("Given up")
