from collections import Counter
from itertools import combinations, product
from random import Random
from statistics import fmean

import numpy as np
import pytest

from game.ai.contract import Control, Question
from game.ai.roster import COMPUTERS
from game.ai.sea_battle import choose_move, hint
from game.ai.sea_battle.placements import Position
from game.ai.sea_battle.sampling import expected_ships
from game.core.errors import Refusal
from game.core.match import Match
from game.core.record import Move
from game.rules.sea_battle import (
    CLASSIC,
    RUSSIAN,
    SALVO,
    SEA_BATTLE,
    SeaBattleOptions,
    Ship,
    fleet_text,
    parse_fleet,
    random_fleet,
    why_not_here,
)
from game.rules.sea_battle.packing import mirrored

LEVELS = COMPUTERS["sea-battle"].levels
FLEET = "f7-f10 b10-d10 f2-h2 c6-d6 c1-c2 h6-i6 j2 j10 a1 a5"


def fired_at(options, fleet, shots=""):
    """Seat 0 takes every shot; the rules leave turns to the match."""
    state = SEA_BATTLE.start(options, 0)
    for seat, move in [(0, fleet), (1, fleet), *((0, name) for name in shots.split())]:
        state = SEA_BATTLE.apply(state, seat, move)
    return state


def ask(state, level="admiral", seed=1, past=()):
    return Question(SEA_BATTLE.view(state, 0, False), level, seed, past)


def finished(options, enemy, own=None):
    state = SEA_BATTLE.apply(SEA_BATTLE.start(options, 0), 1, own or enemy)
    return SEA_BATTLE.view(SEA_BATTLE.apply(state, 0, enemy), 1, True)


def any_fleet(options, seed):
    return fleet_text(options, random_fleet(options, seed))


@pytest.mark.parametrize(
    "options",
    [
        RUSSIAN,
        CLASSIC,
        SALVO,
        SeaBattleOptions(8),
        SeaBattleOptions(6, (2,) + (1,) * 7, salvo=True),
        SeaBattleOptions(6, (1,)),
        SeaBattleOptions(6, (1,) * 9),
        SeaBattleOptions(6, (6, 5, 4, 4, 3, 3, 3, 2, 2, 2, 1, 1), touching=True),
    ],
)
@pytest.mark.parametrize("levels", [LEVELS[:2], LEVELS[2:]])
@pytest.mark.filterwarnings("error")
def test_computers_play_whole_battles_without_a_refusal(options, levels):
    match = Match(SEA_BATTLE, options, 0)
    past = (finished(RUSSIAN, FLEET), finished(options, any_fleet(options, 1)))
    while not match.outcome:
        seat = match.to_act[-1]
        match.play(Move(seat, choose_move(Question(match.view(seat), levels[seat], 5, past), Control())))
    assert match.outcome.reason == "fleet_sunk"


@pytest.mark.parametrize("level", LEVELS)
def test_it_fires_the_same_shots_at_fleets_that_have_answered_alike(level):
    fleets = [FLEET, FLEET.replace("h6-i6", "i6-i7").replace("a5", "a6")]
    states, shots = [fired_at(RUSSIAN, fleet) for fleet in fleets], 0
    states[1] = states[1].with_field(0, states[0].fields[0])
    while states[0].fields[1].shots == states[1].fields[1].shots:
        first, second = (choose_move(ask(state, level, seed=3), Control()) for state in states)
        assert first == second
        states, shots = [SEA_BATTLE.apply(state, 0, first) for state in states], shots + 1
    assert shots > 5


@pytest.mark.parametrize("level", LEVELS[1:])
@pytest.mark.parametrize(
    ("shots", "follow_ups"),
    [("g2", {"f2", "h2", "g1", "g3"}), ("f8 f9", {"f7", "f10"}), ("f8 f7 f6", {"f9"})],
)
def test_a_wounded_ship_is_finished(level, shots, follow_ups):
    state = fired_at(RUSSIAN, FLEET, shots)
    chosen = {choose_move(ask(state, level, seed), Control()) for seed in range(30)}
    assert chosen == follow_ups if level == "cadet" else chosen <= follow_ups


def test_the_cadet_turns_aside_when_a_line_of_hits_was_two_ships():
    state = fired_at(CLASSIC, "a1-e1 a3-d3 e5-e7 f5-f7 a9-b9", "e6 f6 d6 g6")
    assert {choose_move(ask(state, "cadet", seed), Control()) for seed in range(30)} == {
        "e5",
        "e7",
        "f5",
        "f7",
    }


def test_the_cabin_boy_follows_a_fresh_hit_more_often_than_an_old_one():
    def follows(shots):
        state = fired_at(RUSSIAN, FLEET, shots)
        moves = (choose_move(ask(state, "cabin-boy", seed), Control()) for seed in range(200))
        return fmean(move in {"f2", "h2", "g1", "g3"} for move in moves)

    assert 0.02 < follows("g2 a9") < 0.2 < 0.4 < follows("a9 g2") < 0.65


def exact_chances(options, field):
    """By listing every fleet that agrees with the answers."""
    grid = options.grid
    hits = set(field.wounds)
    open_cells = set(grid.cells()) - field.known

    def spots(length):
        ships = (Ship(cell, length, down) for cell in grid.cells() for down in {False, length > 1})
        return [s for s in ships if set(s.cells) <= open_cells | hits and not set(s.cells) <= hits]

    covered, fleets = Counter(), 0
    for groups in product(*(combinations(spots(n), k) for n, k in Counter(field.afloat).items())):
        fleet = [ship for group in groups for ship in group]
        cells = [cell for ship in fleet for cell in ship.cells]
        if hits <= set(cells) and not any(why_not_here(options, fleet[:i], s) for i, s in enumerate(fleet)):
            covered.update(cells)
            fleets += 1
    return [covered[cell] / fleets if cell in open_cells else 0 for cell in grid.cells()]


@pytest.mark.parametrize(
    ("touching", "ships", "fleet", "shots"),
    [
        (False, (4, 4, 1), "a1-d1 a3-a6 f6", "c3 d4"),
        (False, (3, 2, 2, 1), "b2-d2 a5-a6 e4-e5 c6", "c6 c2 f1 b4"),
        (False, (3, 2, 2), "b2-d2 a5-a6 e4-e5", "c2 e4 f1 b4"),
        (True, (3, 3, 2, 2), "b2-d2 b3-d3 e2-e3 a6-b6", "a6 b6 c2 c3 d3 e5 a1"),
    ],
)
def test_the_hint_is_the_probability_over_whole_fleets(touching, ships, fleet, shots):
    options = SeaBattleOptions(6, ships, touching)
    state = fired_at(options, fleet, shots)
    chances, exact = hint(ask(state), Control()), exact_chances(options, ask(state).view.fields[1])
    assert chances == pytest.approx(exact, abs=0.01)
    assert [chance == 0 for chance in exact] == [chance == 0 for chance in chances]
    position = Position(options, ask(state).view.fields[1])
    admirals = position.coverage(expected_ships(position, None, np.random.default_rng(0), 20_000))
    assert admirals.tolist() == pytest.approx(exact, abs=0.02)


def test_the_hint_gives_mirrored_cells_of_an_untouched_field_the_same_chance():
    chances = np.reshape(hint(ask(fired_at(RUSSIAN, FLEET)), Control()), (10, 10))
    assert (chances == chances.T).all() and (chances == chances[::-1]).all()
    assert chances.sum() == pytest.approx(20)


def test_a_position_has_the_same_figures_whoever_asks():
    state = fired_at(RUSSIAN, FLEET, "g2 a9 e5")
    assert hint(ask(state, seed=1), Control()) == hint(ask(state, seed=2), Control())


@pytest.mark.parametrize("level", LEVELS[1:])
def test_a_salvo_follows_a_line_of_hits_and_spends_the_rest_elsewhere(level):
    state = SEA_BATTLE.apply(fired_at(SALVO, "c5-g5 a1-d1 a9-c9 j1-j3 i9-j9"), 0, "d5 e5 a7 h7 g2")
    salvo = choose_move(ask(state, level), Control()).split()
    assert {"c5", "f5"} <= set(salvo)
    assert len({"d4", "e4", "d6", "e6"} & set(salvo)) <= 1  # Where ships may touch, the sides are fair shots.


def test_a_fleet_too_big_to_sample_still_gets_a_hint_that_points_at_a_wound():
    options = SeaBattleOptions(15, (2,) * 60 + (1,) * 45, touching=True)
    fleet = random_fleet(options, 1)
    wound = fleet[30].bow
    state = fired_at(options, fleet_text(options, fleet), options.grid.name(wound))
    chances = dict(zip(options.grid.cells(), hint(ask(state), Control()), strict=True))
    assert chances[wound] == 0
    assert max(chances.values()) == max(chances[cell] for cell in options.grid.neighbours(wound)) <= 1


def chance_on(fleet, past):
    chances = hint(ask(fired_at(RUSSIAN, FLEET), past=tuple(past)), Control())
    return fmean(chances[RUSSIAN.grid.offset(c)] for ship in parse_fleet(RUSSIAN, fleet) for c in ship.cells)


def test_the_admiral_learns_the_opponents_fleets_and_not_its_own():
    own = any_fleet(RUSSIAN, 4)
    past = [finished(RUSSIAN, FLEET, own)] * 3
    assert chance_on(FLEET, past) > 0.7
    assert chance_on(own, past) < 0.35


def test_fleets_without_a_habit_teach_it_little():
    fleets = [any_fleet(RUSSIAN, seed) for seed in range(20)]
    past = [finished(RUSSIAN, fleet) for fleet in fleets]
    assert chance_on(fleets[0], past) == pytest.approx(chance_on(fleets[0], []), abs=0.04)


def test_games_on_another_field_or_without_a_fleet_are_passed_over():
    big = SeaBattleOptions(15)
    past = [finished(big, any_fleet(big, 1)), SEA_BATTLE.view(SEA_BATTLE.start(RUSSIAN, 0), 0, True)]
    assert chance_on(FLEET, past) == chance_on(FLEET, [])


def test_games_with_another_fleet_on_the_same_field_still_teach():
    past = [finished(CLASSIC, "a1-e1 f1-i1 a2-c2 d2-f2 g2-h2")] * 4
    chances = hint(ask(fired_at(RUSSIAN, FLEET), past=tuple(past)), Control())
    assert sum(chances[:20]) > 1.5 * sum(chances[80:])


def test_the_admirals_fleets_differ_and_leave_more_open_water_than_chance():
    def open_water(fleet):
        long = [ship for ship in fleet if ship.length > 1]
        return 100 - len({cell for ship in long for cell in ship.cells + ship.ring(RUSSIAN.grid)})

    start, random = SEA_BATTLE.start(RUSSIAN, 0), Random(1)
    fleets = {parse_fleet(RUSSIAN, choose_move(ask(start, seed=seed), Control())) for seed in range(20)}
    by_chance = [random_fleet(RUSSIAN, random.getrandbits(50)) for _ in range(20)]
    assert len(fleets) == 20
    assert fmean(map(open_water, fleets)) > fmean(map(open_water, by_chance)) + 5


def test_its_classic_destroyer_keeps_to_the_edge_more_than_by_chance_but_not_always():
    start = SEA_BATTLE.start(CLASSIC, 0)
    fleets = [parse_fleet(CLASSIC, choose_move(ask(start, seed=seed), Control())) for seed in range(30)]
    on_edge = [all({0, 9} & set(cell) for cell in fleet[-1].cells) for fleet in fleets]
    assert 0.35 < fmean(on_edge) < 0.8  # 0.2 by chance.


def test_questions_without_an_answer_are_refused():
    state = fired_at(RUSSIAN, FLEET)
    with pytest.raises(Refusal, match="unknown_level"):
        choose_move(ask(state, "pirate"), Control())
    with pytest.raises(Refusal, match="game_over"):
        hint(Question(finished(RUSSIAN, FLEET), "admiral", 1), Control())
    with pytest.raises(Refusal, match="not_your_turn"):
        hint(Question(SEA_BATTLE.view(state, None, False), "admiral", 1), Control())


@pytest.mark.parametrize("symmetry", range(8))
def test_a_player_who_crowds_a_different_edge_each_time_is_expected_where_a_ship_was_found(symmetry):
    top = parse_fleet(RUSSIAN, "a1-d1 f1-h1 a3-c3 e3-f3 h3-i3 a5-b5 j6 c8 f7 h10")

    def turned(symmetry):
        return [mirrored(ship, 10, symmetry) for ship in top]

    past = tuple(finished(RUSSIAN, fleet_text(RUSSIAN, turned(other))) for other in (0, 2, 4, 6))
    fleet = turned(symmetry)
    state = fired_at(RUSSIAN, fleet_text(RUSSIAN, fleet), " ".join(map(RUSSIAN.grid.name, fleet[1].cells)))
    chances = hint(ask(state, past=past), Control())
    near, far = (
        sum(chances[RUSSIAN.grid.offset(mirrored(Ship((x, y), 1), 10, symmetry).bow)] for x in range(10))
        for y in (2, 7)
    )
    assert near > 2 * far
