"""What every game in the catalogue must do. A new game needs a line in each table here."""

from contextlib import suppress
from itertools import count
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
from tools import together_bot

TICKS = count(0, 9)


def any_point(view, rng):
    return view.options.grid.name((rng.below(view.options.grid.width), rng.below(view.options.grid.height)))


def any_roll(view, rng):
    goal = rng.choice([cell for cell in lines.GRID.cells() if not view.board[lines.GRID.offset(cell)]])
    return lines.move_text(rng.choice(lines.GRID.neighbours(goal)), goal)


def any_fleet_or_shot(view, rng):
    if view.fields[view.seat].placed:
        return any_point(view, rng)
    return sea_battle.fleet_text(view.options, sea_battle.random_fleet(view.options, rng.below(1000)))


def any_command(view, rng):
    """Only the first seat joins, so that nobody takes its ball away."""
    if not view.agents:
        return f"{next(TICKS)} join Ann"
    return f"{next(TICKS)} {'wait' if view.roll else together_bot.next_command(view, 0, rng)}"


# How to try a move, legal or not, from a view alone; and the options to play under.
PLAYERS = {
    "lines": (any_roll, [lines.LinesOptions(), lines.LinesOptions("none")]),
    "gomoku": (any_point, [RowOptions(), RowOptions(9, 9, rule="standard"), RowOptions(9, 9, 5, "renju", 1)]),
    "tic-tac-toe": (any_point, [RowOptions(3, 3, 3), RowOptions(7, 4, 4)]),
    "sea-battle": (any_fleet_or_shot, [sea_battle.RUSSIAN, sea_battle.CLASSIC]),
    "lines-together": (any_command, [TogetherOptions(one_life=True, fog=False)]),
}
# The moves, outcome and score of each recorded game. If these change, saved games have changed too.
PLAYTHROUGHS = {
    "lines": (36, Outcome(None, "board_full"), 40),
    "gomoku": (60, Outcome(0, "line"), None),
    "tic-tac-toe": (9, Outcome(0, "line"), None),
    "sea-battle": (153, Outcome(0, "fleet_sunk"), 76),
    "lines-together": (272, Outcome(None, "board_full"), 10),
}


def test_every_game_is_covered():
    assert RULES.keys() == PLAYERS.keys() == PLAYTHROUGHS.keys()


@pytest.mark.parametrize(
    ("game", "options"), [(game, options) for game, (_, setups) in PLAYERS.items() for options in setups]
)
@pytest.mark.parametrize("seed", range(2))
def test_a_random_game_keeps_the_contract(game, options, seed):
    record, rng = new_record(game, options, seed), Rng(seed)
    match = replay(record)
    rules, states = match.rules, [match.state]
    while match.to_act:
        seat = rng.choice(match.to_act)
        try:
            match.play(Move(seat, PLAYERS[game][0](match.view(seat), rng)))
        except Refusal:
            assert (match.state, len(match.moves)) == (states[-1], len(states) - 1)
            continue
        states.append(match.state)
        assert bool(rules.to_act(match.state)) == (match.outcome is None)
        views = [match.view(viewer) for viewer in (None, *range(rules.seats))]
        assert msgspec.json.decode(msgspec.json.encode(views), type=list[rules.view_type]) == views
        assert rules.secret or all(view == views[0] for view in views)
    assert match.outcome.winner in (None, *range(rules.seats))
    with pytest.raises(Refusal, match="game_over"):
        match.play(match.moves[-1])

    # Replay makes every state anew, so this also shows that no move changed an earlier state.
    again = replay(replace(record, undone=tuple(match.moves)))
    for state in states[:-1]:
        assert again.state == state
        again.redo()
    assert (again.state, again.outcome) == (match.state, match.outcome)


def playthrough(game):
    return read_record(Path(__file__).parents[1] / "samples" / "playthroughs" / f"{game}.quadrille")


@pytest.mark.parametrize("game", PLAYTHROUGHS)
def test_a_recorded_game_still_ends_the_same_way(game):
    match = replay(playthrough(game))
    assert (len(match.moves), match.outcome, match.rules.score(match.state)) == PLAYTHROUGHS[game]


@pytest.mark.parametrize("game", PLAYERS)
@settings(derandomize=True, deadline=None, max_examples=40)
@given(played=st.sampled_from([0, 2]), text=st.text(max_size=8) | st.text("abz019- ", max_size=8))
def test_any_text_is_a_move_or_a_refusal(game, played, text):
    options = PLAYERS[game][1][0]
    match, rng = replay(new_record(game, options, 0)), Rng(0)
    while len(match.moves) < played:
        with suppress(Refusal):
            match.play(Move(match.to_act[0], PLAYERS[game][0](match.view(match.to_act[0]), rng)))
    before = match.state
    try:
        match.play(Move(match.to_act[0], text))
    except Refusal:
        assert match.state is before
    else:
        assert match.state != before


@pytest.mark.parametrize("game", PLAYERS)
def test_a_record_that_does_not_fit_its_game_is_refused(game):
    record = new_record(game, PLAYERS[game][1][0], 0)
    for change, code in [
        ({"rules_version": record.rules_version + 1}, "newer_rules"),
        ({"players": record.players * 2}, "bad_players"),
        ({"series": (0, 0, 0)}, "bad_players"),
        ({"options": {"cheat": True}}, "bad_options"),
        ({"undone": (Move(5, "a1"),)}, "not_your_turn"),
    ]:
        with pytest.raises(Refusal, match=code):
            replay(replace(record, **change))
