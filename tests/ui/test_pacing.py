import pygame
import pytest

from game.ui import pacing, theme
from game.ui.physics import Debris
from game.ui.shards import Shards


@pytest.mark.parametrize(
    ("rates", "display", "rate"),
    [([75], 0, 75), ([60, 144], 1, 144), ([0], 0, 60), ([1], 0, 60), ([500], 0, 240), ([120], 1, 60)],
)
def test_the_rate_is_that_of_the_windows_display(monkeypatch, rates, display, rate):
    monkeypatch.setattr(pygame.display, "get_desktop_refresh_rates", lambda: rates)
    assert pacing.refresh_rate(display) == rate


def test_only_motion_and_input_turn_the_loop_at_a_fast_displays_rate():
    assert pacing.turn_rate(144, since_frame=0, since_input=9) == 144
    assert pacing.turn_rate(144, since_frame=0.1, since_input=0.1) == 144
    assert pacing.turn_rate(144, since_frame=0.01, since_input=9) == 60
    assert pacing.turn_rate(144, since_frame=1, since_input=1) == 60
    assert pacing.turn_rate(144, since_frame=0.3, since_input=9) == 20


def test_turns_keep_the_rate_though_sleep_overruns_and_do_not_rush_after_a_stall():
    now = [0.0]

    def sleep(seconds):
        now[0] += seconds + 0.0004

    pacer = pacing.Pacer(lambda: now[0], sleep)
    assert sum(pacer.wait(144) for _ in range(144)) == pytest.approx(1, abs=0.001)
    now[0] += 0.5
    pacer.wait(144)
    assert pacer.wait(144) == pytest.approx(1 / 144)


@pytest.mark.parametrize("rate", [30, 60, 144])
def test_a_shard_flies_as_far_at_any_rate_and_comes_to_rest_in_its_box(rate):
    shards, places = Shards(gravity=20, box=9), []
    shards.add((4, 0), (8, 0), 9, theme.WHITE, [(0.1, 0), (0, 0.1), (-0.1, 0)])
    for _ in range(5 * rate):
        shards.update(1 / rate)
        places.append(shards._shards[0].at)
    assert places[rate // 2 - 1] == pytest.approx(8 + 2.5j)
    assert all(0 < place.real < 9 and place.imag < 9 for place in places)
    assert places[-1] == pytest.approx(places[-rate], abs=0.01)


@pytest.mark.parametrize("rate", [30, 60, 75, 144, 240])
def test_debris_moves_in_every_frame_and_falls_as_far_at_any_rate(rate):
    debris, heights = Debris(gravity=20), []
    debris.add((0, 0), (0, 1), 0.1, 5, lambda *_: None)
    for _ in range(rate):
        debris.update(1 / rate)
        heights.append(debris._pieces[0].body.position.y)
    assert len(set(heights)) == rate
    assert heights[-1] == pytest.approx(11, abs=0.1)
