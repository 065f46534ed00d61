import msgspec
import pytest
from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.match import Match
from game.core.record import Move
from game.rules.catalogue import new_record
from game.rules.sea_battle import CLASSIC, SALVO, SEA_BATTLE, SeaBattleOptions

SMALL = SeaBattleOptions(6, (3, 2, 1), salvo=True)
FLEET = "a1-c1 a3-b3 f6"


def after(*moves, options=SMALL, fleet=FLEET):
    match = Match(SEA_BATTLE, options, 0)
    for move in (fleet, fleet, *moves):
        match.play(Move(match.to_act[0], move))
    return match


def test_a_salvo_has_a_shot_for_each_ship_afloat_and_hits_earn_none():
    view = after("f6 a1 e4").view(1)
    assert [(fired.cell, fired.result) for fired in view.events] == [
        ((0, 0), "hit"),
        ((4, 3), "miss"),
        ((5, 5), "sunk"),
    ]
    assert (view.turn, view.salvo_size(0), view.salvo_size(1)) == (1, 3, 2)
    assert view.fields[1].latest == view.fields[1].shots


def test_the_shots_land_together_so_one_may_fall_beside_a_ship_that_another_sinks():
    field = after("a3 b3 b4").view(0).fields[1]
    assert [shot.result for shot in field.shots] == ["hit", "sunk", "miss"]
    assert set(field.ring) == {(0, 1), (1, 1), (2, 1), (2, 2), (2, 3), (0, 3)}
    assert after("b4 b3 a3").state == after("a3 b3 b4").state


def test_two_wrecks_of_one_salvo_mark_their_common_ring_once():
    field = after("a1 b1 a3", "f1 f2 f3", "c1 b3 e5").view(0).fields[1]
    assert len(field.sunk) == 2
    assert len(field.ring) == len(set(field.ring)) == 9


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ("d4 d5", "wrong_salvo"),
        ("d4 d5 d6 e6", "wrong_salvo"),
        ("d4 d5 d4", "repeated_cell"),
        ("d4 d5 a1", "known_cell"),
        ("d4 d5 g1", "off_field"),
    ],
)
def test_a_bad_salvo_is_refused_whole(move, code):
    match = after("a1 e1 e2", "f1 f2 f3")
    with pytest.raises(Refusal, match=code):
        match.play(Move(0, move))
    assert len(match.view(0).fields[1].shots) == 3


def test_the_last_salvo_is_no_larger_than_the_water_that_is_left():
    options = SeaBattleOptions(6, (1,) * 7, touching=True, salvo=True)
    state = after(options=options, fleet="a1 b1 c1 d1 e1 f1 f6").state
    names = [options.grid.name(cell) for cell in options.grid.cells()]
    for start in range(0, 35, 7):
        state = SEA_BATTLE.apply(state, 0, " ".join(names[start : start + 7]))
    assert list(SEA_BATTLE.legal_moves(SEA_BATTLE.view(state, 0, False), 0)) == ["f6"]
    assert SEA_BATTLE.apply(state, 0, "f6").winner == 0


def test_only_salvo_needs_the_second_version_and_it_has_its_own_records():
    classic, salvo = (new_record("sea-battle", options, 0) for options in (CLASSIC, SALVO))
    assert (classic.rules_version, salvo.rules_version) == (1, 2)
    assert "salvo" not in classic.options
    assert b"last_salvo" not in msgspec.json.encode(after("a1", options=replace(SMALL, salvo=False)).view(0))
    assert [SEA_BATTLE.variant(options) for options in (SALVO, SMALL)] == ["salvo classic", "salvo custom"]


@pytest.mark.parametrize("last_salvo", [0, 2, 9])
def test_a_servers_view_whose_salvo_disagrees_with_its_field_is_refused(last_salvo):
    view = after("a1 e1 e2").view(0)
    wrong = replace(view, fields=(view.fields[0], replace(view.fields[1], last_salvo=last_salvo)))
    with pytest.raises(Refusal):
        SEA_BATTLE.check_view(wrong, 0, (1,), None)
