"""The system's fonts for Korean and Japanese. Listing them is slow, so it waits until one is needed."""

import re
from functools import cache, lru_cache

import pygame
from pygame.font import Font

_EAST_ASIAN = (
    "[\u1100-\u11ff\u2e80-\u9fff\ua960-\ua97f\uac00-\ud7ff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]"
)
_FAMILIES = (
    *("notosanscjkjp", "notosanscjkkr", "notosansjp", "notosanskr", "sourcehansans"),
    *("ipaexgothic", "ipagothic", "takaogothic", "vlgothic", "nanumgothic", "undotum", "wenquanyizenhei"),
    *("yugothic", "yugothicregular", "meiryo", "msgothic", "malgungothic", "microsoftjhenghei"),
    *("hiraginosans", "hiraginosansgb", "applesdgothicneo", "applegothic", "arialunicode", "arialunicodems"),
    "droidsansfallback",
)
"""As pygame spells them: those of Linux, of Windows and of macOS."""
_NO_CHARACTER = "\U0010fffd"


@cache
def _open(path: str) -> Font | None:
    try:
        font = Font(path, 16)
        font.render(_NO_CHARACTER, True, "white")
    except (OSError, pygame.error):
        return None
    return font


def _has(font: Font, char: str) -> bool:
    """pygame has no test for this, but draws all that a font lacks alike."""
    drawn, box = (pygame.image.tobytes(font.render(c, True, "white"), "RGBA") for c in (char, _NO_CHARACTER))
    return drawn != box


@lru_cache(maxsize=4096)
def find(char: str, bold: bool) -> str | None:
    """The file of a font that has the character."""
    if re.match(_EAST_ASIAN, char):
        for family in _FAMILIES:
            path = pygame.font.match_font(family, bold)
            if path and (font := _open(path)) and font.size(char)[0] and _has(font, char):
                return path
    return None


def forget() -> None:
    _open.cache_clear()
    find.cache_clear()
