"""The system clipboard, which may be missing or hold something other than text."""

import contextlib

import pygame


def copy(text: str) -> None:
    with contextlib.suppress(pygame.error):
        pygame.scrap.put_text(text)


def paste() -> str:
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeError):
        return ""
