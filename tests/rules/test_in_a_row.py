import pytest

from game.core.errors import Refusal
from game.core.match import Match
from game.core.record import Move
from game.core.rules import Outcome
from game.rules.in_a_row import GOMOKU, TIC_TAC_TOE, RowOptions, RowState

ASIDE = ["a15", "c15", "e15", "g15", "i15", "k15", "m15"]
SIX = "c8 d8 e8 g8 h8 f8"


def play(moves, rules=GOMOKU, **options):
    match = Match(rules, RowOptions(**options), 0)
    for text in moves:
        match.play(Move(match.to_act[0], text))
    return match


def alone(stones, second=False, **options):
    """One player places these stones while the other plays far away."""
    moves = [text for pair in zip(ASIDE, stones.split(), strict=False) for text in pair]
    return play(moves if second else moves[1:], **options)


def test_the_defaults():
    match = play([])
    assert (match.options, match.to_act) == (RowOptions(15, 15, 5, "freestyle", 0), (0,))


@pytest.mark.parametrize("rule", ["freestyle", "standard", "renju"])
@pytest.mark.parametrize("line", ["k1 l1 m1 n1 o1", "a1 a2 a3 a4 a5", "a1 b2 c3 d4 e5", "k5 l4 m3 n2 o1"])
@pytest.mark.parametrize("seat", [0, 1])
def test_five_in_any_direction_wins_and_the_line_is_given(rule, line, seat):
    a, b, c, d, e = line.split()
    match = alone(f"{a} {b} {d} {e} {c}", second=seat, rule=rule)
    assert (match.outcome, match.to_act) == (Outcome(seat, "line"), ())
    assert [match.options.grid.name(cell) for cell in match.view(None).line] in (
        [a, b, c, d, e],
        [e, d, c, b, a],
    )


@pytest.mark.parametrize("stones", ["a1 b1 c1 d1", "a1 b1 c1 d1 f1", "m2 n2 o2 a1 b1"])
def test_four_a_gap_or_a_line_round_the_edge_does_not_win(stones):
    assert alone(stones).outcome is None


@pytest.mark.parametrize("first", [0, 1])
def test_six_in_a_row_under_each_rule(first):
    assert len(alone(SIX, rule="freestyle", first=first).state.line) == 6
    assert alone(SIX, rule="standard", first=first).outcome is None
    assert alone(SIX, second=True, rule="standard", first=first).outcome is None
    assert alone(SIX, second=True, rule="renju", first=first).outcome == Outcome(1 - first, "line")
    with pytest.raises(Refusal, match="overline"):
        alone(SIX, rule="renju", first=first)


def test_renju_marks_forbidden_points_only_on_the_first_players_turn():
    match = alone("f8 g8 h9 h10", rule="renju")
    assert match.view(1).forbidden == ()
    match.play(Move(1, "a1"))
    assert match.view(0).forbidden == (((7, 7), "double_three"),)
    with pytest.raises(Refusal, match="double_three"):
        match.play(Move(0, "h8"))
    assert alone("f8 g8 h9 h10 h8", second=True, rule="renju").to_act == (0,)
    assert alone("f8 g8 h9 h10 h8", rule="standard").to_act == (1,)


@pytest.mark.parametrize(("move", "code"), [("h8", "occupied"), ("p1", "off_board"), ("a16", "off_board")])
def test_an_occupied_or_outside_point_is_refused(move, code):
    with pytest.raises(Refusal, match=code):
        play(["h8", move])


def test_an_undone_stone_does_not_count_towards_five():
    match = alone("a1 b1 c1 d1")
    match.undo()
    match.play(Move(0, "h8"))
    match.play(Move(1, "h9"))
    match.play(Move(0, "e1"))
    assert match.outcome is None


def test_a_full_board_is_a_draw():
    grid = RowOptions(9, 9).grid
    black, white = (
        [grid.name((x, y)) for x, y in grid.cells() if (x // 2 + y) % 2 == seat] for seat in (0, 1)
    )
    moves = [text for pair in zip(black, white, strict=False) for text in pair]
    assert play(moves, width=9, height=9).outcome is None
    assert play([*moves, black[-1]], width=9, height=9).outcome == Outcome(None, "board_full")


def test_a_win_on_the_last_point_is_not_a_draw():
    match = play(
        ["a1", "b1", "c1", "a2", "b2", "c2", "b3", "a3", "c3"], TIC_TAC_TOE, width=3, height=3, length=3
    )
    assert match.outcome == Outcome(0, "line")


def test_renju_is_drawn_when_only_forbidden_points_are_left():
    options = RowOptions(9, 9, rule="renju")
    board = bytearray(1 + (x // 2 + y) % 2 for x, y in options.grid.cells())
    board[:9] = [1, 1, 1, 0, 1, 1, 2, 1, 0]
    state = RowState(options, bytes(board), moves=((0, 0),) * 79)
    assert GOMOKU.apply(state, 1, "i9").outcome == Outcome(None, "no_legal_move")


@pytest.mark.parametrize(("side", "corner"), [(9, "i9"), (20, "t20")])
def test_other_sizes_and_white_first(side, corner):
    assert play([corner], width=side, height=side, first=1).moves == [Move(1, corner)]


@pytest.mark.parametrize("options", [{"width": 0}, {"height": 31}, {"length": 4}])
def test_impossible_options_are_refused(options):
    with pytest.raises(Refusal, match="bad_options"):
        play([], **options)
