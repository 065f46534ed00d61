"""What can be wrong with the text and the controls of a frame."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import combinations

import polib
from fontTools.ttLib import TTFont

from game.core.resources import ASSETS
from game.ui import i18n
from game.ui.context import Ui

_ENGLISH_WORD = re.compile(r"[A-Za-z]{3,}")
_NOT_PROSE = re.compile(r"\S*[/\\]\S*|\S+\.[a-z]+\b|^.* \d{4}-\d\d-\d\d .*$|^pygame-ce.*")
"""Paths, file names and the list of libraries."""
_NAMES = {"English", "Ctrl", "Cmd", "Shift", "Esc", "Tab", "Enter", "Delete", "Anna", "Tom"}


@cache
def _glyphs() -> set[int]:
    fonts = [path for path in (ASSETS / "fonts").iterdir() if path.suffix in (".ttf", ".otf")]
    return {code for path in fonts for code in TTFont(path).getBestCmap()}


@cache
def _latin_words(language: str) -> set[str]:
    """Names that the translations themselves leave in Latin letters."""
    files = (polib.pofile(path, encoding="utf-8") for path in (ASSETS / "locale" / language).glob("*.po"))
    texts = (
        form for file in files for entry in file for form in (entry.msgstr, *entry.msgstr_plural.values())
    )
    return {word for text in texts for word in _ENGLISH_WORD.findall(re.sub(r"\{\w*\}", "", text))} | _NAMES


def faults(ui: Ui) -> Iterator[str]:
    language = i18n.language()
    for label in ui.labels + ui.scrolled_away:
        if label.cut:
            yield f"cut short: {label.text!r}"
        if missing := {char for char in label.text if ord(char) not in _glyphs()}:
            yield f"no glyph for {missing}: {label.text!r}"
        words = set(_ENGLISH_WORD.findall(_NOT_PROSE.sub("", label.text)))
        if language != "en" and words - _latin_words(language):
            yield f"untranslated: {label.text!r}"
    for one, other in combinations(ui.labels[: ui.floating_from], 2):
        if one.rect.inflate(-2, -2).colliderect(other.rect):
            yield f"overlap: {one.text!r} and {other.text!r}"
    yield from _faults_of_controls(ui)


def _faults_of_controls(ui: Ui) -> Iterator[str]:
    for region in ui.regions.all:
        within_reach = (region.extent or region.visible or ui.bounds).inflate(2, 2)
        if region.rect.width <= 0 or region.rect.height <= 0:
            yield f"no room: {region.key!r}"
        elif not within_reach.contains(region.rect):
            yield f"out of reach: {region.key!r}"
    buttons = {
        region.key: region.rect.clip(region.visible or ui.bounds).inflate(-2, -2)
        for region in ui.regions.all
        if region.label and region.rect.inflate(-4, -4).colliderect(region.visible or ui.bounds)
    }
    for one, other in combinations(buttons, 2):
        if buttons[one].colliderect(buttons[other]):
            yield f"overlap: the buttons {one!r} and {other!r}"
    for key, rect in buttons.items():
        on_top = next((region.key for region in reversed(ui.regions.all) if region.holds(rect.center)), key)
        if on_top != key:
            yield f"out of reach: {key!r} is under {on_top!r}"
    for label in ui.labels[: ui.floating_from]:
        for key, rect in buttons.items():
            if rect.colliderect(label.rect) and not rect.inflate(4, 4).contains(label.rect):
                yield f"overlap: {label.text!r} and the button {key!r}"
