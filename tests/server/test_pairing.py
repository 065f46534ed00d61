import random
from collections import Counter
from itertools import combinations

import pytest

from game.server.tournament.crosstable import Crosstable, Game
from game.server.tournament.pairing import next_round, rounds_in_all

WON, DREW, LOST = ("won", "lost"), ("drew", "drew"), ("lost", "won")


def play_out(table, active, chance, between=lambda: None):
    while games := next_round(table, active):
        for game in games:
            game.marks = game.marks or chance.choice([WON, DREW, LOST])
        table.rounds.append(games)
        assert sorted(player for game in games for player in game.players) == sorted(active)
        between()


def meetings(table):
    return Counter(frozenset(g.players) for games in table.rounds for g in games if len(g.players) == 2)


def first_moves(table):
    return [sum(1 - 2 * o.seat for o in own if o.opponent is not None) for own in table.results()]


@pytest.mark.parametrize("size", range(2, 9))
def test_in_a_round_robin_everybody_meets_everybody_once_in_the_fewest_rounds(size):
    table, active = Crosstable(size), range(size)
    foretold = rounds_in_all(table, active)
    play_out(table, active, random.Random(size))
    assert meetings(table) == Counter(map(frozenset, combinations(active, 2)))
    assert len(table.rounds) == foretold == size - 1 + size % 2
    assert max(map(abs, first_moves(table))) <= 1 + size % 2


@pytest.mark.parametrize("size", range(3, 8))
def test_a_latecomer_to_a_round_robin_still_meets_everybody(size):
    table, active = Crosstable(size), list(range(size))

    def arrive():
        if table.size == size:
            table.size += 1
            active.append(size)

    play_out(table, active, random.Random(size), arrive)
    assert meetings(table) == Counter(map(frozenset, combinations(active, 2)))
    assert len(table.rounds) <= size + 2


@pytest.mark.parametrize(("size", "rounds"), [(9, 5), (12, 5), (17, 6), (64, 7)])
def test_a_swiss_repeats_no_game_and_no_bye(size, rounds):
    for seed in range(5):
        table = Crosstable(size)
        play_out(table, range(size), random.Random(seed))
        byes = Counter(g.players for games in table.rounds for g in games if g.marks == ("bye",))
        assert len(table.rounds) == rounds
        assert set(meetings(table).values()) == {1}
        assert list(byes.values()) == [1] * rounds * (size % 2)
        assert max(map(abs, first_moves(table))) <= 3


def test_a_swiss_pairs_winners_with_winners():
    table = Crosstable(12)
    table.rounds.append([Game(game.players, WON) for game in next_round(table, range(12))])
    winners = {game.players[0] for game in table.rounds[0]}
    assert [len(winners & {*game.players}) for game in next_round(table, range(12))] == [2, 2, 2, 0, 0, 0]


def test_a_swiss_ends_when_those_who_are_left_have_all_met():
    table = Crosstable(9, [[Game((0, 1), WON)]])
    assert next_round(table, [0, 1]) == []


def places(size, *games):
    return [tuple(rank) for rank in Crosstable(size, [[Game(*game)] for game in games]).standings()]


def test_a_tie_in_a_round_robin_goes_to_the_one_who_beat_the_better_players():
    games = [((0, 1), WON), ((2, 3), WON), ((0, 2), WON), ((1, 3), WON), ((0, 3), LOST), ((1, 2), WON)]
    assert places(4, *games) == [(0, 1, 2, 3), (1, 2, 2, 2), (3, 3, 1, 2), (2, 4, 1, 1)]


def test_a_tie_in_a_swiss_goes_to_the_one_who_met_the_better_players():
    ranks = places(9, ((0, 1), WON), ((2, 3), WON), ((3, 4), DREW))
    assert ranks[:2] == [(2, 1, 1, 0.5), (0, 2, 1, 0)]


def test_players_whom_nothing_parts_share_their_place():
    assert [place for _, place, *_ in places(3, ((0, 1), WON), ((1, 2), WON), ((2, 0), WON))] == [1, 1, 1]
