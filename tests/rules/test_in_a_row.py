import msgspec
import pytest

from game.core.colour import Colour, Stone
from game.core.errors import Refusal
from game.core.match import Match
from game.core.record import Move, Record
from game.core.rules import Outcome
from game.rules.catalogue import new_record, replay
from game.rules.in_a_row import GOMOKU, TIC_TAC_TOE, RowOptions, RowPosition, RowState, RowView, SetUp

BLACK, WHITE = Colour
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


def cells(names):
    return tuple(map(RowOptions().grid.parse, names.split()))


def set_up(black, white, turn):
    stones = [Stone(cell, BLACK) for cell in cells(black)] + [Stone(cell, WHITE) for cell in cells(white)]
    return SetUp(tuple(stones), turn)


def test_a_view_of_release_1_says_whose_stones_they_are():
    sent = b'{"options":{"first":1},"moves":[[7,7],[8,8],[9,9]],"line":[],"forbidden":[]}'
    view = msgspec.json.decode(sent, type=RowView)
    assert view == RowView(RowOptions(first=1), ((7, 7), (8, 8), (9, 9)), (), ())
    assert view.stones == {(7, 7): WHITE, (8, 8): BLACK, (9, 9): WHITE}
    assert (view.turn, view.to_move) == (BLACK, 0)


def test_a_free_games_view_has_release_1s_fields_and_no_others():
    view = msgspec.to_builtins(GOMOKU.view(GOMOKU.start(RowOptions(), 0), 0, False))
    assert list(view) == ["options", "moves", "line", "forbidden"]


def test_after_a_swap_the_other_seat_moves_and_wins_with_black():
    position = RowPosition(RowOptions(), cells("a1 a3 b1 b3 c1 c3 d1 d3"), swapped=True)
    state = GOMOKU.state_of(position)
    assert (position.turn, GOMOKU.to_act(state)) == (BLACK, (1,))
    won = GOMOKU.apply(state, 1, "e1")
    assert (won.outcome, GOMOKU.view(won, None, True).stones[cells("e1")[0]]) == (Outcome(1, "line"), BLACK)


def test_a_pass_gives_one_colour_two_stones_in_a_row():
    position = RowPosition(RowOptions(), cells("h8 i9 j10"), passes=(1, 3))
    view = GOMOKU.view(GOMOKU.state_of(position), None, False)
    assert (list(view.stones.values()), view.turn) == ([BLACK, BLACK, WHITE], WHITE)
    assert [view.before(index).turn for index in range(3)] == [BLACK, BLACK, WHITE]
    assert view.with_move((0, 0)).history[-1] == ((0, 0), WHITE)


@pytest.mark.parametrize("swapped", [False, True])
def test_in_a_set_up_position_the_fouls_are_blacks(swapped):
    start = RowPosition(RowOptions(rule="renju"), set_up=set_up("f8 g8 h9 h10", "a1", WHITE), swapped=swapped)
    assert GOMOKU.view(GOMOKU.state_of(start), None, False).forbidden == ()
    view = GOMOKU.view(GOMOKU.state_of(start.with_move((0, 0))), None, False)
    assert (view.turn, view.forbidden) == (BLACK, (((7, 7), "double_three"),))
    assert len(set(GOMOKU.legal_moves(view, view.to_move))) == 225 - 6 - 1


@pytest.mark.parametrize(
    ("position", "code"),
    [
        (RowPosition(RowOptions(), set_up=set_up("h8", "h8", BLACK)), "occupied"),
        (RowPosition(RowOptions(9, 9), set_up=set_up("o1", "", BLACK)), "off_board"),
        (RowPosition(RowOptions(), cells("e1 h8"), set_up=set_up("a1 b1 c1 d1", "", BLACK)), "game_over"),
    ],
)
def test_an_impossible_position_is_refused(position, code):
    with pytest.raises(Refusal, match=code):
        GOMOKU.state_of(position)


def test_a_record_may_start_from_set_up_stones():
    record = new_record("gomoku", RowOptions(set_up=set_up("a1", "h8 i8 j8 k8", WHITE)), 0)
    match = replay(msgspec.json.decode(msgspec.json.encode(record), type=Record))
    match.play(Move(1, "l8"))
    assert (record.rules_version, match.outcome) == (2, Outcome(1, "line"))
    assert GOMOKU.is_practice(match.options)
    with pytest.raises(Refusal, match="game_over"):
        GOMOKU.start(RowOptions(set_up=set_up("a1", "h8 i8 j8 k8 l8", BLACK)), 0)


def test_a_server_cannot_invent_a_swap():
    with pytest.raises(Refusal, match="impossible"):
        GOMOKU.check_view(RowView(RowOptions(), swapped=True), 0, (0,), None)
