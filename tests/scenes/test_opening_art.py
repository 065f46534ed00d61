from itertools import count

import pygame
import pytest
from pygame import Surface

from game.scenes.menus import commands
from game.ui.cache import PICTURES, PictureCache
from game.ui.ration import NOT_YET, Ration


@pytest.fixture
def game(launch):
    return launch()


def test_a_picture_of_many_parts_is_finished_over_frames_and_never_lacks_one():
    cache, now, made = PictureCache(), [0.0], []
    cache.clock = lambda: now[0]

    def part(name):
        now[0] += 0.003
        made.append(name)
        return Surface((1, 1))

    def whole():
        return Surface((sum(cache.get(name, lambda name=name: part(name)).width for name in "abcde"), 1))

    frames = []
    for _ in range(3):
        with cache.rationed(ration := Ration(0.004)):
            frames.append((cache.get("whole", whole), ration.fell_short, "".join(made)))
    assert frames[:2] == [(NOT_YET, True, "ab"), (NOT_YET, True, "abcd")]
    assert (frames[2][0].width, *frames[2][1:]) == (5, False, "abcde")


def _settled(game, open_it, seconds_a_reading):
    """The window once it is still, and whether its second frame was short of art."""
    game.key("escape")  # The focus ring shows from here on.
    PICTURES.reset(1280 * 800)
    readings = count()
    PICTURES.clock = lambda: next(readings) * seconds_a_reading
    open_it(game)
    game.wait(0.02, step=0.01)
    fell_short = game.app._compositor._ration.fell_short
    for _ in range(9):
        game.send(dt=0.05)
    assert not game.ui.dirty
    pixels = pygame.image.tobytes(game.ui.surface, "RGB")
    game.key("escape")
    game.send(dt=0.5)
    return pixels, fell_short


@pytest.mark.parametrize(
    "open_it", [lambda game: game.kind("sea-battle").set_up(), lambda game: commands.settings(game.shell)]
)
def test_on_a_slow_machine_a_screen_or_dialog_ends_up_with_all_its_art(game, open_it):
    slow, fell_short = _settled(game, open_it, 0.002)
    quick, quick_fell_short = _settled(game, open_it, 0)
    assert (fell_short, quick_fell_short, slow == quick) == (True, False, True)


def test_a_screen_fades_in_and_the_window_ends_as_a_whole_painting_would(game):
    home = game.colour_at((100, 150))
    game.kind("gomoku").set_up()
    game.send()
    game.send(dt=0.09)
    midway = game.colour_at((100, 150))
    game.send(dt=0.5)
    faded = pygame.image.tobytes(game.ui.surface, "RGB")
    end = game.colour_at((100, 150))
    assert midway[2] == pytest.approx(0.46 * home[2] + 0.54 * end[2], abs=4) != end[2]
    game.send(pygame.Event(pygame.WINDOWEXPOSED))
    assert faded == pygame.image.tobytes(game.ui.surface, "RGB")


def test_a_result_gets_its_art_over_several_frames(game):
    game.start("gomoku", opponent="person")
    scene, readings = game.shell.scene, count()
    for move in ["h8", "a1", "i8", "a2", "j8", "a3", "k8", "a4", "l8"]:
        scene.submit(move, scene.place.area)
    game.wait(0.9)
    PICTURES.reset(1280 * 800)
    PICTURES.clock = lambda: next(readings) * 0.002
    game.send()
    assert not game.app._compositor._ration.fell_short
    game.until(lambda: scene.result_due)
    assert game.app._compositor._ration.fell_short
    game.wait(0.5, step=0.05)
    assert not game.app._compositor._ration.fell_short
