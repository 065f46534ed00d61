from itertools import count

from tools.bench.frames import screen_figures, summary
from tools.bench.frames.timer import TimedDriver


def test_a_first_frame_that_is_slow_in_each_theme_counts_and_the_worst_screen_is_named():
    calm = screen_figures([{"way": [ms], "sweep": [1] * 67, "firsts": [ms], "whole": 5} for ms in (40, 9, 9)])
    rough = screen_figures(
        [{"way": [ms], "sweep": [2] * 67, "firsts": [], "whole": 4} for ms in (20, 19, 18)]
    )
    result = summary({"calm": calm, "rough": rough})
    assert (result["p99_ms"], result["p99_at"], result["sweep_p99_ms"]) == (18, "rough", 2)
    assert (result["first_ms"], result["slowest_at"], result["whole_ms"]) == (40, "calm", 5)


def test_every_frame_of_a_fade_is_timed_and_none_of_a_still_screen(launch, tmp_path, monkeypatch):
    monkeypatch.setattr("game.ui.audio.Audio.open", lambda audio: None)
    readings = count()
    game = TimedDriver(tmp_path, (800, 560), "en", lambda: next(readings) * 1e-9)
    try:
        game.wait(0.2)
        game.take_times()
        game.wait(1, step=1)
        assert game.take_times() == ([], [])
        game.key("f1")
        game.wait(1, step=1)
        times, firsts = game.take_times()
        assert (len(times), firsts) == (12, times[:1])
    finally:
        game.close()
