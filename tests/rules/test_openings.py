import hashlib
from itertools import product
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from game.ai.coach.findings import Finding
from game.ai.coach.review import Review
from game.core.colour import Colour
from game.core.errors import Refusal
from game.core.record import Move, Player
from game.core.rng import Rng
from game.core.rules import Outcome
from game.rules.catalogue import new_record, replay
from game.rules.in_a_row import GOMOKU, TIC_TAC_TOE, VARIANTS, RowOptions, RowPosition
from game.rules.in_a_row.classical import classical_opening
from game.rules.in_a_row.even import even_openings
from game.rules.in_a_row.openings import OPENINGS
from game.storage.formats import Notice, write_game
from game.storage.record_file import read_record

GRID = RowOptions().grid
SAMPLE = Path(__file__).parents[1] / "samples" / "gomoku-2-taraguchi.quadrille"
TEN = "offer 10, a1, a2, a3, a4, a5, a6, a7, a8, a9, a10"


def play(opening, moves, seed=0):
    match = replay(new_record("gomoku", RowOptions(rule="renju", opening=opening), seed))
    for move in filter(None, moves.split(", ")):
        match.play(Move(match.to_act[0], move))
    return match


@pytest.mark.parametrize(
    ("opening", "moves", "seats", "black", "stones"),
    [
        ("swap2", "a1, b2, c3, white, d4", "00011 0", 0, 4),
        ("swap2", "a1, b2, c3, black, d4", "00010 1", 1, 4),
        ("swap2", "a1, b2, c3, add, d4, e5, white, f6", "00011100 1", 1, 6),
        ("swap2", "a1, b2, c3, add, d4, e5, black, f6", "00011101 0", 0, 6),
        ("soosyrv-8", "h8, h9, i9, black, a1, offer 2, white, g7, j8, j8", "0001001001 1", 0, 5),
        ("soosyrv-8", "h8, h9, i9, white, a1, offer 1, black, g7", "00011100 1", 0, 5),
        ("taraguchi-10", "h8, black, i9, white, j10, white, k11, white, l12, black", "0101011010 1", 0, 5),
        ("taraguchi-10", f"h8, white, h9, black, i9, white, k11, {TEN}, a3", f"0110011{'0' * 11}1 1", 0, 5),
    ],
)
def test_each_step_falls_to_the_right_seat(opening, moves, seats, black, stones):
    match = play(opening, moves)
    view = match.view(None)
    assert "".join(str(move.seat) for move in match.moves) + f" {match.to_act[0]}" == seats
    assert (view.seat_of(Colour.BLACK), view.step, view.opening.offers) == (black, None, ())
    assert list(view.stones.values()) == [index % 2 for index in range(stones)]


@pytest.mark.parametrize(
    ("opening", "moves", "refusal"),
    [
        ("soosyrv-8", "h9", "outside_zone: 1×1"),
        ("soosyrv-8", "h8, h10", "outside_zone: 3×3"),
        ("soosyrv-8", "h8, h9, k8", "outside_zone: 5×5"),
        ("soosyrv-8", "h8, h9, i9, white, a1, offer 9", "choice_due"),
        ("soosyrv-8", "h8, h9, i9, white, a1, offer 2, black, g7, g7", "offered_already: g7"),
        ("soosyrv-8", "h8, h9, i9, white, a1, offer 2, black, h9", "occupied"),
        ("soosyrv-8", "h8, h9, i9, white, a1, offer 2, black, g7, j8, j9", "not_an_offer"),
        ("taraguchi-10", "h8, white, h9, black, i9, white, l8", "outside_zone: 7×7"),
        ("taraguchi-10", "h8, white, h9, black, i9, white, k8, black, m8", "outside_zone: 9×9"),
        ("taraguchi-10", "h8, offer 10", "choice_due"),
        ("swap2", "a1, b2, c3, d4", "choice_due: black, white, add"),
        ("swap2", "a1, b2, c3, add, d4, e5, add", "choice_due"),
        ("swap2", "a1, pass", "pass_in_opening"),
        ("swap2", "a1, b2, c3, white, black", "malformed_move"),
        ("free", "h8, pass", "malformed_move"),
    ],
)
def test_a_wrong_step_is_refused_with_its_reason(opening, moves, refusal):
    with pytest.raises(Refusal, match=refusal):
        play(opening, moves)


@pytest.mark.parametrize(
    ("stones", "offer", "twins"),
    [
        ("h8, h9, h6, white, h7", "g7", "i7"),
        ("h8, h9, i8, white, i9", "g7", "j7"),  # The axis runs between two columns.
        ("h8, h9, i9, white, i8", "f7", "g6 j11 k10"),  # Two diagonals, one of which misses h8.
        ("h8, h9, j9, white, j8", "g7", "k10"),  # A half turn about no point.
        ("h8, h9, i9, white, g7", "i8", ""),
    ],
)
def test_an_offer_rules_out_just_the_points_that_are_symmetrical_to_it(stones, offer, twins):
    match = play("soosyrv-8", f"{stones}, offer 3, black, {offer}")
    view = match.view(0)
    closed = {GRID.name(cell) for cell in GRID.cells() if cell not in view.stones}
    assert closed - set(GOMOKU.legal_moves(view, 0)) == {offer, *twins.split()}
    for twin in twins.split():
        with pytest.raises(Refusal, match=f"symmetrical: {offer}"):
            match.play(Move(0, twin))


@pytest.mark.parametrize("opening", ["swap2", "soosyrv-8", "taraguchi-10", "balanced"])
def test_at_every_step_the_listed_moves_are_the_accepted_ones_and_the_view_checks(opening):
    words = ["black", "white", "add", "pass", *(f"offer {n}" for n in range(12))]
    match, rng = play(opening, ""), Rng(1)
    while len(match.state.moves) < 7:
        view, accepted = match.view(0), []
        for move in (*map(GRID.name, GRID.cells()), *words):
            try:
                GOMOKU.apply(match.state, view.to_move, move)
            except Refusal:
                continue
            accepted.append(move)
        assert sorted(GOMOKU.legal_moves(view, view.to_move)) == sorted(accepted)
        sent = msgspec.json.decode(msgspec.json.encode(view), type=type(view))
        assert GOMOKU.check_view(sent, 0, match.to_act, None) == view
        match.play(Move(view.to_move, rng.choice(accepted)))


def test_a_server_cannot_misreport_an_opening():
    view = play("swap2", "a1, b2, c3, black, d4, pass").view(0)
    assert GOMOKU.check_view(view, 0, (0,), None) == view
    lies = [{"swapped": False}, {"opening": None}, {"passes": (2,)}, {"passes": (10**30,)}]
    for lie in [*lies, {"opening": replace(view.opening, stones=-1)}, {"moves": (*view.moves, (-3, 999))}]:
        with pytest.raises(Refusal):
            GOMOKU.check_view(replace(view, **lie), 0, (0,), None)


def test_two_passes_in_a_row_draw_and_two_apart_do_not():
    assert play("balanced", "pass, pass").outcome == Outcome(None, "passes")
    assert play("swap2", "a1, b2, c3, white, pass, d4, pass").to_act == (0,)


@pytest.mark.parametrize(
    ("opening", "moves", "count"),
    [
        ("balanced", "pass, a15", 4),
        ("swap2", "a1, b2, c3, add, d4, e5, white, pass, f6", 6),
        ("soosyrv-8", "h8, h9, h6, black, h7, offer 2, black, g7, i9, i9", 5),
        ("swap2", "a1, b2, c3, resign", 4),
    ],
)
def test_only_stones_and_an_ending_count_as_moves(opening, moves, count):
    match = play(opening, moves)
    assert GOMOKU.count_moves(match.options, match.moves) == count


def test_the_dealt_openings_never_change():
    """A record holds only its seed. To change the table, raise the rules' version and keep the old one."""
    dealt = [even_openings(RowOptions(rule=rule)) for rule in VARIANTS]
    assert hashlib.sha256(repr(dealt).encode()).hexdigest()[:12] == "34d8f28f43b7"
    assert [GRID.name(cell) for cell in play("balanced", "", seed=7).state.moves] == ["m6", "k6", "j5"]


def test_every_start_in_the_zones_is_one_of_the_26():
    def named(*cells):
        return classical_opening(RowPosition(RowOptions(), cells))

    near, far = (list(product(range(7 - n, 8 + n), repeat=2)) for n in (1, 2))
    codes = {named((7, 7), two, three) for two in near for three in far if len({(7, 7), two, three}) == 3}
    assert codes == {f"{kind}{number}" for kind in "DI" for number in range(1, 14)}
    cases = {"h8 h9 i9": "D4", "h8 g8 g7": "D4", "h8 i9 i7": "I7", "h8 g7 j10": "I13", "h8 h9 h11": None}
    assert {moves: named(*map(GRID.parse, moves.split())) for moves in cases} == cases


@pytest.mark.parametrize(
    ("rules", "options", "why"),
    [
        (GOMOKU, RowOptions(opening="soosyrv-8"), "needs the rule renju"),
        (GOMOKU, RowOptions(19, 19, opening="balanced"), "needs a 15×15 board"),
        (GOMOKU, RowOptions(first=1, opening="swap2"), "with Black"),
        (TIC_TAC_TOE, RowOptions(opening="swap2"), "empty board"),
    ],
)
def test_options_that_an_opening_does_not_fit_are_refused(rules, options, why):
    with pytest.raises(Refusal, match=why):
        rules.start(options, 0)


def test_only_an_opening_raises_a_records_version():
    records = {name: new_record("gomoku", RowOptions(opening=name), 0) for name in OPENINGS}
    assert [name for name, record in records.items() if record.rules_version == 1] == ["free"]
    assert list(records["free"].options) == ["width", "height", "length", "rule", "first"]


def test_the_sample_of_version_2_replays_and_exports_by_colour():
    record = read_record(SAMPLE)
    assert (replay(record).outcome, record.clock.left_ms) == (Outcome(1, "line"), (281_250, 310_400))
    text, notices = write_game(record, "sgf")
    assert all(part in text for part in ("PB[Bob]", "PW[Ann]", "RE[B+]", "ON[Taraguchi-10]", ";W[];B["))
    assert notices == [Notice("opening_lost")]
    for name in ("psq", "pos"):
        with pytest.raises(Refusal, match="has_pass"):
            write_game(record, name)
    early = replace(record, moves=record.moves[:19], players=(Player(), Player()))
    assert write_game(early, "pos")[0] == "h8h9i9k11g7\n"


@pytest.mark.parametrize("moves", ["h8, h9, a1", "h8, h9, a1, white, b1, c1, pass, d1"])
def test_the_review_marks_no_stone_of_the_opening_and_takes_no_pass_for_a_reply(moves):
    position = play("swap2", moves).state.position
    review = Review(GOMOKU.view(GOMOKU.state_of(position.before(len(position.moves))), None, False))
    while review.next_query():
        review.add(Finding(0.99))  # So every move has thrown a won game away.
    assert list(review.marks) == ([4, 6] if "b1" in moves else [])
