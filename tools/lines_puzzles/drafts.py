"""Makes a position by playing backwards from a cleared board, so that it has a solution."""

import random
from functools import cache

from game.core.grid import AXES, Cell, Grid
from game.rules.lines import LinesOptions, move_text
from game.rules.lines.board import neighbours
from game.rules.lines.pieces import BOMB, FREE, JOKER, MOST_COLOURS, SIGNS, STONE
from tools.lines_puzzles.course import Brief

_SIGN_OF = {piece: sign for sign, piece in SIGNS.items()}


@cache
def _runs(grid: Grid, length: int) -> list[list[Cell]]:
    runs = ([(x + i * dx, y + i * dy) for i in range(length)] for dx, dy in AXES for x, y in grid.cells())
    return [run for run in runs if grid.holds(run[-1])]


class Draft:
    """Raises IndexError when chance leaves it nothing to choose from."""

    def __init__(self, brief: Brief, chance: random.Random) -> None:
        self._brief, self._chance, self._grid = brief, chance, Grid(brief.size, brief.size)
        self._pieces: dict[Cell, int] = {}
        self._colours = chance.sample(range(1, MOST_COLOURS + 1), MOST_COLOURS)
        self._rolls: list[tuple[Cell, Cell]] = []
        clearing = [0, *chance.sample(range(1, brief.moves), brief.clears - 1)]
        special = chance.choice(clearing)
        for back in range(brief.moves):
            if back in clearing:
                cells = self._unclear(back == special)
                self._add_stones(cells, len(clearing) - sum(other < back for other in clearing))
                self._unroll(cells[0])
            else:
                self._unroll_quietly()
        self.moves = [move_text(*roll) for roll in self._rolls]

    @property
    def options(self) -> LinesOptions:
        size = self._brief.size
        rows = ("".join(_SIGN_OF[self._pieces.get((x, y), FREE)] for x in range(size)) for y in range(size))
        return LinesOptions(size=size, length=self._brief.length, arrivals=0, start=tuple(rows))

    def _free_runs(self, length: int) -> list[list[Cell]]:
        return [run for run in _runs(self._grid, length) if self._pieces.keys().isdisjoint(run)]

    def _unclear(self, is_special: bool) -> list[Cell]:
        """Puts back what one move cleared. The ball that was moved comes first."""
        chance, length, idea = self._chance, self._brief.length, self._brief.idea if is_special else None
        runs = self._free_runs(length + (idea == "long"))
        cells = chance.sample(run := chance.choice(runs), len(run))
        colour = self._colours.pop()
        self._pieces |= dict.fromkeys(cells, colour)
        if idea in ("crossing", "shared"):
            other = chance.choice([run for run in runs if set(run) & set(cells) == {cells[0]}])
            self._pieces |= dict.fromkeys(other, colour if idea == "crossing" else self._colours.pop())
        if idea in ("joker", "shared"):
            self._pieces[cells[0]] = JOKER
        if idea in ("bomb", "chain"):
            self._pieces[bomb := chance.choice(cells)] += BOMB
            victims = self._add_victims(bomb)
            if idea == "chain":
                self._pieces[victims[0]] += BOMB
                self._add_victims(victims[0])
        return cells

    def _add_victims(self, bomb: Cell) -> list[Cell]:
        around = [(bomb[0] + dx, bomb[1] + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
        free = [cell for cell in around if self._grid.holds(cell) and cell not in self._pieces]
        victims = self._chance.choices(free, k=3)
        self._pieces |= {cell: self._chance.choice(self._colours[:2]) for cell in victims}
        return victims

    def _add_stones(self, line: list[Cell], clears_left: int) -> None:
        """Its share of them. Those beside the line are broken by it; the rest were there all along."""
        missing = self._brief.stones - list(self._pieces.values()).count(STONE)
        beside = [near for cell in line for near in neighbours(self._grid)[cell]]
        for _ in range(missing // clears_left):
            cells = beside if self._chance.random() < 0.7 else self._grid.cells()
            self._pieces[self._chance.choice([cell for cell in cells if cell not in self._pieces])] = STONE

    def _reach(self, ball: Cell, shut: Cell | None = None) -> list[Cell]:
        reached, closed, sides = [ball], {*self._pieces, shut}, neighbours(self._grid)
        for cell in reached:
            reached += (new := [near for near in sides[cell] if near not in closed])
            closed.update(new)
        return reached[1:]

    def _unroll(self, goal: Cell) -> None:
        """Often from afar, or from a cell that a later move needs: such moves depend on each other."""
        reach = self._reach(goal)
        needed = [later for _, later in self._rolls if later in reach]
        start = self._chance.choice(self._chance.choice([needed, needed, reach[-2:], reach]) or reach)
        self._pieces[start] = self._pieces.pop(goal)
        self._rolls.insert(0, (start, goal))

    def _unroll_quietly(self) -> None:
        """Takes back a move that cleared nothing."""
        balls = [cell for cell, piece in self._pieces.items() if piece != STONE and self._reach(cell)]
        if self._brief.idea == "aside":
            balls = [start for start, _ in self._rolls if start in balls] or balls
        ball = self._chance.choice(balls)
        if self._brief.idea == "blocked" and ball != self._rolls[0][0]:
            reach, (start, goal) = self._reach(ball), self._rolls[0]
            piece = self._pieces.pop(ball)
            gates = [gate for gate in reach if gate != goal and goal not in self._reach(start, gate)]
            self._pieces[gate := self._chance.choice(gates or reach)] = piece
            self._rolls.insert(0, (gate, ball))
        else:
            self._unroll(ball)
