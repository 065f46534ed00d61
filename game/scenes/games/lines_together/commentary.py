"""Lines Together in the replay: a command at a time, at the pace of a walk."""

from collections.abc import Mapping
from functools import cached_property

from pygame import FRect

from game.rules.lines_together import News, TogetherView
from game.rules.lines_together.commands import WAIT
from game.scenes.games.lines_together import panels, wording
from game.scenes.library.commentary import Commentary
from game.ui import theme
from game.ui.context import Ui
from game.ui.i18n import N_, _
from game.ui.layout import Stack

_COMMANDS = {
    "up": N_("step up"),
    "down": N_("step down"),
    "left": N_("step left"),
    "right": N_("step right"),
    "join": N_("enters"),
    "leave": N_("leaves"),
    "mark": N_("marks {place}"),
    "picked": N_("picks {place}"),
    "called": N_("calls to {place}"),
    "blocked": N_("no path to {place}"),
    "landed": N_("lands at {place}"),
    "crushed": N_("crushed"),
    WAIT: N_("enters"),
}
_SOUNDS = {"picked": "select", "called": "turn", "blocked": "refuse", "crushed": "crush", "landed": "appear"}


class TogetherCommentary(Commentary):
    seconds = 0.14

    def name(self, seat: int) -> str:
        return wording.short_name(self.reel.record.players[seat].name) or _("Player")

    def sound(self) -> str:
        news = self._news(self.position)
        return "step" if news is None else "clear" if news.points else _SOUNDS[news.kind]

    def marks(self) -> Mapping[int, theme.Colour]:
        return self._marks

    def move_text(self, position: int) -> str:
        _tick, verb, place = [*self.reel.record.moves[position - 1].text.split(" ", 2), ""][:3]
        if news := self._news(position):
            verb, place = news.kind, wording.place_name(news.goal or news.start)
        return _(_COMMANDS[verb]).format(place=place.upper())

    def draw_notes(self, ui: Ui, rect: FRect) -> None:
        rows = Stack(rect)
        panels.draw_news(ui, rows.top(58, 14), self.reel.view(self.position))
        super().draw_notes(ui, rows.rest)

    @cached_property
    def _marks(self) -> dict[int, theme.Colour]:
        """The lines and the crushes, which happen while the agents wait."""
        waits = (n for n, move in enumerate(self.reel.record.moves, start=1) if move.text.endswith(WAIT))
        told = ((position, news) for position in waits if (news := self._news(position)))
        return {
            n: theme.GOOD if one.points else theme.BAD
            for n, one in told
            if one.points or one.kind == "crushed"
        }

    def _news(self, position: int) -> News | None:
        before: TogetherView = self.reel.view(max(0, position - 1))
        after: TogetherView = self.reel.view(position)
        return after.news[-1] if after.news != before.news else None
