"""Whether a fleet fits, and random fleets. These searches have budgets of steps, so they cannot hang."""

from collections.abc import Iterator
from functools import lru_cache
from random import Random

from game.core.errors import Refusal
from game.core.rng import Rng
from game.rules.sea_battle.chart import Chart, Spot, chart_of, lowest_bit
from game.rules.sea_battle.fleet import Fleet, Ship, in_order
from game.rules.sea_battle.options import LENGTHS, SIZES, SeaBattleOptions

_PACKING_STEPS = 6_000
_FLEET_DRAWS = 50_000
"""One Russian fleet in about 3,900 draws is legal, so this many fail three times in a million."""
_TRIAL_DRAWS = 3_000
"""Drawing stops here if no draw has come within two ships of the whole fleet."""
_STIRS = 400


def check_options(options: SeaBattleOptions) -> None:
    """Raise `Refusal` unless a battle can be fought with these options."""
    if options.size not in SIZES or any(length not in LENGTHS for length in options.ships):
        raise Refusal("bad_options")
    if not options.ships:
        raise Refusal("no_ships")
    if not _pack(options):
        raise Refusal("fleet_does_not_fit")


def random_fleet(options: SeaBattleOptions, seed: int) -> Fleet:
    """Any legal fleet with equal chance; for a fleet too crowded to draw that way, a well-stirred one."""
    check_options(options)
    chart, random = chart_of(options.size, options.touching), Random(seed)
    if spots := _draw(chart, options.ships, random):
        return in_order(spot.ship for spot in spots)
    return stirred_fleet(options, random)


def all_fleets(options: SeaBattleOptions) -> Iterator[Fleet]:
    """Every legal fleet, once. The one search without a budget: a crowded field may take long to give any."""
    chart, lengths = chart_of(options.size, options.touching), options.ships

    def extend(laid: Fleet, claimed: int, after: int) -> Iterator[Fleet]:
        if len(laid) == len(lengths):
            yield in_order(laid)
            return
        length = lengths[len(laid)]
        # Ships of one length are laid in the order of their spots, so that no fleet comes twice.
        first = after if laid and laid[-1].length == length else 0
        for index, spot in enumerate(chart.spots[length][first:], start=first):
            if not spot.hull & claimed:
                yield from extend((*laid, spot.ship), claimed | spot.claim, index + 1)

    return extend((), 0, 0)


def stirred_fleet(options: SeaBattleOptions, random: Random, stirs: int = _STIRS) -> Fleet:
    """A tight packing, loosened by lifting a few ships at a time and dropping them where they fit."""
    chart = chart_of(options.size, options.touching)
    spots = list(_pack(options))
    for _ in range(stirs):
        lifted = random.sample(range(len(spots)), min(len(spots), random.randint(1, 3)))
        trial, claimed = spots.copy(), 0
        for index, spot in enumerate(spots):
            if index not in lifted:
                claimed |= spot.claim
        for index in lifted:
            if not (found := chart.random_spot(chart.field & ~claimed, spots[index].ship.length, random)):
                break
            trial[index] = found
            claimed |= found.claim
        else:
            spots = trial
    symmetry = random.randrange(8)
    return in_order(mirrored(spot.ship, options.size, symmetry) for spot in spots)


def mirrored(ship: Ship, size: int, symmetry: int) -> Ship:
    """The ship under one of the square's eight symmetries, numbered from 0."""
    x = size - 1 - ship.stern[0] if symmetry & 1 else ship.bow[0]
    y = size - 1 - ship.stern[1] if symmetry & 2 else ship.bow[1]
    if symmetry & 4:
        return Ship((y, x), ship.length, ship.length > 1 and not ship.vertical)
    return Ship((x, y), ship.length, ship.vertical)


def _draw(chart: Chart, lengths: tuple[int, ...], random: Random) -> list[Spot]:
    """Start again on any conflict: moving only the ship in the way would favour some fleets."""
    choices = [(chart.spots[length], len(chart.spots[length])) for length in lengths]
    uniform = random.random
    furthest = 0
    # Big fleets get further into each draw before it fails.
    for draw in range(_FLEET_DRAWS * 10 // max(10, len(lengths))):
        if draw == _TRIAL_DRAWS and furthest < len(lengths) - 2:
            break
        claimed, drawn = 0, []
        for spots, count in choices:
            spot = spots[int(uniform() * count)]
            if spot[0] & claimed:
                break
            claimed |= spot[1]
            drawn.append(spot)
        else:
            return drawn
        furthest = max(furthest, len(drawn))
    return []


@lru_cache(maxsize=64)
def _pack(options: SeaBattleOptions) -> tuple[Spot, ...]:
    """One way to fit the fleet in, or nothing, by a search over the order and bearing of the ships.

    Saves rely on it: a fleet that one version accepts, every later one must accept.
    """
    # With half its ring a ship is a solid block, on a field that is one cell wider and taller.
    margin = 0 if options.touching else 1
    if sum((n + margin) * (1 + margin) for n in options.ships) > (options.size + margin) ** 2:
        return ()
    chart, rng = chart_of(options.size, options.touching), Rng(0)
    order = [(length, False) for length in options.ships]
    least_left, steps = sum(options.ships) + len(order) + 1, 0
    trial = order
    while steps < _PACKING_STEPS:
        placed, left = _first_fit(chart, trial)
        if not left:
            return tuple(placed)
        if left <= least_left + (rng.below(8) == 0):
            order, least_left = trial, left
        trial = _varied(order, rng)
        steps += len(order) + 3
    return ()


def _first_fit(chart: Chart, order: list[tuple[int, bool]]) -> tuple[list[Spot], int]:
    """Put each ship on the first spot that is free. Also gives the bulk of those that found none."""
    free, placed, left = chart.field, [], 0
    for length, prefers_down in order:
        across, down = chart.bows(free, length)
        bows, spots = (down, chart.down) if down and (prefers_down or not across) else (across, chart.across)
        if bows:
            placed.append(spots[length][lowest_bit(bows)])
            free &= ~placed[-1].claim
        else:
            left += length + 1
    return placed, left


def _varied(order: list[tuple[int, bool]], rng: Rng) -> list[tuple[int, bool]]:
    """The same order with one ship moved, and perhaps turned."""
    varied = order.copy()
    length, _ = varied.pop(rng.below(len(varied)))
    varied.insert(rng.below(len(order)), (length, bool(rng.below(2))))
    return varied
