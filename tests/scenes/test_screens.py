import pygame
import pytest

from game.ui import i18n, theme
from tools.screens import TOURS
from tools.screens.faults import faults
from tools.screens.visit import visit


@pytest.mark.parametrize("size", [(800, 560), (1280, 800)], ids=str)
@pytest.mark.parametrize("tour", TOURS)
def test_every_screen_has_whole_translated_text(launch, tour, size):
    found = [
        f"{stop} ({i18n.language()}): {fault}"
        for stop, game in visit(tour, size, i18n.LANGUAGES)
        for fault in faults(game.ui)
    ]
    assert found == []


def test_each_kind_of_fault_is_noticed(launch):
    ui = launch(language="ru").ui
    ui.layer("test")
    ui.text("Очень длинная надпись", pygame.FRect(0, 0, 40, 20), theme.BODY)
    ui.text("Forgotten \U0001f600", pygame.FRect(0, 0, 400, 20), theme.BODY)
    ui.floating_from = 2
    assert [fault.split()[0] for fault in faults(ui)] == ["cut", "no", "untranslated:", "overlap:"]
