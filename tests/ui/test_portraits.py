import pygame
import pytest

from game.ai.cast import Mood, Rival
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.portraits import PLAYER_PORTRAITS, draw_portrait


def drawn(who, size=48, **how):
    surface = pygame.Surface((size, size), pygame.SRCALPHA)
    draw_portrait(Canvas(surface, 1, theme.load()), who, (size / 2, size / 2), size, **how)
    return surface


def test_every_face_and_mood_is_a_picture_of_its_own():
    looks = [*({"mood": mood} for mood in Mood), {"eyes_shut": True}]
    pictures = [drawn(who, **look) for who in (*Rival, *PLAYER_PORTRAITS) for look in looks]
    assert len({pygame.image.tobytes(picture, "RGBA") for picture in pictures}) == 18 * 5


@pytest.mark.parametrize("size", [31, 200])
def test_rivals_are_round_and_players_square(size):
    corner = (round(size * 0.1),) * 2
    assert {drawn(rival, size).get_at(corner).a for rival in Rival} == {0}
    assert {drawn(player, size).get_at(corner).a for player in PLAYER_PORTRAITS} == {255}


def test_an_unknown_portrait_is_the_first_players():
    pictures = (drawn(who) for who in ("", "from a later version", PLAYER_PORTRAITS[0]))
    assert len({pygame.image.tobytes(picture, "RGBA") for picture in pictures}) == 1
