import io

import pygame
import pytest

from game.scenes.exchange import export
from game.scenes.games.sea_battle.scene import BattleScene
from game.scenes.menus import commands
from game.ui import theme
from game.ui.cache import PICTURES
from game.ui.layout import inset
from tools.screens.contrast import contrast_faults, grid_contrast


def pixels(game):
    return pygame.image.tobytes(game.ui.surface, "RGB")


def in_theme(launch, name, **settings):
    game = launch()
    game.shell.change(theme=name, **settings)
    game.send()
    return game


def battle(game):
    game.start("sea-battle", level="cabin-boy")
    game.open("Random")
    game.open("Start the battle")
    game.until(lambda: isinstance(game.shell.scene, BattleScene) and game.shell.scene.places)
    game.wait(2)
    return game.shell.scene


def test_a_click_changes_the_screen_behind_settings_and_is_remembered(launch):
    game = launch()
    commands.settings(game.shell)
    game.wait(0.5)
    assert max(game.colour_at((5, 500))) < 40
    game.click("Notebook")
    assert min(game.colour_at((5, 500))) > 140
    assert launch().colour_at((5, 500)) == (251, 248, 236)


def test_a_theme_from_a_later_version_is_night(launch):
    assert in_theme(launch, "../chalk").ui.theme is theme.load("night")


def test_an_exported_picture_follows_the_theme(launch):
    game = launch()
    game.start("gomoku")
    record, corners = game.shell.scene.record(), []
    for name in theme.NAMES:
        game.shell.change(theme=name)
        corners.append(pygame.image.load(io.BytesIO(export.picture(game.shell, record))).get_at((2, 2))[:3])
    assert corners == [(24, 36, 58), (255, 253, 244), (0, 0, 0)]


def test_the_pen_draws_the_same_again(launch):
    game = in_theme(launch, "notebook")
    game.wait(0.5)
    first = pixels(game)
    PICTURES.reset(0)
    game.send(pygame.Event(pygame.WINDOWEXPOSED))
    assert pixels(game) == first


@pytest.mark.parametrize("reduce_motion", [False, True])
def test_a_new_ship_is_drawn_stroke_by_stroke(launch, reduce_motion):
    game = in_theme(launch, "notebook", reduce_motion=reduce_motion)
    game.start("sea-battle", level="cabin-boy")
    game.open("Clear")
    game.click("Random")
    area, inked = inset(game.shell.scene.placing.place.area, 6), []
    for _ in range(12):
        field = game.ui.surface.subsurface(game.ui.pixels(area))
        inked.append(pygame.mask.from_threshold(field, (33, 67, 180), (9, 9, 9, 255)).count())
        game.send(dt=0.1)
    assert inked[-1] == inked[-2] > 2000
    assert len(set(inked)) == 1 if reduce_motion else len(set(inked)) > 6 and inked[0] < inked[-1] / 10


def test_nights_sea_has_a_grid_that_can_be_seen(launch):
    game = launch()
    assert grid_contrast(game.ui, battle(game).places[1]) > 2


@pytest.mark.parametrize(
    ("role", "colour", "fault"),
    [
        ("quiet", "#777777", "text"),
        ("paper.ruling", "#b9cfe8", "grid"),
        ("paper.cross", "#9db4f0", "pieces"),
        ("focus", "#444444", "focus"),
    ],
)
def test_each_lack_of_contrast_is_noticed(launch, role, colour, fault):
    game = in_theme(launch, "contrast")
    game.start("tic-tac-toe", opponent="person")
    for cell in ((1, 1), (2, 1)):
        game.open(game.shell.scene.place.centre(cell))
    game.key("tab")
    game.wait(0.5)
    assert list(contrast_faults(game)) == []
    sound = game.ui.theme
    game.ui.theme = theme.Theme("contrast", sound.palette | {role: colour}, sound.manner)
    game.send(pygame.Event(pygame.WINDOWEXPOSED))
    assert {found.split()[0] for found in contrast_faults(game)} == {fault}
