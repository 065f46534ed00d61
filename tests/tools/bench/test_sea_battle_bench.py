import argparse
from random import Random

import pytest

from game.rules.sea_battle import CLASSIC, RUSSIAN, check_fleet
from tools.bench import sea_battle

FLEET = "f7-f10 b10-d10 f2-h2 c6-d6 c1-c2 h6-i6 j2 j10 a1 a5"


def bench(*argv):
    parser = argparse.ArgumentParser()
    sea_battle.add_arguments(parser)
    return sea_battle.run(parser.parse_args(argv))


def test_a_full_field_takes_one_shot_a_cell():
    rules = '{"size": 6, "ships": [6, 6, 6, 6, 6, 6], "touching": true, "extra_shot": false}'
    result = bench("--rules", rules, "--level", "cabin-boy", "--games", "2")
    assert (result["games"], result["mean_shots"], result["standard_error"]) == (2, 36, 0)


def test_fleets_that_were_seen_are_not_played_but_learned_from(tmp_path):
    path = tmp_path / "fleets.txt"
    path.write_text(f"{FLEET}\n\n" * 4)
    result = bench("--fleets", str(path), "--seen", "3")
    assert result["games"] == 1
    assert result["mean_shots"] < 25


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{FLEET}\n{FLEET.replace('a5', 'b5')}", "line 2: too_close"),
        ("", "0 fleets"),
        (None, "cannot be read"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, text, message):
    path = tmp_path / "fleets.txt"
    if text is not None:
        path.write_text(text)
    with pytest.raises(SystemExit, match=message):
        bench("--fleets", str(path))


@pytest.mark.parametrize("options", [RUSSIAN, CLASSIC])
def test_edge_fleets_are_legal_and_keep_their_long_ships_at_the_top(options):
    for seed in range(10):
        fleet = sea_battle.edge_fleet(options, Random(seed))
        check_fleet(options, fleet)
        assert max(ship.stern[1] for ship in fleet if ship.length > 1) <= 4
