import gc
import os
from types import SimpleNamespace

import pytest

# numpy's matrices here are small, and its idle threads would spin in every process that the tests start.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

_KEPT_PIXELS = 12_000_000


def pytest_collection_modifyitems(items):
    """The longest test goes first, or the other processes might end up waiting for it."""
    items.sort(key=lambda item: item.path.name != "test_monkey.py")


def pytest_collection_finish():
    gc.freeze()  # Or every full sweep goes through all the tests and libraries again.


@pytest.fixture(scope="session")
def kept_pictures():
    from game.ui.cache import PictureCache

    kept = PictureCache()
    kept.reset(_KEPT_PIXELS)
    return kept


@pytest.fixture
def quick_windows(kept_pictures, monkeypatch):
    """Spares a window the text and SVG that an earlier one has drawn, and the wait for the disk."""
    from game.ui import fonts, sprites
    from game.ui.cache import PICTURES

    def text(key, make):
        return PICTURES.get(key, lambda: kept_pictures.get(key, make))

    def svg(source, size, rasterise=sprites._rasterise):
        return kept_pictures.get((source, size), lambda: rasterise(source, size)).copy()

    monkeypatch.setattr(fonts, "PICTURES", SimpleNamespace(get=text))
    monkeypatch.setattr(sprites, "_rasterise", svg)
    monkeypatch.setattr(os, "fsync", lambda file: None)


@pytest.fixture
def launch(tmp_path, monkeypatch, quick_windows):
    """Opens the game without a screen; every window of a test shares one data folder by default."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    from tools.driver import Driver

    drivers = []

    def open_game(game=None, data_dir=tmp_path / "данные 数据", setup=None, **options):
        driver = Driver(data_dir, **options)
        drivers.append(driver)
        if game:
            driver.start(game, **setup or {})
        return driver

    yield open_game
    for driver in drivers:
        driver.close()
