"""Lines Duel in the replay: both boards, each with its player and score."""

from pygame import FRect

from game.core.rules import TIME_UP, WAIT
from game.rules.lines_duel import DuelView
from game.scenes.games.lines import art
from game.scenes.games.lines.commentary import draw_last_move
from game.scenes.games.lines_duel.panels import draw_queue
from game.scenes.library.commentary import Commentary
from game.table.seats import own_seat
from game.ui import theme
from game.ui.context import Ui
from game.ui.i18n import _, number
from game.ui.layout import Stack, around, columns, inset


class DuelCommentary(Commentary):
    seconds = 0.5

    def _view(self, position: int) -> DuelView:
        view: DuelView = self.reel.view(position)
        return view

    def _points(self, position: int) -> int:
        seat = self.reel.record.moves[position - 1].seat
        return self._view(position).sides[seat].score - self._view(position - 1).sides[seat].score

    def sound(self) -> str:
        return "clear" if self._points(self.position) else "step"

    def move_text(self, position: int) -> str:
        text, points = super().move_text(position), self._points(position)
        return {WAIT: _("Too slow"), TIME_UP: _("Time!")}.get(text, text) + (
            f"   +{points}" if points else ""
        )

    def draw_board(self, ui: Ui, rect: FRect) -> None:
        view, moves = self._view(self.position), self.reel.record.moves
        seats = (1, 0) if own_seat(self.reel.record.players) == 1 else (0, 1)
        for seat, half in zip(seats, columns(rect, 2, 18), strict=True):
            side, width = view.sides[seat], min(half.width, half.height - 80)
            rows = Stack(around(half.center, width, width + 80))
            head, style = Stack(inset(rows.top(44, 4), 10, 0)), theme.DISPLAY.sized(34).tinted(theme.ACCENT)
            ui.text(number(side.score), head.right(96, 8), style, "right")
            ui.text(self.name(seat), head.rest, theme.SUBHEADING)
            place = art.draw_board(ui, rows.top(width, 2), side.lines.options.grid)
            draw_queue(ui, rows.rest, side.queued)
            if self.position and moves[self.position - 1].seat == seat:
                draw_last_move(ui, place, side.lines)
            art.draw_view(ui, place, side.lines, warns=True)
