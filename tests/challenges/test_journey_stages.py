from itertools import combinations

import pytest

from game.ai.cast import rival_for
from game.challenges.journey import PAGES, STAGES, TO_TURN, Journey
from tools.journey import proofs

SOLUTIONS = proofs.stored()


@pytest.mark.parametrize("stage", STAGES, ids=lambda stage: stage.key)
def test_a_stored_solution_earns_three_stars(stage):
    # Gomoku's engine is slow to load, so only `tools.journey verify` asks it for its answers.
    needs_engine = stage.game == "gomoku" and stage.level > "3"
    assert proofs.fault(stage, SOLUTIONS[stage.key], ask_opponent=not needs_engine) == ""


def test_a_false_proof_is_refused():

    assert "refused" in proofs.fault(STAGES[8], ["d5-d6"])
    assert "earns 2" in proofs.fault(STAGES[8], ["e4-f4", "f4-e2", "b5-c2"])
    assert "stops" in proofs.fault(STAGES[0], ["c3-d1"])
    assert "would be" in proofs.fault(STAGES[2], ["a3", "c2"])


def test_each_page_mixes_the_games_and_ends_with_its_rival():
    assert [len(page.stages) for page in PAGES] == [10] * 6
    for page in PAGES:
        assert len({stage.game for stage in page.stages}) >= 4
        assert rival_for(page.stages[-1].game, page.stages[-1].level) is page.rival
    assert len({stage.title for stage in STAGES}) == len({stage.idea for stage in STAGES}) == 60


def test_any_three_stages_of_a_page_can_be_left_out():
    first = PAGES[0].stages
    for too_hard in combinations(first, len(first) - TO_TURN):
        stars = {}
        for stage in first:
            assert not Journey(stars).is_open(PAGES[1].stages[0]) or len(stars) == TO_TURN
            if stage not in too_hard:
                assert Journey(stars).is_open(stage)
                stars[stage.key] = 1
        assert Journey(stars).is_open(PAGES[1].stages[0])


def test_the_way_goes_on_from_the_furthest_stage_and_then_back_to_those_left_out():
    assert Journey({}).next is STAGES[0]
    assert not Journey({}).is_open(STAGES[4])
    assert Journey({STAGES[1].key: 1}).next is STAGES[2]
    every = {stage.key: 1 for stage in STAGES}
    assert Journey(every | {STAGES[12].key: 0}).next is STAGES[12]
    assert Journey(every).next is None
