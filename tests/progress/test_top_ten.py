from datetime import date

import pytest
from msgspec.structs import replace

from game.core.record import Move
from game.progress import top_ten
from game.rules.catalogue import new_record, replay
from game.rules.lines import MODES, LinesOptions, move_text
from game.storage.library import Library, Score
from game.storage.problems import Problems
from tools.screens.lines import building_move


def play_to_a_line(library, options):
    record = new_record("lines", options, 1)
    match = replay(record)
    while not match.state.score:
        match.play(Move(0, move_text(*building_move(match.state.board))))
    record = replace(record, moves=tuple(match.moves))
    top_ten.enter(library, library.save(None, record, match), "Ann", record, match)


@pytest.mark.parametrize(
    ("options", "entries"),
    [
        (MODES["classic"], {"cells": 2}),
        (MODES["easy"], {"easy cells": 2}),
        (LinesOptions(day=date(2026, 12, 23)), {"cells": 1}),
        (LinesOptions(move_limit=99), {}),
    ],
)
def test_which_of_two_unfinished_games_enter(tmp_path, options, entries):
    library = Library(tmp_path / "library.sqlite3", Problems())
    play_to_a_line(library, options)
    play_to_a_line(library, options)
    assert {table: len(library.top_ten("lines", table)) for table in library.top_tens("lines")} == entries
    library.close()


@pytest.mark.parametrize(("points", "holder"), [(0, "c"), (10, "c"), (11, "b"), (90, "a"), (91, None)])
def test_the_score_to_beat_is_the_next_one_up(points, holder):
    scores = [Score(name, name, score, 0, False, False) for name, score in (("a", 90), ("b", 40), ("c", 10))]
    king = top_ten.score_to_beat(scores, points)
    assert (king and king.name) == holder
