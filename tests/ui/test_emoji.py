"""Emoji, and letters that only the system's fonts have."""

import pygame
import pytest

from game.core.resources import ASSETS
from game.ui import fonts, system_fonts
from game.ui.text_field import TextField

FACE = fonts.Face(16, False)
FAMILY = "👨\u200d👩\u200d👧"
SHRUG = "🤷🏽\u200d♀\ufe0f"
SEQUENCES = ["😀", "❤\ufe0f", "❤", "👍🏽", FAMILY, SHRUG, "🇺🇦", "1\ufe0f\u20e3", "🏳\ufe0f\u200d🌈"]


@pytest.fixture(autouse=True)
def window(launch):
    launch()


def drawn(text):
    return pygame.image.tobytes(fonts.render(text, FACE, (9, 9, 9)), "RGBA")


@pytest.mark.parametrize("emoji", SEQUENCES)
def test_an_emoji_is_one_picture_in_its_own_colours(emoji):
    picture = fonts.render(emoji, FACE, (9, 9, 9))
    assert picture.width == 21
    assert max(pygame.transform.average_color(picture, consider_alpha=True)[:3]) > 100


def test_tones_show_and_an_unknown_sequence_falls_back_to_what_is_known():
    assert len({drawn(text) for text in ("👍", "👍🏽", "👍🏿")}) == 3
    assert drawn("👩🏽\u200d🚀") == drawn("👩\u200d🚀")
    assert drawn("🐱\u200d🚀") == drawn("🐱🚀")
    assert drawn("🇶🇶") == drawn("QQ")
    assert drawn("a\ufe0f★\ufe0e😀\u200d") == drawn("a★😀")
    assert fonts.measure("©1#", FACE) < 2 * fonts.measure("©\ufe0f", FACE)


def test_lines_break_between_emoji():
    assert fonts.wrap(FAMILY * 3, FACE, 45) == (FAMILY * 2, FAMILY)
    assert fonts.wrap(FAMILY * 2, FACE, 5)[:2] == (FAMILY, FAMILY)
    assert fonts.shorten(SHRUG * 4, FACE, 60) == SHRUG * 2 + "…"


@pytest.mark.parametrize("emoji", SEQUENCES)
def test_the_caret_and_backspace_take_an_emoji_whole(launch, emoji):
    game = launch()
    game.click("Play with friends")
    game.click("#name")
    game.key("ctrl+a")
    for char in f"a{emoji}{emoji}b":
        game.send(pygame.Event(pygame.TEXTINPUT, text=char))
    game.key("left", "left")
    game.type("x")
    assert game.shows(f"a{emoji}x{emoji}b")
    game.key("delete", "left", "backspace")
    assert game.shows("axb")


def test_a_full_field_takes_no_half_of_an_emoji():
    field = TextField("ab", limit=6)
    field.type(FAMILY)
    assert field.text == "ab"


def test_the_system_is_asked_only_for_what_our_fonts_lack(monkeypatch):
    asked = []
    latin, chinese = (str(ASSETS / "fonts" / name) for name in ("Nunito-SemiBold.ttf", "NotoSansSC-Bold.otf"))
    installed = {
        "notosanscjkjp": str(ASSETS / "fonts" / "LICENSE.txt"),
        "meiryo": latin,
        "malgungothic": chinese,
    }
    monkeypatch.setattr(
        pygame.font, "match_font", lambda name, bold: asked.append(name) or installed.get(name)
    )
    fonts.forget()
    drawn("Tom Їжак 小林 さくら 😀 ★")
    assert asked == []
    assert system_fonts.find("林", False) == chinese
    assert system_fonts.find("한", False) is None
    fonts.forget()


def test_korean_and_japanese_are_not_boxes_where_the_system_has_a_font():
    if not pygame.font.match_font("notosanscjkjp"):
        pytest.skip("Noto Sans CJK is not installed")
    assert len({drawn(char) for char in "민준澤ー\U0010fffd"}) == 5
