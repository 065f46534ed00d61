"""The board and all else that one thread of the search keeps to itself, in one block of memory."""

from typing import Annotated

from game.ai.gomoku.kernel.lanes import WIDE, WIDTH
from game.ai.gomoku.kernel.shapes import FIVE, HALVES, LINES, REACH, SHAPES, THREE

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
MAX_PATTERNS = 18_000
THREAT_INPUTS = FIVE - THREE
JOURNAL_ENTRIES = POINTS + MAX_STONES * (4 * REACH + 1)
"""The first are for the empty board. Then each stone has one, and so has each pair of points in line."""
NEIGHBOURS = 2 * REACH
"""Of a point, along one axis."""
MAX_DANGERS = 4
TILE = 3
"""The network sums its features over squares of this side."""
MAX_TILES = (SIDE // TILE + 2) * (SIDE // TILE + 1) + 1
"""With an empty border, which neighbouring rows share."""

WIN = 30_000
"""A win in n plies scores WIN - n."""
DECIDED = WIN - 1_000
EVEN_ODDS_SCALE = 200
"""A score is this many times the log odds of winning."""
UNIT_BITS = 10
"""The network counts in fixed point, with this many bits after the point."""
POLICY_BITS = 8
"""Those of a prior before it is rounded. With more, the context layer would not fit its 16 bits."""
ORDER_SCALE = 100
"""A move's priority is this many times the log odds of its being best."""

Row = list[int]
Rows = list[Row]


class State:
    # The network, first so that its rows fall on cache lines. See `Weights` and `evaluation`.
    embeddings: Annotated[Rows, "i2", MAX_PATTERNS, WIDE]
    sums: Annotated[Rows, "i2", JOURNAL_ENTRIES, WIDE]
    """By journal entry: the sum of its point's four embeddings after the change."""
    first_layer: Annotated[list[Rows], "i2", 2, WIDE, 2 * WIDTH]
    threat_layer: Annotated[list[Rows], "i4", 2, 1 << THREAT_INPUTS, WIDTH]
    """By the set of threats on offer to the mover, and to its opponent."""
    first_bias: Annotated[Rows, "i4", 2, WIDTH]
    second_layer: Annotated[Rows, "i2", WIDTH // 2, 2 * WIDTH]
    second_bias: Annotated[Row, "i4", WIDTH]
    score_layer: Annotated[Row, "i2", WIDTH]
    swing_layer: Annotated[Rows, "i2", 2, WIDTH]
    policy_layer: Annotated[list[Rows], "i4", 2, WIDTH, WIDE]
    policy_bias: Annotated[Rows, "i4", 2, WIDE]
    window_layer: Annotated[Rows, "i2", 4, WIDE]
    window_bias: Annotated[Row, "i2", WIDE]
    context_layer: Annotated[Rows, "i2", 2, WIDE]
    inputs: Annotated[Rows, "i2", 2, WIDE]
    """The accumulator, and the sum of the windows."""
    hidden: Annotated[Row, "i2", WIDTH]
    policy: Annotated[Rows, "i2", MAX_TILES, WIDE]
    windows: Annotated[Rows, "i2", MAX_TILES, WIDE]
    """By the top left of their four tiles."""
    empty_windows: Annotated[Row, "i4", WIDE]
    """Their sum on the empty board."""
    totals: Annotated[Row, "i4", WIDE]
    tiles: Annotated[list[Rows], "i2", MAX_STONES, MAX_TILES, WIDE]
    """By the number of stones."""
    accumulator: Annotated[Rows, "i4", MAX_STONES, WIDE]
    """By the number of stones. It is zero for the empty board, so that the board's size does not count."""
    accumulated: int
    """The number of stones up to which `accumulator`, `tiles` and `sums` are valid."""
    evaluated: int
    """The key, with the side, of the position that `windows`, `hidden` and these three are of."""
    score: int
    upside: float
    downside: float
    """How far a search is likely to raise the score, and to lower it: logs of the ratio to the usual."""
    tile_rows: int
    tile_stride: int
    tile_of: Annotated[Row, "u1", POINTS]
    pattern_of: Annotated[Row, "u2", LINES]
    distance_bias: Annotated[list[Rows], "i2", 2, 2, 2 * POINTS]
    """By whether the mover is threatened, whose last stone, and POINTS plus a move's difference from it."""

    # The rules.
    area: int
    renju: bool
    last_column: int
    last_row: int
    shape_of: Annotated[Rows, "u1", LINES, 2]
    threat_of: Annotated[Rows, "u1", 2, SHAPES**4]
    tally_of: Annotated[Row, "i8", 16]
    """By threat: a one in a byte of its own. Sums of these count all threats in one register."""
    empties_of: Annotated[Row, "u2", HALVES]
    """By half of a line: a bit for each empty point that the rule cares about, the nearest lowest."""
    neighbours: Annotated[list[Rows], "i4", 2, 4 * NEIGHBOURS, 2]
    """By a stone's side and `board._empty_neighbours`' bit: the offset of a line's index, and its gain."""
    stone_key: Annotated[Rows, "i8", POINTS, 2]

    # The board.
    placed: int
    key: int
    """The Zobrist hash."""
    stone: Annotated[Row, "u1", POINTS]
    """0 for an empty point, the side plus one, or WALL."""
    line: Annotated[Row, "u4", POINTS * 4]
    rating: Annotated[Rows, "u4", POINTS, 2]
    last_change: Annotated[Row, "u2", POINTS]
    """The point's latest journal entry."""

    # These are by the number of stones, so that taking a stone back costs nothing.
    played: Annotated[Row, "u2", MAX_STONES]
    threats: Annotated[list[Rows], "i2", MAX_STONES, 2, 16]
    """How many points offer each side each threat, from THREE up."""
    box: Annotated[Rows, "u1", MAX_STONES, 4]
    """The left, top, right and bottom of the area worth playing in."""
    journal_end: Annotated[Row, "u4", MAX_STONES]
    journal: Annotated[Rows, "u4", JOURNAL_ENTRIES, 6]
    """The undo log. For each line that a stone changed: its index, its old and new values, and its point's
    two ratings and last change before."""

    # The search.
    nodes: int
    node_limit: int
    halted: bool
    """Set by another thread, or by the node limit."""
    leaf_fours: int
    """How many fours in a row the search tries at a leaf."""
    moves: Annotated[Rows, "i4", MAX_PLY + 1, SIDE * SIDE + 1]
    dangers: Annotated[Row, "u2", MAX_DANGERS]
    static: Annotated[Row, "i4", MAX_PLY + 1]
    history: Annotated[Rows, "i2", 4, POINTS]
    correction: Annotated[list[Rows], "i4", 2, 2, POINTS]
    """By the side to move, how many stones back, and that stone's point."""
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
