"""Whom a player should try to beat next."""

from collections.abc import Collection

from game.ai.cast import rivals_of


def next_level(game: str, beaten: Collection[str]) -> str | None:
    """The one above the strongest that is beaten; after the top, any that was skipped. None when all are."""
    levels = list(rivals_of(game))
    above = max((index + 1 for index, level in enumerate(levels) if level in beaten), default=0)
    return next((level for level in levels[above:] + levels if level not in beaten), None)
