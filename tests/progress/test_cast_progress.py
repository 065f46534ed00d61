from itertools import pairwise, product

import pytest

from game.ai.cast import Rival
from game.progress.cast_scores import cast_scores, holder, with_cast
from game.progress.rivals import next_level
from game.rules.lines import MODES, LinesOptions
from game.rules.lines_together import TogetherOptions
from game.storage.library import Score


@pytest.mark.parametrize(
    ("beaten", "level"), [("", "1"), ("1", "2"), ("14", "5"), ("128", "3"), ("12345678", None), ("9", "1")]
)
def test_the_next_rival_is_above_the_strongest_that_is_beaten(beaten, level):
    assert next_level("gomoku", set(beaten)) == level


def test_every_top_ten_opens_with_the_cast_from_hard_to_easy():
    extremes = product((5, 15), (3, 7), (3, 5, 7), ("lines", "squares", "blocks"), (1, 6), (False, True))
    customs = [
        LinesOptions("none", size=s, colours=c, length=n, shape=h, arrivals=a, arcade=x)
        for s, c, n, h, a, x in extremes
    ]
    for options in (*MODES.values(), *customs, TogetherOptions(), TogetherOptions(True, False)):
        scores = cast_scores(options)
        assert [holder(score) for score in scores] == list(Rival)[::-1]
        assert all(above.points > below.points > 0 for above, below in pairwise(scores)), options
    assert cast_scores(LinesOptions(move_limit=40)) == []


def test_an_equal_score_does_not_pass_a_rival():
    dragon = cast_scores(MODES["classic"])[0].points
    own = [Score(str(points), "Dragon", points, 1, False, False) for points in (dragon + 1, dragon)]
    assert [holder(score) for score in with_cast(own, MODES["classic"])[:4]] == [
        None,
        Rival.DRAGON,
        None,
        Rival.OWL,
    ]
