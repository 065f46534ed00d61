import pygame
import pytest

from game.ui import fonts, i18n, labels, theme
from game.ui.keys import Key
from game.ui.text_field import TextField
from game.ui.window import fit_desktop, scale_for, system_language
from tools import translations

FACE = fonts.Face(16, False)


@pytest.fixture(autouse=True)
def window(launch):
    launch()


def test_every_message_is_translated():
    assert list(translations.problems()) == []


@pytest.mark.parametrize(
    ("language", "count", "text"),
    [
        ("en", 1, "1 game played"),
        ("en", 1200, "1,200 games played"),
        ("ru", 21, "Сыграна 21 партия"),
        ("ru", 3, "Сыграно 3 партии"),
        ("ru", 12, "Сыграно 12 партий"),
        ("uk", 22, "Зіграно 22 партії"),
        ("uk", 111, "Зіграно 111 партій"),
        ("zh", 2, "已玩 2 局"),
    ],
)
def test_plurals(language, count, text):
    i18n.set_language(language)
    assert i18n.ngettext("{n} game played", "{n} games played", count) == text


@pytest.mark.parametrize(
    ("locale", "code"), [("uk_UA.UTF-8", "uk"), ("zh_CN", "zh"), ("de_DE", "en"), ("C", "en")]
)
def test_the_language_comes_from_the_system(monkeypatch, locale, code):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", locale)
    assert system_language() == code


@pytest.mark.parametrize("junk", ["\0", "\ud800", "\u200b", "\u202e", "\x1b"])
def test_what_cannot_be_drawn_is_left_out(junk):
    plain = fonts.render("ab", FACE, (9, 9, 9))
    assert pygame.image.tobytes(fonts.render(f"a{junk}b", FACE, (9, 9, 9)), "RGBA") == pygame.image.tobytes(
        plain, "RGBA"
    )


def test_each_script_gets_its_own_glyphs():
    drawn = {
        pygame.image.tobytes(fonts.render(char, FACE, (9, 9, 9)), "RGBA") for char in "ґєї林小\U0001f600"
    }
    assert len(drawn) == 6


def test_wrapping_keeps_words_and_chinese_punctuation_together():
    assert fonts.wrap("one two three", FACE, 70) == ("one two", "three")
    assert fonts.wrap("等我一下，马上", FACE, 66) == ("等我一", "下，马上")
    assert all(fonts.measure(line, FACE) <= 70 for line in fonts.wrap("m" * 40, FACE, 70))


def test_a_label_of_two_facts_breaks_between_them():
    text, style = "Swap2 · 10 min + 5 s", theme.NOTE
    width = fonts.measure(text, labels.face_of(style, 1))
    for room, lines in ((width, [text]), (width - 5, ["Swap2", "10 min + 5 s"])):
        setting = labels.set_label(text, (0, 0, room, 60), style, "left", 1)
        assert [line for line, _ in setting.lines] == lines


def test_editing_a_field():
    field = TextField("one two", limit=9)
    field._key(Key("left", ctrl=True, shift=True))
    field.type("два\nтри")
    assert field.text == "one два т"
    field._key(Key("backspace"))
    field._key(Key("home"))
    field._key(Key("delete", ctrl=True))
    assert field.text == " два "


def test_composition_is_not_text_until_it_is_committed():
    field = TextField("a")
    field.compose("lin")
    field._key(Key("backspace"))
    assert field.text == "a"
    field.type("林")
    assert field.text == "a林"


def test_escape_ends_a_composition_that_its_input_method_has_abandoned():
    field = TextField()
    field.compose("lin")
    assert [field._key(Key("escape")) for _ in range(2)] == [True, False]


@pytest.mark.parametrize(
    ("desktop", "size"), [((1366, 768), (1032, 645)), ((1920, 1080), (1280, 800)), ((800, 600), (800, 560))]
)
def test_the_first_window_fits_the_desktop(desktop, size):
    assert fit_desktop(desktop, None) == size


def test_scale_follows_the_window_and_its_density():
    assert [scale_for(*window) for window in (((800, 560), 1), ((1600, 1120), 2), ((3840, 2160), 1))] == [
        0.8,
        1.6,
        2.7,
    ]


def test_no_text_stays_no_text(monkeypatch):
    monkeypatch.setattr(i18n, "_language", "ru")
    assert (i18n._(""), i18n._("Black")) == ("", "Чёрные")
