"""All that the kernel reads and writes, in one block of memory."""

from typing import Annotated

from game.ai.gomoku.kernel.lanes import WIDTH
from game.ai.gomoku.kernel.shapes import FIVE, LINES, REACH, SHAPES, THREE

SIDE = 30
STRIDE = SIDE + REACH + 1
POINTS = STRIDE * (SIDE + 2 * REACH + 1)
STEPS = (1, STRIDE, STRIDE + 1, 1 - STRIDE)
"""From a point to the next along each axis."""
NOWHERE = 0
"""A point beyond the edge."""
WALL = 3

MOST_STONES = SIDE * SIDE + 1
DEEPEST = 120
TABLE_SLOTS = 1 << 20
REFUTED_SLOTS = 1 << 15
DISTANCES = 15
MOST_VIEWS = 1 << 16
THREAT_INPUTS = FIVE - THREE
MOST_DANGERS = 4

WIN = 30_000
"""A win in n plies scores WIN - n."""
DECIDED = WIN - 1_000
EVEN_ODDS_SCALE = 200
"""A score is this many times the log odds of winning."""
UNIT_BITS = 10
"""The network counts in fixed point, with this many bits after the point."""
ORDER_SCALE = 100
"""A move's priority is this many times the log odds of its being best."""

Row = list[int]
Rows = list[Row]


class State:
    # The network, first so that its rows fall on cache lines. See `Weights` and `evaluation`.
    traits: Annotated[Rows, "i2", MOST_VIEWS, WIDTH]
    first_layer: Annotated[list[Rows], "i4", 2, WIDTH, WIDTH]
    threat_layer: Annotated[list[Rows], "i4", 2, THREAT_INPUTS, WIDTH]
    first_bias: Annotated[Rows, "i4", 2, WIDTH]
    second_layer: Annotated[Rows, "i4", WIDTH, WIDTH]
    second_bias: Annotated[Row, "i4", WIDTH]
    score_layer: Annotated[Row, "i4", WIDTH]
    focus_layer: Annotated[list[Rows], "i4", 2, WIDTH, WIDTH]
    focus_bias: Annotated[Rows, "i4", 2, WIDTH]
    hidden: Annotated[Row, "i4", WIDTH]
    focus: Annotated[Rows, "i2", 2, WIDTH]
    bare: Annotated[Rows, "i4", 2, WIDTH]
    """The empty board's traits. Totals leave them out, so that the size of the board does not count."""
    totals: Annotated[list[Rows], "i4", MOST_STONES, 2, WIDTH]
    """By the number of stones. They are brought up to date only when needed."""
    totals_key: Annotated[Row, "i8", MOST_STONES]
    view_of: Annotated[Rows, "u2", LINES, 2]
    closeness: Annotated[list[Rows], "i2", 2, DISTANCES, 2]
    distance_of: Annotated[Row, "u1", 2 * POINTS]

    # The rules.
    area: int
    reach: int
    renju: bool
    last_column: int
    last_row: int
    shape_of: Annotated[Rows, "u1", LINES, 2]
    rating_of: Annotated[Rows, "u4", 2, SHAPES**4]
    stone_key: Annotated[Rows, "i8", POINTS, 2]

    # The board.
    placed: int
    key: int
    stone: Annotated[Row, "u1", POINTS]
    """0 for an empty point, the side plus one, or WALL."""
    line: Annotated[Row, "u4", POINTS * 4]
    rating: Annotated[Rows, "u4", POINTS, 2]

    # These are by the number of stones, so that taking a stone back costs nothing.
    played: Annotated[Row, "u2", MOST_STONES]
    threats: Annotated[list[Rows], "i2", MOST_STONES, 2, 16]
    """How many points offer each side each threat."""
    box: Annotated[Rows, "u1", MOST_STONES, 4]
    """The left, top, right and bottom of the area worth playing in."""
    journal_end: Annotated[Row, "u4", MOST_STONES]
    journal: Annotated[Rows, "u4", MOST_STONES * (8 * REACH + 1), 4]
    """What each stone changed: a line's index, the line, and its point's two ratings."""

    # The search.
    nodes: int
    node_limit: int
    halted: bool
    """Set by another thread, or by the node limit."""
    leaf_fours: int
    """How many fours in a row the search tries at a leaf."""
    age: int
    moves: Annotated[Rows, "i4", DEEPEST + 1, SIDE * SIDE]
    dangers: Annotated[Row, "u2", MOST_DANGERS]
    static: Annotated[Row, "i4", DEEPEST + 1]
    history: Annotated[Rows, "i2", 4, POINTS]
    root_count: int
    root_moves: Annotated[Row, "u2", SIDE * SIDE]
    root_gap: Annotated[Row, "i4", POINTS]
    """How far each first move's priority is below the best."""
    whim: Annotated[Row, "i2", POINTS]
    """Added to the score of a first move, to vary the play."""
    fours_line: Annotated[Row, "u2", MOST_STONES]
    """The last win by fours: the attacker's points, by the number of stones before each."""
    refuted: Annotated[Row, "i8", REFUTED_SLOTS]
    table: Annotated[Rows, "i8", TABLE_SLOTS, 2]
