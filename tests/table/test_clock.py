from game.table.clock import Clock


def test_only_the_running_clock_loses_time_and_earns_the_increment():
    clock = Clock((60, 60), 3)
    clock.moved(0)
    clock.run(0, now=100)
    assert clock.left(110) == (50, 60)
    clock.moved(0)
    clock.run(1, now=110)
    assert clock.left(115) == (53, 55)
    clock.run(None, now=115)
    assert clock.left(999) == (53, 55)


def test_the_flag_falls_at_zero():
    clock = Clock((5, 5), 0)
    clock.run(1, now=0)
    assert (clock.flagged(4.9), clock.flagged(5), clock.left(9)) == (None, 1, (5, 0))
