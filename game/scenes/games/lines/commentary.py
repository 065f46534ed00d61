"""Color Lines in the replay: the way that the last ball took, and what it scored."""

from pygame import FRect

from game.core.grid import column_name
from game.rules.lines import Cleared, LinesView, Rolled
from game.scenes.games.lines import art
from game.scenes.library.commentary import Commentary
from game.ui import theme
from game.ui.board import Placement
from game.ui.context import Ui
from game.ui.layout import Stack, around

_MARGIN = 24


class LinesCommentary(Commentary):
    def _points(self, position: int) -> int:
        return (self.reel.score(position) or 0) - (self.reel.score(position - 1) or 0)

    def sound(self) -> str:
        events = self.reel.view(self.position).events
        return "clear" if any(isinstance(event, Cleared) for event in events) else "step"

    def move_text(self, position: int) -> str:
        points = self._points(position)
        return super().move_text(position) + (f"   +{points}" if points else "")

    def draw_board(self, ui: Ui, rect: FRect) -> None:
        view: LinesView = self.reel.view(self.position)
        square = Stack(around(rect.center, min(rect.size)))
        letters, numbers = square.top(_MARGIN), square.left(_MARGIN)
        place = art.draw_board(ui, square.rest, view.options.grid)
        style = theme.NOTE.sized(14)
        for index in range(view.options.size):
            x, y = place.centre((index, index))
            ui.text(column_name(index), around((x, letters.centery), _MARGIN), style, "centre")
            ui.text(str(place.grid.row_number(index)), around((numbers.centerx, y), _MARGIN), style, "centre")
        draw_last_move(ui, place, view)
        art.draw_view(ui, place, view)


def draw_last_move(ui: Ui, place: Placement, view: LinesView) -> None:
    for event in view.events:
        if isinstance(event, Rolled):
            art.draw_selection(ui, place, event.path[-1])
            art.draw_path(ui, place, event.path)
            ui.ring(place.centre(event.path[0]), place.cell * art.BALL, art.shades(event.colour)[1], 3)
        elif isinstance(event, Cleared):
            for line in event.lines:
                for cell in line.cells:
                    art.draw_ball(ui, place.centre(cell), place.cell * art.BALL, line.colour, 0.3)
            for cell, piece in event.damage:
                art.draw_ball(ui, place.centre(cell), place.cell * art.BALL, piece, 0.3)
            for cell in event.blasts:
                ui.box(
                    place.rect(cell).inflate(2 * place.cell, 2 * place.cell).clip(place.area),
                    None,
                    12,
                    theme.BAD,
                    2,
                )
