"""The board and all else that one thread of the search keeps to itself, in one block of memory."""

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
AXIS_BITS = 2
AXIS_MASK = (1 << AXIS_BITS) - 1
"""A line's index is `point << AXIS_BITS | axis`."""
POINT_BITS = POINTS.bit_length()
POINT_MASK = (1 << POINT_BITS) - 1
"""For a point that is packed into the low bits of a listed move or a table entry."""
UNSIGNED = (1 << 31) - 1
"""`index & UNSIGNED` changes no index, and checks no bound. It shows the compiler that the index is not
negative, which saves numba's test for counting from the end at each use."""

MAX_STONES = SIDE * SIDE + 1
MAX_PLY = 120
REFUTED_SLOTS = 1 << 15
DISTANCES = 15
MAX_PATTERNS = 1 << 16
THREAT_INPUTS = FIVE - THREE
MAX_DANGERS = 4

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
    embeddings: Annotated[Rows, "i2", MAX_PATTERNS, WIDTH]
    first_layer: Annotated[list[Rows], "i4", 2, WIDTH, WIDTH]
    threat_layer: Annotated[list[Rows], "i4", 2, THREAT_INPUTS, WIDTH]
    first_bias: Annotated[Rows, "i4", 2, WIDTH]
    second_layer: Annotated[Rows, "i4", WIDTH, WIDTH]
    second_bias: Annotated[Row, "i4", WIDTH]
    score_layer: Annotated[Row, "i4", WIDTH]
    policy_layer: Annotated[list[Rows], "i4", 2, WIDTH, WIDTH]
    policy_bias: Annotated[Rows, "i4", 2, WIDTH]
    hidden: Annotated[Row, "i4", WIDTH]
    policy: Annotated[Rows, "i2", 2, WIDTH]
    empty_accumulator: Annotated[Rows, "i4", 2, WIDTH]
    """Subtracted from every accumulator, so that the size of the board does not count."""
    accumulator: Annotated[list[Rows], "i4", MAX_STONES, 2, WIDTH]
    """By the number of stones, and valid only where `accumulator_key` is the position's key."""
    accumulator_key: Annotated[Row, "i8", MAX_STONES]
    pattern_of: Annotated[Rows, "u2", LINES, 2]
    distance_bias: Annotated[list[Rows], "i2", 2, DISTANCES, 2]
    distance_of: Annotated[Row, "u1", 2 * POINTS]
    """By POINTS plus the difference of two points: an index into `distance_bias`."""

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
    """The Zobrist hash."""
    stone: Annotated[Row, "u1", POINTS]
    """0 for an empty point, the side plus one, or WALL."""
    line: Annotated[Row, "u4", POINTS * 4]
    rating: Annotated[Rows, "u4", POINTS, 2]

    # These are by the number of stones, so that taking a stone back costs nothing.
    played: Annotated[Row, "u2", MAX_STONES]
    threats: Annotated[list[Rows], "i2", MAX_STONES, 2, 16]
    """How many points offer each side each threat."""
    box: Annotated[Rows, "u1", MAX_STONES, 4]
    """The left, top, right and bottom of the area worth playing in."""
    journal_end: Annotated[Row, "u4", MAX_STONES]
    journal: Annotated[Rows, "u4", MAX_STONES * (8 * REACH + 1), 4]
    """The undo log. For each line that a stone changed: its index, old value and point's two ratings."""

    # The search.
    nodes: int
    node_limit: int
    halted: bool
    """Set by another thread, or by the node limit."""
    leaf_fours: int
    """How many fours in a row the search tries at a leaf."""
    moves: Annotated[Rows, "i4", MAX_PLY + 1, SIDE * SIDE]
    dangers: Annotated[Row, "u2", MAX_DANGERS]
    static: Annotated[Row, "i4", MAX_PLY + 1]
    history: Annotated[Rows, "i2", 4, POINTS]
    root_count: int
    root_moves: Annotated[Row, "u2", SIDE * SIDE]
    root_gap: Annotated[Row, "i4", POINTS]
    """How far each first move's priority is below the best."""
    root_noise: Annotated[Row, "i2", POINTS]
    """Added to the score of a first move, to vary the play."""
    root_proved: Annotated[Row, "i2", POINTS]
    """The score of a first move whose result is proved, so that it needs no search; otherwise 0."""
    fours_line: Annotated[Row, "u2", MAX_STONES]
    """The last win by fours: the attacker's points, by the number of stones before each."""
    refuted: Annotated[Row, "i8", REFUTED_SLOTS]
    """Keys of positions with no win by fours."""
