"""What one player remembers of the places. It is made from views alone, so it may be out of date."""

from game.core.grid import Cell
from game.rules.lines import find_lines
from game.rules.lines_together.lattice import BOARD, PLACES
from game.rules.lines_together.sight import BALLS, FREE, PREVIEWS, UNSEEN, TogetherView
from game.rules.lines_together.world import News


class Memory:
    def __init__(self, signs: str = UNSEEN * PLACES.width * PLACES.height) -> None:
        self._signs = list(signs)
        self._serial: int | None = None
        self._next_colours: tuple[int, ...] = ()

    @property
    def signs(self) -> str:
        """Row by row."""
        return "".join(self._signs)

    def sign(self, place: Cell) -> str:
        return self._signs[PLACES.offset(place)]

    def colour(self, place: Cell) -> int:
        """Of the ball that is thought to be there, or 0."""
        return BALLS.find(self.sign(place)) + 1

    def see(self, view: TogetherView) -> list[News]:
        """Take a view in. Returns the news that earlier views did not have."""
        fresh = [news for news in view.news if self._serial is not None and news.serial > self._serial]
        for news in fresh:
            if news.kind == "landed" and news.goal:
                self._land(news, news.goal)
        if view.next_colours != self._next_colours or any(
            news.kind == "landed" and not news.points for news in fresh
        ):
            self._signs = [UNSEEN if sign in PREVIEWS else sign for sign in self._signs]
        for ball in (view.active, *(agent.ball for agent in view.agents)):
            if ball:
                self._signs[PLACES.offset(ball.cell)] = BALLS[ball.colour - 1]
        self._signs = [
            old if new == UNSEEN else new for old, new in zip(self._signs, view.places, strict=True)
        ]
        self._serial, self._next_colours = view.news[-1].serial if view.news else 0, view.next_colours
        return fresh

    def _land(self, news: News, goal: Cell) -> None:
        """What anybody can work out from where a roll began and ended, and from the score."""
        self._signs[PLACES.offset(news.start)] = FREE
        self._signs[PLACES.offset(goal)] = BALLS[news.colour - 1]
        if news.points:
            lines = find_lines(bytes(map(self.colour, PLACES.cells())), [goal], BOARD)
            for place in lines[0].cells if lines else (goal,):
                self._signs[PLACES.offset(place)] = UNSEEN
