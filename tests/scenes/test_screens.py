import numpy as np
import pygame
import pytest

from game.ui import i18n, theme
from tools.screens import TOURS
from tools.screens.contrast import contrast_faults
from tools.screens.faults import faults
from tools.screens.visit import visit


def differs_from_a_whole_painting(game):
    patched = pygame.surfarray.pixels2d(game.ui.surface).copy("K")
    game.send(pygame.Event(pygame.WINDOWEXPOSED), dt=0)
    changed_bits = patched ^ pygame.surfarray.pixels2d(game.ui.surface)
    # The smoothed edge of a shard may come out a little differently when it is painted in two parts.
    return np.count_nonzero(changed_bits & sum(game.ui.surface.get_masks()[:3])) > 40


# The themes ride on the languages, which are drawn anyway. The first and the last of a size are alike,
# so that what the tour changes between two stops is painted in patches.
# The two windows are the smallest for the usual text and for the largest.
LOOKS = {
    ((800, 560), 100): dict.fromkeys(i18n.LANGUAGES, "notebook"),
    ((1270, 696), 150): {"en": "night", "ru": "notebook", "uk": "contrast", "zh": "night"},
}


@pytest.mark.parametrize("window", LOOKS, ids=str)
@pytest.mark.parametrize("tour", TOURS)
def test_every_screen_has_whole_translated_legible_text_and_no_stale_pixels(launch, tour, window):
    found, (size, text_size) = [], window
    for stop, game in visit(tour, size, LOOKS[window], text_size):
        found += [f"{stop} ({i18n.language()}): {fault}" for fault in faults(game.ui)]
        if i18n.language() == "en" and not game.shell.session and differs_from_a_whole_painting(game):
            found.append(f"{stop}: stale pixels")
        if i18n.language() != "zh":
            found += [f"{stop} ({game.ui.theme.name}): {fault}" for fault in contrast_faults(game)]
    assert found == []


def test_each_kind_of_fault_is_noticed(launch):
    ui = launch(language="ru").ui
    ui.layer("test")
    ui.text("Очень длинная надпись", pygame.FRect(0, 0, 40, 20), theme.BODY)
    ui.text("Forgotten \U0001f600", pygame.FRect(0, 0, 400, 20), theme.BODY)
    ui.floating_from = 2
    assert [fault.split()[0] for fault in faults(ui)] == ["cut", "no", "untranslated:", "overlap:"]


def test_stale_pixels_are_noticed(launch):
    game = launch()
    game.wait(0.5)
    assert not differs_from_a_whole_painting(game)
    game.ui.surface.fill("magenta", (300, 300, 7, 7))
    assert differs_from_a_whole_painting(game)
