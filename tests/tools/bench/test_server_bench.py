from collections import Counter

from game.rules.catalogue import RULES, has_rooms
from game.rules.in_a_row import VARIANTS
from game.rules.in_a_row.openings import OPENINGS
from tools.bench.server_mix import mix


def test_the_mix_has_every_game_and_every_rule_and_opening_with_and_without_a_clock():
    setups = mix(100)
    games = Counter(setup.game for setup in setups)
    assert games.keys() == set(filter(has_rooms, RULES))
    assert games["gomoku"] == 50
    played = {
        (setup.options["rule"], setup.options.get("opening", "free"), bool(setup.clock))
        for setup in setups
        if setup.game == "gomoku"
    }
    assert played == {
        (rule, name, timed)
        for rule in VARIANTS
        for name, opening in OPENINGS.items()
        for timed in (False, True)
        if rule == "renju" or not opening.renju_only
    }
