"""The Admiral's own fleet: a random one, stirred with a leaning to what is hard to find."""

from math import exp
from random import Random

from game.rules.sea_battle import Fleet, SeaBattleOptions, random_fleet
from game.rules.sea_battle.chart import Spot, chart_of
from game.rules.sea_battle.fleet import in_order

_MOVES = 800
# The leanings are logarithms of odds.
_PER_CELL_OF_ROOM = 0.9
_PER_CELL_OFF_EDGE = 0.7
_TO_EDGE = 1.6
_TO_KEEP_APART = 2.0


def hidden_fleet(options: SeaBattleOptions, random: Random) -> Fleet:
    """Move one ship at a time, keeping a worse spot only by chance (the Metropolis rule)."""
    chart, spaced = chart_of(options.size, options.touching), chart_of(options.size, False)
    spots = [chart.spot(ship) for ship in random_fleet(options, random.getrandbits(64))]
    inner = range(1, options.size - 1)
    edge = chart.field & ~chart.mask((x, y) for x in inner for y in inner)

    def merit(spot: Spot, by_long_ships: int) -> float:
        length, on_edge = spot.ship.length, (spot.hull & edge).bit_count()
        if length == 1:
            return 0
        if options.touching:
            # Even out the cover that chance heaps in the middle, and let no ship give a neighbour away.
            touches = bool(spaced.spot(spot.ship).claim & by_long_ships)
            return _TO_EDGE * on_edge / length / (length - 1) - _TO_KEEP_APART * touches
        # Long ships that share their rings leave the most water to search for the small ones.
        # The edge saves ring too, and would become a habit if it were not held against a spot.
        return -_PER_CELL_OF_ROOM * (spot.claim & ~by_long_ships).bit_count() - _PER_CELL_OFF_EDGE * on_edge

    for _ in range(_MOVES * 10 // max(10, len(spots))):
        index = random.randrange(len(spots))
        old, claimed, by_long_ships = spots[index], 0, 0
        for spot in spots:
            if spot is not old:
                claimed |= spot.claim
                if spot.ship.length > 1:
                    by_long_ships |= spot.claim
        new = chart.random_spot(chart.field & ~claimed, old.ship.length, random) or old
        if random.random() < exp(merit(new, by_long_ships) - merit(old, by_long_ships)):
            spots[index] = new
    return in_order(spot.ship for spot in spots)
