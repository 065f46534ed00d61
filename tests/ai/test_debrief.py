import pytest

from game.ai.debrief.heat_map import HeatMap
from game.ai.debrief.verdict import Aim, Summary, Verdict, key_turns
from game.rules.sea_battle import SEA_BATTLE, SeaBattleOptions


def view_after(*moves, salvo=False):
    state = SEA_BATTLE.apply(SEA_BATTLE.start(SeaBattleOptions(6, (3, 1), salvo=salvo), 0), 1, "a1-c1 f6")
    for move in ("a1-c1 f6", *moves):
        state = SEA_BATTLE.apply(state, 0, move)
    return SEA_BATTLE.view(state, 0, False)


def heat(view, **chances):
    grid = view.options.grid
    return HeatMap.of(view, 0, tuple(chances.get(grid.name(cell), 0) for cell in grid.cells()))


def shot(chance, best, hit):
    return Aim(HeatMap((), ()), (chance,), best, hit)


def test_a_cell_beside_the_fire_is_preferred_when_it_shows_the_same_figure():
    assert heat(view_after("b1"), c1=0.398, e5=0.402)[1:] == (((2, 0),), None)
    assert heat(view_after("b1"), c1=0.38, e5=0.4)[1:] == (((4, 4),), ((4, 4), 0.4, 0.38))
    assert heat(view_after(), e5=0.4).detour is None


def test_a_salvo_is_advised_a_cell_for_each_shot():
    assert heat(view_after(salvo=True), a1=0.1, b2=0.3, c3=0.2).best == ((1, 1), (2, 2))


def test_luck_does_not_change_skill():
    lucky, unlucky = (Summary.of([shot(0.25, 0.5, hit)] * 2) for hit in (1, 0))
    assert (lucky.skill, unlucky.skill, lucky.luck, unlucky.luck) == (0.5, 0.5, 1.5, -0.5)


@pytest.mark.parametrize(
    ("skill", "hits", "winner", "decider"),
    [
        (0.9, 5, 0, "aim"),
        (0.9, 8, 0, "both"),
        (0.6, 8, 0, "luck"),
        (0.9, 8, 1, "neither"),
        (0.71, 5, 0, "neither"),
    ],
)
def test_the_verdict_names_what_the_winner_had_more_of(skill, hits, winner, decider):
    assert Verdict.of(Summary(hits, 5, skill, 1), Summary(5, 5, 0.7, 1), winner).decider == decider


def test_the_key_shots_are_the_costliest_and_the_most_surprising():
    aims = [shot(0.2, 0.2, 0), shot(0.1, 0.9, 0), shot(0.1, 0.3, 0), shot(0.15, 0.2, 1), shot(0.8, 0.8, 0)]
    assert key_turns(dict(enumerate(aims))) == {1: "weakest", 3: "luckiest", 4: "unluckiest"}
    assert key_turns({0: aims[0], 5: aims[0]}) == {0: "best aimed", 5: "last"}
    assert key_turns({}) == {}
