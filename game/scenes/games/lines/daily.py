"""Release 1's endless board of a day, which still opens from the library, the calendar or a file."""

from game.rules.lines.options import variant_of
from game.scenes.games.lines.scene import LinesScene
from game.scenes.wording import joined


class DailyScene(LinesScene):
    @property
    def title(self) -> str:
        return joined(self.kind.title, self.kind.variant_name(variant_of(self.view.options)))

    def rematch(self) -> None:
        """An ordinary game, since no more such boards are dealt."""
        self.kind.play()
