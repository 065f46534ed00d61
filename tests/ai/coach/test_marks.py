from game.ai.coach import jobs
from game.ai.coach.estimates import hinted_move
from game.ai.coach.findings import Finding, Query
from game.ai.coach.review import Review, fault_of
from game.ai.contract import Control, Question
from game.rules.in_a_row import GOMOKU, RowOptions, RowPosition, RowView

EVEN, WON, LOST = Finding(0.5), Finding(1, win=6), Finding(0, loss=5)


def review_of(*findings):
    review = Review(RowView(RowOptions(), tuple((x, 0) for x in range(len(findings) - 1))))
    for finding in reversed(findings):
        review.add(finding)
    assert review.next_query() is None
    return review


def test_an_estimate_alone_marks_only_a_mistake():
    assert list(review_of(EVEN, Finding(0.98), Finding(0.02)).marks.values()) == [(1, "mistake")]


def test_a_game_that_was_lost_before_any_proof_still_has_a_losing_move():
    review = review_of(EVEN, Finding(0.98), Finding(0.02), WON, LOST)
    assert list(review.marks) == [1] and review.decided(review.marks[1], 0)


def test_a_small_last_step_into_a_lost_game_is_marked_unless_there_was_a_way_back():
    slide = Finding(0.12), Finding(0.92), Finding(0.08)
    assert list(review_of(*slide, WON).marks.values()) == [(1, "mistake")]
    assert review_of(*slide, Finding(0.8)).marks == {}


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


def test_a_move_in_a_hopeless_position_is_not_blamed():
    review = review_of(EVEN, WON, Finding(0.02), WON)
    assert list(review.marks) == [1] and review.turning_point(0).number == 1


def test_a_slide_into_a_hopeless_game_and_a_fork_allowed_there_are_still_pointed_out():
    review = review_of(Finding(0.13), Finding(0.96), Finding(0.04), Finding(1, win=3))
    assert list(review.marks.values()) == [(1, "mistake"), (3, "overlooked")]


def test_a_proof_that_comes_late_takes_the_blame_from_the_next_move():
    review = review_of(EVEN, Finding(1, (1, 0), win=6, line=((1, 0), (9, 9), (8, 8))), EVEN, WON)
    assert list(review.marks.values()) == [(1, "losing")] and review.findings[2].loss == 5


def test_an_open_three_that_was_left_comes_before_a_deep_loss():
    options = RowOptions(rule="renju")
    names = "h8 i7 i9 g7 h7 h9 j9 g6 j8 g8 k8 g9 g10 g5"
    cells = tuple(map(options.grid.parse, names.split()))
    review = Review(GOMOKU.view(GOMOKU.state_of(RowPosition(options, cells)), None, False))
    while (query := review.next_query()) and len(query.moves) >= 8:
        review.add(jobs.study(Question(query, "", 0), Control()))
    assert list(review.marks.values()) == [(9, "losing"), (11, "overlooked")]
    assert review.turning_point(0).number == 11


def test_half_a_defence_against_a_fork_is_not_an_oversight():
    options = RowOptions()
    names = "f8 a1 g8 a3 h7 o1 h6 o3 h8 e8"
    moves = tuple(map(options.grid.parse, names.split()))
    delayed, won = Finding(0, loss=5), Finding(1, win=2)
    assert fault_of(RowPosition(options, moves), delayed, won) is None
    assert fault_of(RowPosition(options, (*moves[:4], (7, 7), (0, 0))), delayed, won) == "overlooked"


def test_the_hints_own_move_is_not_blamed():
    assert review_of(Finding(as_hinted=True), WON).marks == {}
    review = Review(RowView(RowOptions(), ((0, 0),)), hinted=[(0, 0)])
    review.add(WON)
    review.add(EVEN)
    assert review.marks == {}


def test_hint_is_asked_about_a_move_that_would_be_marked(monkeypatch):
    position = RowPosition(RowOptions(), ((5, 7), (0, 0), (6, 7), (0, 2), (7, 7)))
    block, idle, after = (8, 7), (14, 14), Finding(1, (8, 7), win=2)
    question = Question(Query.about(position, idle, after), "", 0)
    assert hinted_move(position, Control()) in (block, (4, 7))
    for hint in (block, idle):
        monkeypatch.setattr(jobs, "hinted_move", lambda position, control, hint=hint: hint)
        assert jobs.study(question, Control()).as_hinted == (hint == idle)
