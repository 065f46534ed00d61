from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.core.errors import Refusal
from game.rules.sea_battle import (
    CLASSIC,
    RUSSIAN,
    SEA_BATTLE,
    SeaBattleOptions,
    Ship,
    check_fleet,
    check_options,
    fleet_text,
    missing_ships,
    parse_fleet,
    random_fleet,
    why_not_here,
)

FLEET = "f7-f10 b10-d10 f2-h2 c1-c2 c6-d6 h6-i6 a1 a5 j2 j10"


def test_a_fleet_reads_the_same_in_any_order_and_from_either_end():
    fleet = parse_fleet(RUSSIAN, "j10 f10-f7  d10-b10 f2-h2 c6-d6 c1-c2 h6-i6 j2-j2 a1 a5")
    assert fleet[:2] == (Ship((5, 6), 4, True), Ship((1, 9), 3))
    assert fleet_text(RUSSIAN, fleet) == FLEET


@pytest.mark.parametrize(
    ("instead_of_a5", "code"),
    [
        ("b5", "too_close"),
        ("e6", "too_close"),
        ("c6", "overlap"),
        ("a11", "off_field"),
        ("a4-a5", "wrong_fleet"),
        ("", "wrong_fleet"),
        ("a5 a7", "wrong_fleet"),
        ("a4-b5", "not_straight"),
        ("a5-", "malformed_move"),
        ("а5", "malformed_move"),
    ],
)
def test_a_bad_fleet_says_why(instead_of_a5, code):
    with pytest.raises(Refusal) as refused:
        parse_fleet(RUSSIAN, FLEET.replace("a5", instead_of_a5))
    assert refused.value.code == code


@pytest.mark.parametrize(
    ("ship", "russian", "classic"),
    [
        (Ship((4, 2), 3, True), "overlap", "overlap"),
        (Ship((6, 4), 2), "too_close", None),
        (Ship((7, 3), 3), None, None),
        (Ship((8, 3), 3), "off_field", "off_field"),
        (Ship((0, -1), 2, True), "off_field", "off_field"),
    ],
)
def test_why_a_ship_cannot_go_on_a_spot(ship, russian, classic):
    others = [Ship((3, 3), 3)]
    assert [why_not_here(options, others, ship) for options in (RUSSIAN, CLASSIC)] == [russian, classic]


def test_the_dock_holds_what_is_not_on_the_field():
    assert missing_ships(CLASSIC, [Ship((0, 0), 3), Ship((0, 1), 5)]) == (4, 3, 2)


@pytest.mark.parametrize(
    ("size", "ships", "touching"),
    [
        (6, (1,) * 9, False),
        (6, (6,) * 3, False),
        (6, (4, 4, 4, 4, 1), True),
        (6, (4,) * 4, False),
        (6, (6,) * 6, True),
        (7, (3, 2, 2, 1, 1, 1, 1), False),
        (8, RUSSIAN.ships, False),
        (15, (1,) * 64, False),
        (15, (1,) * 225, True),
        (15, (5,) * 45, True),
    ],
)
def test_tight_fleets_are_accepted_and_laid_out(size, ships, touching):
    options = SeaBattleOptions(size, ships, touching)
    fleet = random_fleet(options, 1)
    assert parse_fleet(options, fleet_text(options, fleet)) == fleet


@pytest.mark.parametrize(
    ("options", "code"),
    [
        (SeaBattleOptions(6, (1,) * 10), "fleet_does_not_fit"),
        (SeaBattleOptions(6), "fleet_does_not_fit"),
        (SeaBattleOptions(6, (4,) * 9, touching=True), "fleet_does_not_fit"),
        (SeaBattleOptions(14, (1,) * 50), "fleet_does_not_fit"),
        (SeaBattleOptions(15, (1,) * 5000), "fleet_does_not_fit"),
        (SeaBattleOptions(ships=()), "no_ships"),
        (SeaBattleOptions(size=99), "bad_options"),
    ],
)
def test_impossible_battles_do_not_start(options, code):
    with pytest.raises(Refusal, match=code):
        SEA_BATTLE.start(options, 0)


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(
    st.integers(6, 15), st.lists(st.integers(1, 6), min_size=1, max_size=25), st.booleans(), st.integers(0)
)
def test_accepted_options_always_give_a_legal_fleet(size, ships, touching, seed):
    options = SeaBattleOptions(size, tuple(ships), touching)
    try:
        check_options(options)
    except Refusal:
        bulk = sum(ships) if touching else sum(2 * (length + 1) for length in ships)
        assert bulk > 0.7 * size * size
    else:
        check_fleet(options, random_fleet(options, seed))


def test_random_fleets_are_uniform():
    # Placing ship by ship would put the long ship on an edge a third of the time.
    options = SeaBattleOptions(6, (6, 5))
    spots = {
        n: [Ship((x, y), n, v) for x, y, v in product(range(6), range(6), (False, True))] for n in (6, 5)
    }
    legal = [
        (long, short)
        for long, short in product(spots[6], spots[5])
        if not why_not_here(options, [], long) and not why_not_here(options, [long], short)
    ]
    counts = Counter(random_fleet(options, seed) for seed in range(100 * len(legal)))
    assert set(counts) == set(legal)
    assert sum((count - 100) ** 2 / 100 for count in counts.values()) < 1.5 * len(legal)


def test_crowded_fleets_still_vary():
    options = SeaBattleOptions(8)
    assert len({random_fleet(options, seed) for seed in range(5)}) == 5
