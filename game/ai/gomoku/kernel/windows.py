"""What the network knows of nearness: whether good points lie together, or far apart.

The points' features are summed over *tiles* of 3×3 points. A *window* is 2×2 tiles, so windows overlap. Each
of its units is the ReLU of a weighted sum of four features, two of each side.
"""

from game.ai.gomoku.kernel.lanes import load_wide, relu, scaled, store, swap_halves, swap_quarters
from game.ai.gomoku.kernel.state import UNSIGNED, State
from game.ai.jit import compiled, inlined


@inlined
def copy_tiles(s: State, placed: int) -> None:
    """For the next stone to change. It reaches most of a usual board's."""
    old, new = s.tiles[placed], s.tiles[placed + 1]
    for tile in range((s.tile_rows + 2) * s.tile_stride + 1):
        store(new[tile], load_wide(old[tile]))


@compiled
def sum_windows(s: State) -> None:
    """Fills `s.windows`, and `s.totals` with what their sum has gained since the empty board."""
    tiles, stride = s.tiles[s.placed & UNSIGNED], s.tile_stride & UNSIGNED
    store(s.totals, load_wide(s.empty_windows) * -1)
    for row in range(s.tile_rows + 1):
        start = row * stride & UNSIGNED
        left = load_wide(tiles[start]) + load_wide(tiles[start + stride])
        in_row = left - left
        for window in range(start, start + stride):
            right = load_wide(tiles[window + 1]) + load_wide(tiles[window + 1 + stride])
            own, left = left + right, right
            other = swap_halves(own)
            units = load_wide(s.window_bias) + scaled(own, load_wide(s.window_layer[0]))
            units = units + scaled(other, load_wide(s.window_layer[1]))
            units = units + scaled(swap_quarters(own), load_wide(s.window_layer[2]))
            units = relu(units + scaled(swap_quarters(other), load_wide(s.window_layer[3])))
            store(s.windows[window], units)
            in_row = in_row + units
        store(s.totals, load_wide(s.totals) + in_row)


@inlined
def spread_policy(s: State, side: int) -> None:
    """Gives each tile the board's policy, `s.policy[0]`, shifted by the four windows that hold the tile."""
    stride = s.tile_stride & UNSIGNED
    for row in range(s.tile_rows):
        start = row * stride & UNSIGNED
        for window in range(start, start + stride - 1):
            near = load_wide(s.windows[window]) + load_wide(s.windows[window + 1])
            near = near + load_wide(s.windows[window + stride]) + load_wide(s.windows[window + stride + 1])
            shift = scaled(near, load_wide(s.context_layer[side]))
            store(s.policy[window + stride + 1], load_wide(s.policy[0]) + shift)
