import dataclasses
from itertools import pairwise
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.rng import Rng
from game.net.changes import change_between, changed
from game.rules.catalogue import replay
from game.rules.lines import GRID, LINES
from game.rules.lines_together import LINES_TOGETHER, Agent, TogetherOptions, commands
from game.rules.lines_together.lattice import DOORS, LATTICE, cell_of, in_sight, is_corridor
from game.rules.lines_together.memory import Memory
from game.rules.lines_together.sight import view_of
from game.rules.lines_together.world import advance
from game.storage.record_file import read_record

ELSEWHERE = ((8, 8), (7, 8), (6, 8))


def world_with(balls, *cells, next_cells=ELSEWHERE, **options):
    """Balls such as {"a1": 3}, and an agent on each cell."""
    world, board = LINES_TOGETHER.start(TogetherOptions(**options), 1), bytearray(81)
    for name, colour in balls.items():
        board[GRID.offset(GRID.parse(name))] = colour
    agents = tuple(Agent(seat, f"agent {seat}", cell) for seat, cell in enumerate(cells))
    return replace(
        world,
        agents=agents,
        lines=dataclasses.replace(world.lines, board=bytes(board), next_cells=next_cells),
    )


def play(world, *moves):
    for seat, move in moves:
        world = LINES_TOGETHER.apply(world, seat, move)
    return world


def refusal(world, seat, move):
    with pytest.raises(Refusal) as caught:
        play(world, (seat, move))
    return caught.value.code


def called(*bystanders, **options):
    """The ball at a1 is picked by seat 0, and at tick 0 called along the top row to e1 by seat 1."""
    world = world_with({"a1": 3, "i5": 2}, (0, 1), (8, 1), *bystanders, **options)
    return play(world, (0, "0 reach a1"), (1, "0 reach e1"))


def lives(world):
    return [agent.life for agent in world.agents]


def test_agents_walk_only_the_corridors_and_pass_each_other():
    world = world_with({}, (2, 1), (2, 2), (0, 0))
    assert [refusal(world, 0, f"0 {step}") for step in ("left", "right")] == ["no_way"] * 2
    assert refusal(world, 2, "0 up") == "no_way"
    world = play(world, (0, "0 down"), (1, "0 right"))
    assert [agent.cell for agent in world.agents[:2]] == [(2, 2), (3, 2)]
    assert [refusal(world, 1, f"0 {step}") for step in ("up", "down")] == ["no_way"] * 2
    assert sum(map(is_corridor, LATTICE.cells())) == 19 * 19 - 81
    assert all({0, 18} & set(door) for door in DOORS)


def test_the_team_has_one_active_ball():
    world = world_with({"a1": 3, "i9": 5}, (0, 1), (18, 17), (8, 9))
    assert refusal(world, 2, "0 reach e5") == "no_ball"
    assert refusal(world, 2, "0 reach a1") == "out_of_reach"
    world = play(world, (0, "0 reach a1"), (1, "0 reach i9"), (2, "0 reach e5"))
    assert world.active == ((8, 8), 5)
    assert (world.roll.trail[0], world.roll.trail[-1]) == ((17, 17), (9, 9))
    assert refusal(world, 0, "20 reach a1") == refusal(world, 2, "20 reach d5") == "ball_rolling"


def test_everybody_learns_that_a_call_found_no_path():
    world = world_with({"a1": 3, "b1": 1, "a2": 1}, (0, 1), (8, 9), (18, 0))
    world = play(world, (0, "0 reach a1"), (1, "0 reach e5"))
    news = view_of(world, 2).news[-1]
    assert (news.kind, news.seat, news.goal, world.roll, world.active.cell) == (
        "blocked",
        1,
        (4, 4),
        None,
        (0, 0),
    )


def test_a_ball_shakes_then_rolls_five_places_a_second_and_lands_as_in_color_lines():
    world = called()
    seen = [view_of(advance(world, tick), 1).roll for tick in (13, 14, 22, 29, 30)]
    assert [(roll.moving, roll.at) for roll in seen[:4]] == [
        (False, None),
        (True, None),
        (True, (5, 1)),
        (True, (8, 1)),
    ]
    assert seen[4] is None
    assert advance(world, 30).lines == LINES.apply(world.lines, 0, "a1-e1")
    assert advance(world, 30).active is None


def test_a_line_scores_for_the_team():
    world = world_with({"a1": 3, "e2": 3, "e3": 3, "e4": 3, "e5": 3, "i5": 1}, (0, 1), (8, 1), (18, 18))
    view = view_of(play(world, (0, "0 reach a1"), (1, "0 reach e1"), (0, "30 wait")), 2)
    assert (view.score, view.news[-1].kind, view.news[-1].points) == (10, "landed", 10)


def test_the_ball_crushes_who_stays_in_its_way_but_not_its_caller_on_the_last_step():
    world = called((4, 1), (6, 1), (8, 1), (4, 2))
    assert lives(advance(world, 19)) == ["alive"] * 6
    world = play(world, (3, "23 down"), (0, "30 wait"))
    assert lives(world) == ["alive", "alive", "crushed", "alive", "crushed", "alive"]
    assert refusal(world, 2, "79 up") == "crushed"
    assert advance(world, 80).agents[2] == Agent(2, "agent 2", DOORS[2])


@pytest.mark.parametrize(("tick", "life"), [(21, "crushed"), (22, "alive")])
def test_stepping_into_the_ball_crushes(tick, life):
    assert play(called((4, 2)), (2, f"{tick} up")).agents[2].life == life


def test_the_caller_is_not_safe_from_the_other_steps():
    steps = [(1, f"1 {step}") for step in ("down", "left", "left", "up")]
    assert play(called(), *steps, (0, "30 wait")).agents[1].life == "crushed"


def test_with_one_life_the_game_ends_when_nobody_is_left():
    world = play(called((4, 1), one_life=True), (0, "200 wait"))
    assert lives(world) == ["alive", "alive", "out"]
    world = play(world, (2, "200 leave"), (2, "200 join agent 2"), (0, "200 leave"))
    assert (world.agents[2].life, LINES_TOGETHER.outcome(world)) == ("out", None)
    assert LINES_TOGETHER.outcome(play(world, (1, "200 leave"))).reason == "no_agents"


def test_time_never_runs_back_and_a_record_has_an_end(monkeypatch):
    world = play(world_with({}, (0, 0)), (0, "5 down"))
    assert refusal(world, 0, "4 down") == "malformed_move"
    monkeypatch.setattr(commands, "MOST_COMMANDS", 2)
    assert LINES_TOGETHER.outcome(play(world, (0, "6 down"))).reason == "too_long"


def test_an_agent_sees_the_places_within_four_cells_and_at_most_a_quarter_of_the_world():
    for cell in filter(is_corridor, LATTICE.cells()):
        view = view_of(world_with({}, cell), 0)
        seen = {place for place in GRID.cells() if view.sign(place) != "?"}
        assert seen == {place for place in GRID.cells() if in_sight(cell, cell_of(place))}
        assert 4 * sum(in_sight(cell, other) for other in LATTICE.cells()) <= 19 * 19
    assert "?" not in view_of(world_with({}, (0, 0), fog=False), 0).places


@pytest.mark.parametrize("seed", range(40))
def test_worlds_that_differ_only_out_of_sight_look_the_same(seed):
    rng = Rng(seed)
    eye = rng.choice(list(filter(is_corridor, LATTICE.cells())))
    hidden = [place for place in GRID.cells() if not in_sight(eye, cell_of(place))]
    shared = {GRID.name(place): rng.below(8) for place in GRID.cells() if place not in hidden}
    views = set()
    for _ in range(3):
        next_cells = tuple(hidden[rng.below(10) + 10 * index] for index in range(3))
        others = {GRID.name(place): rng.below(8) for place in hidden if place not in next_cells}
        world = world_with(shared | others, eye, (0, 0), next_cells=next_cells)
        views.add(msgspec.json.encode(view_of(world, 0)))
    assert len(views) == 1


def test_a_roll_tells_nothing_of_its_way_beyond_sight():
    def views(*walls):
        world = world_with({"a1": 3} | dict.fromkeys(walls, 1), (0, 1), (16, 1), (0, 18))
        world = play(world, (0, "0 reach a1"), (1, "0 reach i1"))
        return len(world.roll.trail), [
            [view_of(advance(world, t), seat) for t in range(46)] for seat in (0, 2)
        ]

    (short, straight), (long, detour) = views(), views("e1", "e2")
    assert short < long
    assert straight == detour
    assert straight[0][0].roll.lit == ((1, 1), (2, 1), (3, 1), (4, 1))


def test_changes_rebuild_every_view_and_an_unchanged_one_has_none():
    world = called((4, 1))
    for seat in range(3):
        views = [view_of(advance(world, tick), seat) for tick in range(90)]
        for old, new in pairwise(views):
            change = change_between(old, new, None)
            assert (change is None) == (old == new)
            assert new == (changed(old, change) if change else old)
    step = change_between(view_of(world, 0), view_of(play(world, (2, "0 down")), 0), None)
    assert msgspec.to_builtins(step).keys() == {"type", "agents"}


def test_memory_keeps_what_was_seen_and_follows_what_everybody_is_told():
    world, memory = world_with({"a1": 3, "b2": 4}, (0, 1), (16, 1)), Memory()
    memory.see(view_of(world, 0))
    world = play(world, (0, "0 reach a1"), (1, "0 reach i1"), *[(0, "0 down")] * 12)
    memory.see(view_of(world, 0))
    assert (view_of(world, 0).sign((1, 1)), memory.colour((1, 1))) == ("?", 4)
    assert [news.kind for news in memory.see(view_of(advance(world, 99), 0))] == ["landed"]
    assert (memory.colour((0, 0)), memory.colour((8, 0))) == (0, 3)


def test_a_recorded_game_with_a_ball_each_still_plays_the_same_way():
    record = read_record(Path(__file__).parents[1] / "samples" / "lines-together-2.quadrille")
    lines = replay(record).state.lines
    assert (record.rules_version, lines.moves, lines.score) == (2, 9, 10)
