import pytest


@pytest.fixture
def launch(tmp_path, monkeypatch):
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
