"""A long game is replayed in slices, once, and keeps only some of its states."""

import pytest
from msgspec.structs import replace

from game.core import match as match_module
from game.core.errors import Refusal
from game.core.record import Move
from game.rules.catalogue import BadMove, Replay, replay
from game.rules.lines import LINES
from tools.sample_games import lines


@pytest.fixture(scope="module")
def record():
    return lines(130)


@pytest.fixture
def applied(monkeypatch):
    moves, apply = [], type(LINES).apply
    monkeypatch.setattr(Replay, "_known", {})
    monkeypatch.setattr(type(LINES), "apply", lambda *given: moves.append(given[-1]) or apply(*given))
    return moves


def test_every_state_is_right_though_few_are_kept(record, monkeypatch):
    monkeypatch.setattr(match_module, "_KEPT_STATES", 9)
    match = replay(replace(record, moves=()))
    states = [match.state]
    for move in record.moves[:70]:
        match.play(move)
        states.append(match.state)
    assert len(match._kept) <= 9
    assert [match.state_at(count) for count in range(71)] == states
    branch = match.branch(21)
    for count in range(69, 29, -1):
        match.undo()
        assert match.state == states[count]
    for move in record.moves[21:70]:
        branch.play(move)
    assert (branch.state_at(45), branch.state, len(match.moves)) == (states[45], states[70], 30)


def test_what_was_wound_is_not_applied_again(record, applied):
    with_redo = replace(record, moves=record.moves[:120], undone=record.moves[120:125])
    sliced, shares = Replay(with_redo), []
    while not sliced.advance(0):
        shares.append(sliced.progress)
    assert shares == [count / 125 for count in range(1, 125)]
    one, two = replay(with_redo), replay(with_redo)
    assert len(applied) == 125
    assert (one.state, one.undone) == (sliced.match.state, list(with_redo.undone))
    one.undo()
    assert len(two.moves) == len(replay(with_redo).moves) == 120
    replay(record)
    assert len(applied) == 130


def test_another_game_never_borrows_from_a_remembered_one(record, applied):
    wrong = replace(record, moves=(*record.moves[:110], Move(0, "a1-a1"), *record.moves[111:]))
    assert Replay(record).advance(60)
    with pytest.raises(BadMove) as bad:
        Replay(wrong).advance(60)
    assert bad.value.number == 111
    with pytest.raises(BadMove):
        replay(replace(record, seed=record.seed + 1))
    for version in (0, -7):
        with pytest.raises(Refusal, match="no_such_rules"):
            replay(replace(record, rules_version=version))
