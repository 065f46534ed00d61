"""What a teammate remembers of the places, how stale that is, and where to look next."""

from game.core.grid import Cell
from game.rules.lines import find_lines, find_path
from game.rules.lines_together import BOARD, PLACES, News, TogetherView
from game.rules.lines_together.lattice import cell_of, in_sight, trail
from game.rules.lines_together.memory import Memory
from game.rules.lines_together.sight import BALLS, FREE, UNSEEN

_POSTS = {
    (x, y): [PLACES.offset(place) for place in PLACES.cells() if in_sight((x, y), cell_of(place))]
    for x in (4, 8, 14)
    for y in (4, 8, 14)
}
"""Crossings from which the whole board can be seen, each with its places."""
_NEVER_SEEN = 8


def distance(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


class Survey:
    def __init__(self) -> None:
        self.memory = Memory()
        self._ages = [_NEVER_SEEN] * (PLACES.width * PLACES.height)
        """For each place, how often new balls have come since it was seen."""

    @property
    def doubt(self) -> float:
        return sum(self._ages) / len(self._ages)

    def is_fresh(self, place: Cell) -> bool:
        return not self._ages[PLACES.offset(place)]

    def see(self, view: TogetherView) -> list[News]:
        """Returns what is new. A call that finds no path shows that the memory is wrong somewhere."""
        fresh = self.memory.see(view)
        older = sum(news.kind in ("landed", "blocked") and not news.points for news in fresh)
        self._ages = [
            0 if seen != UNSEEN else max(age + older, known == UNSEEN)
            for age, seen, known in zip(self._ages, view.places, self.memory.signs, strict=True)
        ]
        return fresh

    def expected(self, view: TogetherView) -> str:
        """The signs, once a rolling ball has landed."""
        if not (view.roll and view.active):
            return self.memory.signs
        signs = list(self.memory.signs)
        signs[PLACES.offset(view.active.cell)] = FREE
        signs[PLACES.offset(view.roll.goal)] = str(view.active.colour)
        for line in find_lines(bytes(BALLS.find(sign) + 1 for sign in signs), [view.roll.goal], BOARD):
            for place in line.cells:
                signs[PLACES.offset(place)] = FREE
        return "".join(signs)

    def next_post(self, cell: Cell) -> Cell | None:
        """Where the most is to be learnt for the walk. None if all is known."""
        news = {post: sum(self._ages[offset] for offset in offsets) for post, offsets in _POSTS.items()}
        best = max(news, key=lambda post: news[post] / (distance(cell, post) + 4))
        return best if news[best] else None

    def may_cross(self, start: Cell, goal: Cell, cell: Cell) -> bool:
        """Whether a ball could roll over this cell. An unseen one can turn it, so a near miss counts."""
        board = bytearray(sign in BALLS for sign in self.memory.signs)
        way = trail(find_path(board, start, goal) or [start, goal])
        if cell in way:
            return True
        ends = [((cell[0] + d - 1) // 2, (cell[1] + d - 1) // 2) for d in (0, 1)]
        if (cell[0] + cell[1]) % 2 == 0 or not all(map(PLACES.holds, ends)) or not self.doubt:
            return False  # A crossing and the rim are safe.
        xs, ys = zip(*way, strict=True)
        is_near = min(xs) - 2 <= cell[0] <= max(xs) + 2 and min(ys) - 2 <= cell[1] <= max(ys) + 2
        return is_near and not any(board[PLACES.offset(end)] for end in ends if end != start)
