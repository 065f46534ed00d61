from collections import Counter

from game.core.rng import SEED_LIMIT, Rng, fresh_seed


def test_the_output_is_splitmix64():
    rng = Rng(0)
    assert [rng.next() for _ in range(3)] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]
    rng = Rng(1234567)
    assert [rng.next() for _ in range(3)] == [6457827717110365317, 3203168211198807973, 9817491932198370423]


def test_draws_are_pinned():
    rng = Rng(1234567)
    assert (rng.below(1000), rng.below(1), rng.choice("abcdefghij")) == (317, 0, "d")


def test_a_draw_from_the_uneven_remainder_is_thrown_away():
    assert Rng(0).below(2**63 + 1) == 0x6E789E6AA1B965F4


def test_the_state_alone_resumes_the_sequence():
    rng = Rng(-5)
    rng.next()
    assert Rng(rng.state).next() == rng.next()


def test_draws_are_even():
    rng = Rng(1)
    counts = Counter(rng.below(7) for _ in range(7000))
    assert sorted(counts) == list(range(7))
    assert all(880 < count < 1120 for count in counts.values())


def test_fresh_seeds_differ_and_fit_any_json_reader():
    seeds = {fresh_seed() for _ in range(20)}
    assert len(seeds) == 20
    assert max(seeds) < SEED_LIMIT == 2**53
