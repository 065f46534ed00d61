import math

import pytest

from game.progress.catch_up import CatchUp
from game.progress.tracker import Progress
from game.rules.catalogue import replay
from game.storage.store import Store


class Window:
    """What a window has of the data folder, without the window."""

    def __init__(self, folder):
        self.store = Store(folder)
        self.library, self.players = self.store.library, self.store.players
        self.progress = Progress(self.store)

    def save(self, record, game_id=None):
        return self.progress.save(game_id, record, replay(record))

    def catch_up(self):
        CatchUp(self.store, self.progress).run(math.inf)

    @property
    def results(self):
        return [(result.game, result.verdict) for result in self.progress.history().results.values()]

    @property
    def medals(self):
        return {medal for medal, standing in self.progress.medals().items() if standing.earned}


@pytest.fixture
def open_window(tmp_path):
    windows = []

    def open_window():
        windows.append(Window(tmp_path))
        return windows[-1]

    yield open_window
    for window in windows:
        window.store.close()


@pytest.fixture
def window(open_window):
    return open_window()
