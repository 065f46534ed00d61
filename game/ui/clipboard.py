"""The system clipboard, which may be missing or hold something other than text."""

import contextlib

import pygame


def copy(text: str) -> bool:
    """Returns whether the text is there now."""
    with contextlib.suppress(pygame.error):
        pygame.scrap.put_text(text)
    return paste().split() == text.split()


def paste() -> str:
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeError):
        return ""
