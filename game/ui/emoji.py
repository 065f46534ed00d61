"""The pictures of emoji, which `tools.art.fonts` takes from Noto Color Emoji."""

import re
from collections.abc import Callable
from functools import cache
from io import BytesIO

import pygame
from pygame import Surface

from game.core.emoji import JOINER, TONES
from game.core.resources import ASSETS

PACK = ASSETS / "fonts" / "emoji.zip"
_TONE = re.compile(f"[{TONES}]")


def file_name(emoji: str) -> str:
    return "-".join(f"{ord(char):x}" for char in emoji if char not in "\ufe0e\ufe0f") + ".webp"


@cache
def _pack() -> tuple[frozenset[str], Callable[[str], bytes]]:
    """Its files' names, and what reads one."""
    from zipfile import ZipFile  # Most runs meet no emoji, and start sooner without it.

    pack = ZipFile(PACK)
    return frozenset(pack.namelist()), pack.read


def has_picture(emoji: str) -> bool:
    names, _read = _pack()
    return file_name(emoji) in names


def nearest(emoji: str) -> list[str]:
    """What to draw for it: itself, else itself without skin tones, else its parts."""
    for whole in (emoji, _TONE.sub("", emoji)):
        if has_picture(whole):
            return [whole]
    if JOINER in emoji:
        return [found for part in emoji.split(JOINER) if part for found in nearest(part)]
    if "\U0001f1e6" <= emoji[0] <= "\U0001f1ff":  # No country's flag: the letters that spell it.
        return [chr(ord(letter) - 0x1F1E6 + ord("A")) for letter in emoji]
    return [emoji[0]]


def picture(emoji: str, width: int) -> Surface:
    _names, read = _pack()
    image = pygame.image.load(BytesIO(read(file_name(emoji))), "webp")
    whole = Surface(image.size, pygame.SRCALPHA)  # One with no clear corner loads without alpha.
    whole.blit(image, (0, 0))
    return pygame.transform.smoothscale(whole, (width, round(width * image.height / image.width)))
