import msgspec
import pytest

from game.core.errors import Refusal
from game.core.match import Match
from game.core.record import Move
from game.core.rules import Outcome
from game.rules.catalogue import read_options
from game.rules.sea_battle import (
    CLASSIC,
    RUSSIAN,
    SEA_BATTLE,
    Fired,
    SeaBattleOptions,
    SeaBattleView,
    Ship,
    parse_fleet,
)

FLEET = "f7-f10 b10-d10 f2-h2 c6-d6 c1-c2 h6-i6 j2 j10 a1 a5"
SAME_NORTH_WEST = "j7-j10 f10-h10 f4-h4 c8-d8 c1-c2 g7-h7 j1 a10 a1 e6"
STACK = "a1-e1 a2-d2 a3-c3 a4-c4 a5-b5"


def battle(first=FLEET, second=FLEET, shots="", options=RUSSIAN):
    match = Match(SEA_BATTLE, options, 0)
    match.play(Move(0, first))
    match.play(Move(1, second))
    for name in shots.split():
        match.play(Move(match.to_act[0], name))
    return match


def every_cell(fleet):
    return " ".join(RUSSIAN.grid.name(cell) for ship in parse_fleet(RUSSIAN, fleet) for cell in ship.cells)


def test_either_seat_may_place_first_and_seat_zero_then_fires():
    match = Match(SEA_BATTLE, RUSSIAN, 0)
    assert match.to_act == (0, 1)
    match.play(Move(1, FLEET))
    assert match.to_act == (0,)
    assert [field.placed for field in match.view(0).fields] == [False, True]
    assert match.view(0).turn is None
    with pytest.raises(Refusal, match="not_your_turn"):
        match.play(Move(1, "a1"))
    match.play(Move(0, FLEET))
    assert (match.to_act, match.view(None).turn) == ((0,), 0)


@pytest.mark.parametrize(
    ("shots", "result", "turn"), [("b3", "miss", 1), ("c1", "hit", 0), ("a1", "sunk", 0)]
)
def test_russian_rules_give_another_shot_for_a_hit_or_a_sinking(shots, result, turn):
    match = battle(shots=shots)
    assert (match.view(1).events[0].result, match.to_act) == (result, (turn,))


def test_classic_rules_give_one_shot_a_turn_and_show_just_the_sunk_ship():
    match = battle(STACK, STACK, "a4 j1 a5 j2 b5", CLASSIC)
    field = match.view(0).fields[1]
    assert match.to_act == (1,)
    assert field.sunk == (Ship((0, 4), 2),)
    assert (field.wounds, field.ring, field.afloat) == (((0, 3),), (), (5, 4, 3, 3))


def test_a_sinking_marks_the_ring_that_was_not_yet_known():
    view = battle(shots="a1 d1 j9 c2 c1").view(None)
    assert view.events == (Fired(0, (2, 0), "sunk", Ship((2, 0), 2, True), ((3, 1), (1, 2), (2, 2), (3, 2))),)
    assert view.fields[1].ring[:3] == ((1, 0), (0, 1), (1, 1))
    assert view.fields[1].afloat == (4, 3, 3, 2, 2, 1, 1, 1)


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ("a1", "known_cell"),
        ("b2", "known_cell"),
        ("c1", "known_cell"),
        ("e5", "known_cell"),
        ("k1", "off_field"),
        ("a0", "off_field"),
        (FLEET, "malformed_move"),
        ("", "malformed_move"),
    ],
)
def test_a_refused_shot_keeps_the_turn(move, code):
    match = battle(shots="e5 e5 a1 c1")
    before = match.state
    with pytest.raises(Refusal) as refused:
        match.play(Move(0, move))
    assert (refused.value.code, match.state, match.to_act) == (code, before, (0,))


def test_sinking_the_whole_fleet_wins_and_scores_the_winners_shots():
    *most, last = every_cell(FLEET).split()
    match = battle(shots=" ".join(["j4", "j4", "j5", *most]))
    assert (match.outcome, SEA_BATTLE.score(match.state)) == (None, None)
    match.play(Move(1, last))
    assert (match.outcome, SEA_BATTLE.score(match.state)) == (Outcome(1, "fleet_sunk"), 21)
    assert SEA_BATTLE.to_act(match.state) == ()


@pytest.mark.parametrize("seat", [0, None])
@pytest.mark.parametrize("shots", ["", "a1 c1 d2 a5 j4 c2"])
def test_views_do_not_depend_on_hidden_ships(seat, shots):
    one, other = (battle(second=fleet, shots=shots) for fleet in (FLEET, SAME_NORTH_WEST))
    assert msgspec.json.encode(one.view(seat)) == msgspec.json.encode(other.view(seat))
    assert one.view(1) != other.view(1)


def test_a_watcher_sees_neither_fleet_until_a_resignation_shows_both():
    match = battle(second=SAME_NORTH_WEST, shots="c1")
    assert [field.fleet for field in match.view(None).fields] == [(), ()]
    match.play(Move(1, "resign"))
    view = match.view(None)
    assert [field.fleet for field in view.fields] == [
        parse_fleet(RUSSIAN, f) for f in (FLEET, SAME_NORTH_WEST)
    ]
    assert (view.over, view.turn) == (True, None)


def test_a_view_survives_json():
    view = battle(shots="f7 j4 c1 c2").view(0)
    back = msgspec.json.decode(msgspec.json.encode(view), type=SeaBattleView)
    assert back == view
    assert back.events[0].sunk.cells == ((2, 0), (2, 1))


def test_variants_ignore_the_order_of_ships():
    shuffled = read_options("sea-battle", {"ships": [2, 3, 5, 3, 4], "touching": True, "extra_shot": False})
    names = map(SEA_BATTLE.variant, (RUSSIAN, shuffled, SeaBattleOptions(touching=True)))
    assert list(names) == ["russian", "classic", "custom"]


@pytest.mark.parametrize("options", [{"size": 5}, {"size": 16}, {"ships": [7]}, {"ships": [0]}, {"mines": 1}])
def test_bad_options_are_refused(options):
    with pytest.raises(Refusal, match="bad_options"):
        read_options("sea-battle", options)
