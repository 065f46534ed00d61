import pytest

from game.ai.contract import Control
from game.ai.gomoku.loading import wait_for_engine
from game.rules.in_a_row import RowOptions


@pytest.fixture
def engine():
    loaded = wait_for_engine(Control())
    loaded.forget()
    return loaded


@pytest.fixture
def set_up(engine):
    """Puts named stones on the engine's board, and returns the grid."""

    def put(black, white, side=0, rule="freestyle", size=15):
        options = RowOptions(size, size, rule=rule)
        names = enumerate((black.split(), white.split()))
        stones = [(options.grid.parse(name), owner) for owner, own in names for name in own]
        engine.position.set_stones(options, stones, side)
        return options.grid

    return put
