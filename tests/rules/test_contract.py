"""What every game in the catalogue must do. A new game is played here without being listed."""

from itertools import combinations, islice
from pathlib import Path

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.record import Move
from game.core.rng import Rng
from game.core.rules import Outcome
from game.rules import lines, sea_battle
from game.rules.catalogue import RULES, new_record, replay
from game.rules.in_a_row import RowOptions
from game.rules.lines_together import TogetherOptions
from game.storage.record_file import read_record

# The options to play under, where a game's defaults are not enough.
OPTIONS = {
    "lines": [lines.LinesOptions(), lines.LinesOptions("none"), lines.MODES["arcade"], lines.MODES["blocks"]],
    "gomoku": [
        RowOptions(),
        RowOptions(9, 9, rule="standard"),
        RowOptions(9, 9, 5, "renju", 1),
        RowOptions(7, 7, opening="swap2"),
    ],
    "tic-tac-toe": [RowOptions(3, 3, 3), RowOptions(7, 4, 4)],
    "sea-battle": [sea_battle.RUSSIAN, sea_battle.CLASSIC, sea_battle.SALVO],
    "lines-together": [TogetherOptions(one_life=True, fog=False), TogetherOptions(ball_each=True, fog=False)],
}
SETUPS = [(game, options) for game in RULES for options in OPTIONS.get(game, [RULES[game].options_type()])]
# The moves, outcome and score of each recorded game. If these change, saved games have changed too.
PLAYTHROUGHS = {
    "lines": (36, Outcome(None, "board_full"), 40),
    "gomoku": (60, Outcome(0, "line"), None),
    "tic-tac-toe": (9, Outcome(0, "line"), None),
    "sea-battle": (153, Outcome(0, "fleet_sunk"), 76),
    "lines-duel": (69, Outcome(0, "board_full"), None),
    "fleet-puzzle": (16, Outcome(0, "solved"), 64),
    "lines-together": (272, Outcome(None, "board_full"), 10),
}


def any_options(game):
    return next(options for name, options in SETUPS if name == game)


def stamped(match, move):
    return f"{match.state.tick} {move}" if match.rules.real_time else move


def any_move(match, rng):
    """In real time the host's part is played too: one agent joins, and time passes after each command."""
    if match.rules.real_time and len(match.moves) % 2 == 0:
        return Move(0, f"{match.state.tick + 9} {'wait' if match.moves else 'join Ann'}")
    seat = 0 if match.rules.real_time else rng.choice(match.to_act)
    return Move(seat, stamped(match, match.rules.random_move(match.view(seat), seat, rng)))


def test_every_game_has_a_recorded_game():
    assert RULES.keys() == PLAYTHROUGHS.keys()


@pytest.mark.parametrize(("game", "options"), SETUPS)
@pytest.mark.parametrize("seed", range(2))
def test_a_random_game_keeps_the_contract(game, options, seed):
    record, rng = new_record(game, options, seed), Rng(seed)
    match = replay(record)
    rules, states = match.rules, [match.state]
    while match.to_act:
        match.play(any_move(match, rng))
        states.append(match.state)
        assert bool(rules.to_act(match.state)) == (match.outcome is None)
        views = [match.view(viewer) for viewer in (None, *range(rules.seats))]
        assert msgspec.json.decode(msgspec.json.encode(views), type=list[rules.view_type]) == views
        assert rules.secret or all(view == views[0] for view in views)
        assert rules.check_view(views[1], 0, match.to_act, match.outcome) == views[1]
    assert match.outcome.winner in (None, *range(rules.seats))
    with pytest.raises(Refusal, match="game_over"):
        match.play(match.moves[-1])

    # Replay makes every state anew, so this also shows that no move changed an earlier state.
    again = replay(replace(record, undone=tuple(match.moves)))
    for state in states[:-1]:
        assert again.state == state
        again.redo()
    assert (again.state, again.outcome) == (match.state, match.outcome)


def accepts(match, seat, move):
    try:
        match.rules.apply(match.state, seat, stamped(match, move))
    except Refusal:
        return False
    return True


@pytest.mark.parametrize(("game", "options"), SETUPS)
def test_the_listed_moves_are_those_that_the_rules_accept(game, options):
    """What was listed in one position is tried in the later ones, where much of it is no longer legal."""
    match, rng, seen = replay(new_record(game, options, 1)), Rng(1), []
    while match.to_act and len(match.moves) < 70:
        match.play(any_move(match, rng))
        for seat in match.to_act[:1] if len(match.moves) % 11 == 1 else ():
            moves = list(islice(match.rules.legal_moves(match.view(seat), seat), 1000))
            assert moves
            assert len(set(moves)) == len(moves)
            seen += moves[:: len(moves) // 50 + 1]
            tried = seen if len(moves) < 1000 else moves[::50]
            assert [move for move in tried if accepts(match, seat, move) != (move in moves)] == []
    assert seen


@pytest.mark.parametrize("touching", [False, True])
def test_every_fleet_is_listed_once(touching):
    match = replay(new_record("sea-battle", sea_battle.SeaBattleOptions(6, (2, 2), touching), 0))
    grid = match.options.grid
    ships = [f"{grid.name(a)}-{grid.name(b)}" for a in grid.cells() for b in grid.neighbours(a) if a < b]
    legal = [sorted(pair) for pair in combinations(ships, 2) if accepts(match, 0, " ".join(pair))]
    listed = [sorted(move.split()) for move in match.rules.legal_moves(match.view(0), 0)]
    assert sorted(listed) == sorted(legal) != []


def playthrough(game):
    return read_record(Path(__file__).parents[1] / "samples" / "playthroughs" / f"{game}.quadrille")


@pytest.mark.parametrize("game", PLAYTHROUGHS)
def test_a_recorded_game_still_ends_the_same_way(game):
    match = replay(playthrough(game))
    assert (len(match.moves), match.outcome, match.rules.score(match.state)) == PLAYTHROUGHS[game]


@pytest.mark.parametrize("game", PLAYTHROUGHS)
def test_a_new_record_of_a_classic_game_is_written_as_its_sample_is(game):
    """Release 1 refuses an option that it does not know: list a new one in the rules' `added_options`."""
    old = playthrough(game)
    new = new_record(game, replay(old).options, old.seed)
    assert (new.rules_version, new.options) == (1, old.options)


@pytest.mark.parametrize("game", RULES)
@settings(derandomize=True, deadline=None, max_examples=40)
@given(played=st.sampled_from([0, 2]), text=st.text(max_size=8) | st.text("abz019- ", max_size=8))
def test_any_text_is_a_move_or_a_refusal(game, played, text):
    options = any_options(game)
    match, rng = replay(new_record(game, options, 0)), Rng(0)
    while len(match.moves) < played:
        match.play(any_move(match, rng))
    before = match.state
    try:
        match.play(Move(match.to_act[0], text))
    except Refusal:
        assert match.state is before
    else:
        assert match.state != before


@pytest.mark.parametrize("game", RULES)
def test_a_record_that_does_not_fit_its_game_is_refused(game):
    record = new_record(game, any_options(game), 0)
    for change, code in [
        ({"rules_version": RULES[game].version + 1}, "newer_rules"),
        ({"rules_version": 0}, "no_such_rules: 0"),
        ({"rules_version": -7}, "no_such_rules: -7"),
        ({"players": record.players * 2}, "bad_players"),
        ({"series": (0, 0, 0)}, "bad_players"),
        ({"options": {"cheat": True}}, "bad_options"),
        ({"undone": (Move(5, "a1"),)}, "not_your_turn"),
    ]:
        with pytest.raises(Refusal, match=code):
            replay(replace(record, **change))
