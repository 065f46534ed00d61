"""Which games of Color Lines enter a top ten, and where they stand in it."""

from collections.abc import Iterable

from msgspec import UNSET

from game.core.record import Record
from game.progress.streaks import tries
from game.rules.catalogue import AnyMatch
from game.storage.library import Library, Score


def enter(library: Library, game_id: str, name: str, record: Record, match: AnyMatch) -> None:
    day, table = match.options.day, match.options.preview
    # Whoever tries a day's board again knows its colours, so only the first try counts.
    if match.outcome and (day is UNSET or tries(library.dailies(record.game), day) == 1):
        points = match.state.score
        library.add_score(game_id, record.game, table, name, points, record.used_undo, record.used_hint)


def rank(scores: Iterable[Score], game_id: str | None, points: int) -> int | None:
    """From 1. None also if the game's entry is a higher score that was then undone."""
    places = enumerate(scores, start=1)
    return next((place for place, s in places if (s.game_id, s.points) == (game_id, points)), None)
