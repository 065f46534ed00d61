from game.ai.coach.findings import Finding
from game.ai.coach.review import Review
from game.rules.in_a_row import RowOptions, RowView

EVEN, WON, LOST = Finding(0.5), Finding(1, win=6), Finding(0, loss=5)


def review_of(*findings):
    review = Review(RowView(RowOptions(), tuple((x, 0) for x in range(len(findings) - 1))))
    for finding in reversed(findings):
        review.add(finding)
    assert review.next_query() is None
    return review


def test_an_estimate_alone_marks_only_a_mistake():
    assert list(review_of(EVEN, Finding(0.98), Finding(0.02)).marks.values()) == [(1, "mistake")]


def test_moves_in_a_lost_position_are_not_blamed():
    review = review_of(EVEN, WON, LOST, WON)
    assert list(review.marks.values()) == [(1, "losing")] and review.is_final(review.marks[1])


def test_a_win_that_was_let_go_did_not_decide_the_game():
    review = review_of(EVEN, WON, EVEN, WON)
    assert list(review.marks.values()) == [(1, "losing"), (2, "missed"), (3, "losing")]
    assert not review.is_final(review.marks[1])
    assert (review.turning_point(0).number, review.turning_point(1).number) == (3, 2)
    assert (list(review.missed(0)), list(review.missed(1))) == ([], [1])


def test_a_slower_way_to_win_is_not_a_missed_win():
    assert review_of(WON, Finding(0.02)).marks == {}


def test_the_turning_point_is_the_loss_of_a_position_that_still_had_hope():
    review = review_of(EVEN, WON, Finding(0.02), WON)
    assert list(review.marks) == [1, 3] and review.turning_point(0).number == 1
