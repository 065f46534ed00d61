"""Which games of Color Lines enter a top ten, and where they stand in it."""

from collections.abc import Iterable

from msgspec import UNSET

from game.core.record import Record
from game.rules.catalogue import AnyMatch
from game.rules.lines.options import CHALLENGE, table_of
from game.storage.library import Library, Score


def enter(library: Library, game_id: str, name: str, record: Record, match: AnyMatch) -> None:
    """After any move, so that a score stands however its game is left."""
    options, points = match.options, match.state.score
    if not points or (table := table_of(options)) == CHALLENGE:
        return
    # Whoever tries a day's board again knows its colours, so only the first try counts.
    if options.day is UNSET or sum(game.day == options.day for game in library.dailies(record.game)) == 1:
        library.add_score(game_id, record.game, table, name, points, record.used_undo, record.used_hint)


def score_to_beat(scores: Iterable[Score], points: int) -> Score | None:
    """The lowest that is not beaten yet. An equal score keeps its place."""
    return min((s for s in scores if s.points >= points), key=lambda score: score.points, default=None)


def rank(scores: Iterable[Score], game_id: str | None, points: int) -> int | None:
    """From 1. None also if the game's entry is a higher score that was then undone."""
    places = enumerate(scores, start=1)
    return next((place for place, s in places if (s.game_id, s.points) == (game_id, points)), None)
