from dataclasses import replace
from datetime import date

import msgspec
import pytest

from game.core.errors import Refusal
from game.core.rng import Rng
from game.core.rules import Outcome
from game.rules.catalogue import new_record, replay
from game.rules.lines import GRID, LINES, Arrived, Cleared, LinesOptions, Rolled, find_path, move_text

RED, GREEN, BLUE = 1, 2, 3


def position(balls, coming="g9 h9 i9", colours=(5, 6, 7), crowded=False, free=""):
    """`balls` maps colours to cell names. A crowded board has no two like balls side by side elsewhere."""
    board = bytearray(4 + (x + 2 * y) % 4 if crowded else 0 for x, y in GRID.cells())
    for colour, names in (balls | {0: free}).items():
        for name in names.split():
            board[GRID.offset(GRID.parse(name))] = colour
    cells = tuple(map(GRID.parse, coming.split()))
    return replace(LINES.start(LinesOptions(), 1), board=bytes(board), next_cells=cells, next_colours=colours)


def balls_on(state):
    return {GRID.name(cell): colour for cell, colour in zip(GRID.cells(), state.board, strict=True) if colour}


def kinds(state):
    return [type(event) for event in state.events]


def arrivals(state):
    return [ball for event in state.events if isinstance(event, Arrived) for ball in event.balls]


def random_game(seed, player):
    state, rng = LINES.start(LinesOptions(), seed), Rng(player)
    yield state
    while not LINES.outcome(state):
        free = [cell for cell in GRID.cells() if not state.board[GRID.offset(cell)]]
        steps = [(near, cell) for cell in free for near in GRID.neighbours(cell) if near not in free]
        yield (state := LINES.apply(state, 0, move_text(*rng.choice(steps))))


def test_a_game_starts_with_three_balls_of_three_of_the_seven_colours():
    starts = [LINES.start(LinesOptions(), seed) for seed in range(100)]
    for state in starts:
        assert len(state.board) == 81
        assert len(balls_on(state)) == len(set(balls_on(state).values())) == 3
    assert {colour for state in starts for colour in balls_on(state).values()} == set(range(1, 8))


def test_a_seed_is_pinned_to_its_deal():
    state = LINES.start(LinesOptions(), 2024)
    assert balls_on(state) == {"c3": 1, "h6": 4, "a8": 7}
    assert (state.next_colours, state.next_cells) == ((6, 5, 3), ((6, 3), (6, 0), (6, 1)))


def test_a_ball_rolls_the_shortest_way_round_a_wall():
    state = LINES.apply(position({RED: "a1", GREEN: "b1 b2"}), 0, "a1-c1")
    assert " ".join(map(GRID.name, state.events[0].path)) == "a1 a2 a3 b3 c3 c2 c1"
    assert balls_on(state) == {"c1": RED, "b1": GREEN, "b2": GREEN, "g9": 5, "h9": 6, "i9": 7}
    assert (kinds(state), state.score, state.moves) == ([Rolled, Arrived], 0, 1)


def test_a_ball_cannot_slip_through_a_corner():
    assert find_path(position({RED: "a1", GREEN: "a2 b1"}).board, (0, 0), (1, 1)) == ()


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ("a1-e5", "no_path"),
        ("e5-e6", "no_ball"),
        ("a2-b1", "occupied"),
        ("a2-a2", "occupied"),
        ("a2-j2", "off_board"),
        ("a2", "malformed_move"),
    ],
)
def test_refusals(move, code):
    with pytest.raises(Refusal, match=code):
        LINES.apply(position({RED: "a1", GREEN: "a2 b1"}), 0, move)


@pytest.mark.parametrize(
    ("line", "points"),
    [
        ("c5 d5 f5 g5", 10),
        ("e1 e2 e3 e4", 10),
        ("f6 g7 h8 d4", 10),
        ("f4 g3 h2 i1", 10),
        ("b5 c5 d5 f5 g5", 12),
        ("b5 c5 d5 f5 g5 h5", 18),
        ("a5 b5 c5 d5 f5 g5 h5", 28),
        ("a5 b5 c5 d5 f5 g5 h5 i5", 42),
        ("a5 b5 c5 d5 e1 e2 e3 e4", 42),
        ("a5 b5 c5 d5 e1 e2 e3 e4 a1 b2 c3 d4", 138),
    ],
)
def test_lines_vanish_and_score_as_their_union_and_bring_no_balls(line, points):
    before = position({RED: line + " e9", GREEN: "a9"})
    state = LINES.apply(before, 0, "e9-e5")
    assert (balls_on(state), state.score, kinds(state)) == ({"a9": GREEN}, points, [Rolled, Cleared])
    assert (state.next_colours, state.next_cells) == (before.next_colours, before.next_cells)


@pytest.mark.parametrize("others", ["b5 c5 d5", "a5 b5 d5 f5", "c5 d5 e4 e3"])
def test_fewer_than_five_in_one_line_stay(others):
    assert LINES.apply(position({RED: others + " e9", GREEN: "g5"}), 0, "e9-e5").score == 0


def test_a_line_does_not_wrap_round_the_edge():
    assert LINES.apply(position({RED: "g1 h1 i1 a2 e5"}), 0, "e5-b2").score == 0


def test_separate_lines_made_by_new_balls_score_separately():
    before = position({RED: "a1 b1 c1 d1 a2 b2 c2 d2", GREEN: "a9"}, "e1 e2 i9", (RED, RED, BLUE))
    state = LINES.apply(before, 0, "a9-b9")
    assert (state.score, state.lines, balls_on(state)) == (20, 2, {"b9": GREEN, "i9": BLUE})
    assert kinds(state) == [Rolled, Arrived, Cleared]


def test_two_new_balls_in_one_line_score_it_once():
    state = LINES.apply(position({RED: "a1 b1 c1", GREEN: "a9"}, "d1 e1 f1", (RED,) * 3), 0, "a9-b9")
    assert (state.score, state.lines) == (12, 1)


def test_a_board_emptied_by_the_player_gets_the_next_balls():
    state = LINES.apply(position({RED: "a1 b1 c1 d1 e5"}), 0, "e5-e1")
    assert (balls_on(state), state.score) == ({"g9": 5, "h9": 6, "i9": 7}, 10)


def test_a_board_emptied_by_new_balls_gets_three_more():
    state = LINES.apply(position({RED: "a1 b5"}, "c1 d1 e1", (RED,) * 3), 0, "b5-b1")
    assert (kinds(state), len(balls_on(state)), state.score) == ([Rolled, Arrived, Cleared, Arrived], 3, 10)


def test_a_previewed_ball_whose_cell_was_taken_lands_elsewhere():
    balls = balls_on(LINES.apply(position({RED: "a1"}), 0, "a1-h9"))
    assert (balls.pop("h9"), balls.pop("g9"), balls.pop("i9")) == (RED, 5, 7)
    assert list(balls.values()) == [6]


@pytest.mark.parametrize("free", ["a1", "a1 i9", "a1 i9 e5"])
def test_as_many_balls_come_as_fit_and_a_full_board_ends_the_game(free):
    state = LINES.apply(position({}, free, (RED, GREEN, BLUE), crowded=True, free=free), 0, "b1-a1")
    assert len(arrivals(state)) == len(free.split())
    assert (LINES.outcome(state), LINES.to_act(state)) == (Outcome(None, "board_full"), ())


def test_the_last_ball_can_save_the_game():
    before = position({RED: "b1 c1 d1 e1"}, "a2", (RED, GREEN, BLUE), crowded=True, free="a2")
    state = LINES.apply(before, 0, "a1-a2")
    assert (LINES.outcome(state), state.score, state.board.count(0)) == (None, 10, 5)
    assert state.next_colours[:2] == (GREEN, BLUE)


@pytest.mark.parametrize(
    ("preview", "colours", "cells"), [("cells", 3, 3), ("colours", 3, 0), ("none", 0, 0)]
)
def test_the_view_shows_only_what_the_preview_option_allows(preview, colours, cells):
    state = LINES.start(LinesOptions(preview), 5)
    view = LINES.view(state, 0, False)
    assert (view.next_colours, view.next_cells) == (state.next_colours[:colours], state.next_cells[:cells])
    assert LINES.variant(state.options) == preview
    assert LinesOptions().preview == "cells"


@pytest.mark.parametrize("seed", range(4))
def test_a_seed_fixes_the_colours_whatever_the_player_does(seed):
    one, two = (
        [ball.colour for state in random_game(seed, player) for ball in arrivals(state)] for player in (1, 2)
    )
    assert one[:81] == two[:81]


@pytest.mark.parametrize("seed", range(4))
def test_the_events_alone_rebuild_the_board_and_the_score(seed):
    board, score = bytearray(81), 0
    for state in random_game(seed, 0):
        for event in state.events:
            if isinstance(event, Rolled):
                changes = [(event.path[0], 0), (event.path[-1], event.colour)]
            elif isinstance(event, Arrived):
                changes = event.balls
                assert not any(board[GRID.offset(cell)] for cell, _ in changes)
            else:
                changes = [(cell, 0) for line in event.lines for cell in line.cells]
                score += sum(line.points for line in event.lines)
            for cell, colour in changes:
                board[GRID.offset(cell)] = colour
        assert (board, score) == (state.board, state.score)
        assert len(set(state.next_cells)) == min(3, board.count(0))


@pytest.mark.parametrize("seed", [0, 99])
def test_a_date_is_pinned_to_its_deal(seed):
    state = replay(new_record("lines", LinesOptions(day=date(2026, 12, 25)), seed)).state
    assert state.events == (Arrived((((8, 5), 1), ((8, 7), 6), ((1, 6), 3))),)
    assert (state.next_colours, state.next_cells) == ((5, 4, 3), ((7, 2), (1, 0), (2, 5)))
    assert LINES.variant(state.options) == "daily 2026-12-25"
    assert LINES.start(LinesOptions(day=date(2026, 12, 26)), seed).board != state.board


@pytest.mark.parametrize(
    "options",
    [{"day": "2026-02-30"}, {"day": "0001-01-01"}, {"day": None}, {"day": "2026-12-25", "preview": "none"}],
)
def test_a_board_that_no_day_has_is_refused(options):
    with pytest.raises(Refusal, match="bad_options"):
        replay(msgspec.structs.replace(new_record("lines", LinesOptions(), 0), options=options))
