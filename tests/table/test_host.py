import pytest

from game.core.errors import Refusal
from game.core.match import RESIGN
from game.core.record import Player
from game.core.rules import Outcome
from game.rules.catalogue import new_record
from game.rules.in_a_row import RowOptions
from game.rules.lines import LinesOptions
from game.table.host import Host

BOTH = (0, 1)
BLACK_WINS = "a1 a2 b1 b2 c1 c2 d1 d2 e1"


def gomoku(moves, limit=None, first=0):
    host = Host(new_record("gomoku", RowOptions(first=first), 0, (Player("Ann"), Player("Bob")), limit))
    for text in moves.split():
        host.play(host.match.to_act[0], text)
    return host


def texts(host):
    return " ".join(move.text for move in host.record.moves)


def test_undo_works_after_the_end_and_takes_the_win_back():
    host = gomoku(BLACK_WINS)
    assert (host.series, host.record.used_undo) == ((1, 0), False)
    host.undo(BOTH)
    assert (host.match.outcome, host.match.to_act, host.series) == (None, (0,), (0, 0))
    assert host.record.used_undo


def test_one_seats_undo_takes_the_reply_with_it_and_redo_brings_both_back():
    host = gomoku("a1 a2 b1 b2")
    host.undo((0,))
    host.undo((0,))
    assert texts(host) == ""
    host.redo((0,))
    assert texts(host) == "a1 a2"
    assert gomoku("a1").why_no_undo((1,)) == "nothing_to_undo"


def test_white_first_with_three_take_backs_in_a_row():
    host = gomoku("a1 a2 b1 b2 c1", limit=3, first=1)
    assert host.record.moves[0].seat == 1
    for _ in range(3):
        host.undo(BOTH)
    with pytest.raises(Refusal, match="undo_limit"):
        Host(host.record).undo(BOTH)
    host.redo(BOTH)
    host.undo(BOTH)
    assert (texts(host), host.why_no_undo(BOTH)) == ("a1 a2", "undo_limit")
    host.play(1, "h8")
    for _ in range(3):
        host.undo(BOTH)
    assert texts(host) == ""


def test_no_take_backs():
    with pytest.raises(Refusal, match="undo_off"):
        gomoku("a1", limit=0).undo(BOTH)


def test_undo_in_lines_never_rolls_again_even_after_a_restart():
    host = Host(new_record("lines", LinesOptions(), 2024))
    host.play(0, "c3-a1")
    first = host.match.state
    host.undo((0,))
    host.play(0, "c3-b1")
    host.undo((0,))
    host = Host(host.record)
    host.play(0, "c3-a1")
    assert host.match.state == first


def test_resigning_is_not_a_move_that_can_be_submitted():
    host = gomoku("a1")
    with pytest.raises(Refusal, match="malformed_move"):
        host.play(1, RESIGN)
    host.end(0, RESIGN)
    assert Host(host.record).match.outcome == Outcome(1, RESIGN)


@pytest.mark.parametrize(("swap", "name", "series"), [(False, "Ann", (1, 0)), (True, "Bob", (0, 1))])
def test_a_rematch_keeps_the_options_and_each_players_wins(swap, name, series):
    host = gomoku(BLACK_WINS, limit=3)
    host.note_hint()
    again = Host(host.rematch(9, swap))
    record = again.record
    assert (record.players[0].name, again.series, record.seed, record.moves) == (name, series, 9, ())
    assert (record.options, record.take_back_limit) == (host.record.options, 3)
    assert (host.record.used_hint, record.used_hint) == (True, False)


def test_the_revision_rises_with_every_change_and_not_with_a_refusal():
    host = gomoku("a1")
    host.undo(BOTH)
    host.redo(BOTH)
    with pytest.raises(Refusal, match="occupied"):
        host.play(1, "a1")
    snapshot = host.snapshot("redo", 1, mine=(1,))
    assert (snapshot.revision, snapshot.view.moves, snapshot.my_turn) == (3, ((0, 14),), True)
    assert not host.snapshot("redo", 0, mine=(0,)).my_turn


def test_a_lone_player_can_stop_and_take_the_game_up_again():
    host = Host(new_record("lines", LinesOptions(), 2024))
    host.play(0, "c3-c4")
    playing = host.record
    host.end(0, RESIGN)
    assert (host.record.moves, host.record.rules_version) == (playing.moves, 1)
    reopened = Host(host.record)
    assert reopened.match.outcome == Outcome(None, "stopped")
    with pytest.raises(Refusal, match="game_over"):
        reopened.play(0, "c4-c5")
    reopened.undo((0,))
    assert reopened.record == playing
