"""The yardstick for the Color Lines hint: a player who takes what one move can get, and plans nothing."""

import random
from functools import cache

from game.core.grid import AXES, Cell
from game.rules.lines import LinesOptions, LinesView, find_lines, move_text
from game.rules.lines.board import neighbours, rolls
from game.rules.lines.pieces import FREE, JOKER, colour_of

_CORNERS = ((1, 1), (1, -1), (-1, 1), (-1, -1))


def _group(like: set[Cell], cell: Cell, options: LinesOptions) -> int:
    """How many balls the longest run, the fullest square or the block has, with one more at the cell."""
    x, y = cell
    if options.shape == "squares":
        return 1 + max(len(like & {(x + dx, y), (x, y + dy), (x + dx, y + dy)}) for dx, dy in _CORNERS)
    if options.shape == "blocks":
        block, sides = [cell], neighbours(options.grid)
        for ball in block:
            block += [near for near in sides[ball] if near in like and near not in block]
        return len(block)

    def ray(dx: int, dy: int) -> int:
        return next(i for i in range(options.size) if (x + (i + 1) * dx, y + (i + 1) * dy) not in like)

    return 1 + max(ray(dx, dy) + ray(-dx, -dy) for dx, dy in AXES)


def greedy(view: LinesView) -> str:
    """The move that scores most; if none scores, one that makes the largest group from the smallest."""
    options, chance = view.options, random.Random(view.board)
    pieces = {cell: piece for cell, piece in zip(options.grid.cells(), view.board, strict=True) if piece}
    balls = {
        colour: {cell for cell, piece in pieces.items() if piece == JOKER or colour_of(piece) == colour}
        for colour in {*map(colour_of, pieces.values())} - {0} or {1}
    }

    @cache
    def at_most(piece: int, goal: Cell) -> int:
        colours = balls if piece == JOKER else [colour_of(piece)]
        return max(_group(balls[colour], goal, options) for colour in colours)

    def merit(start: Cell, goal: Cell) -> tuple[int, bool, int, int]:
        group = max(_group(like - {start}, goal, options) for like in balls.values() if start in like)
        points, left = 0, at_most(pieces[start], start)
        if group >= options.fewest:
            board = bytearray(view.board)
            board[options.grid.offset(start)], board[options.grid.offset(goal)] = FREE, pieces[start]
            points = sum(line.points for line in find_lines(board, [goal], options))
        return points, group > left, group, -left

    moves = list(rolls(view.board))
    chance.shuffle(moves)
    best, best_merit = moves[0], merit(*moves[0])
    for start, goal in moves:
        # Most moves fall short even if the ball is counted in both its places.
        hope, left = at_most(pieces[start], goal), at_most(pieces[start], start)
        is_hopeful = hope >= options.fewest or (0, hope > left, hope, -left) > best_merit
        if is_hopeful and (found := merit(start, goal)) > best_merit:
            best, best_merit = (start, goal), found
    return move_text(*best)
