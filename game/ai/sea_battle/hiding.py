"""The Admiral's own fleet: a random one, shuffled with a bias towards what is hard to find."""

from math import exp
from random import Random

from game.rules.sea_battle import Fleet, SeaBattleOptions, Ship, random_fleet
from game.rules.sea_battle.chart import Spot, chart_of
from game.rules.sea_battle.fleet import in_order

_MOVES = 800
# The biases are logarithms of odds.
_PER_CELL_OF_ROOM = 0.9
_PER_CELL_OFF_EDGE = 0.7
_ALONG_EDGE, _SHORT_ALONG_EDGE, _SHORT_IN_CORNER = 0.6, 1.4, 1.3
_SHORT_ALONGSIDE, _SHORT_AHEAD, _END_ON = 1.8, 1.3, -2.0
_SHORT = 2
"""The length of the ship that is usually found last."""


def hidden_fleet(options: SeaBattleOptions, random: Random) -> Fleet:
    """Move one ship at a time, keeping a worse spot only by chance (the Metropolis rule)."""
    chart = chart_of(options.size, options.touching)
    spots = [chart.spot(ship) for ship in random_fleet(options, random.getrandbits(64))]
    inner, ends = range(1, options.size - 1), (0, options.size - 1)
    edge = chart.field & ~chart.mask((x, y) for x in inner for y in inner)
    corners = chart.mask((x, y) for x in ends for y in ends)

    def log_weight(spot: Spot, others: list[Spot]) -> float:
        ship, on_edge = spot.ship, (spot.hull & edge).bit_count()
        if ship.length == 1:
            return 0
        if not options.touching:
            # Long ships that share their rings leave the most water to search for the small ones.
            # The edge saves ring too, and would become a habit if it were not held against a spot.
            own_room = spot.claim
            for other in others:
                own_room &= ~other.claim
            return -_PER_CELL_OF_ROOM * own_room.bit_count() - _PER_CELL_OFF_EDGE * on_edge
        # A shooter comes last to where few ships would fit: the edge, a corner, the lee of a wreck.
        shelter = sum(_shelter(ship, other.ship) for other in others)
        if on_edge < ship.length:
            return shelter
        if ship.length > _SHORT:
            return shelter + _ALONG_EDGE
        return shelter + _SHORT_ALONG_EDGE + _SHORT_IN_CORNER * bool(spot.hull & corners)

    for _ in range(_MOVES * 10 // max(10, len(spots))):
        index = random.randrange(len(spots))
        old, free = spots[index], chart.field
        others = [spot for spot in spots if spot is not old]
        for spot in others:
            free &= ~spot.claim
        new = chart.random_spot(free, old.ship.length, random) or old
        long = [spot for spot in others if spot.ship.length > 1]
        if random.random() < exp(log_weight(new, long) - log_weight(old, long)):
            spots[index] = new
    return in_order(spot.ship for spot in spots)


def _shelter(one: Ship, other: Ship) -> float:
    """What two ships that may touch gain by how they lie to each other."""
    short, long = (one, other) if (one.length, one.bow) < (other.length, other.bow) else (other, one)
    (left, top), (right, bottom) = long.bow, long.stern
    (short_left, short_top), (short_right, short_bottom) = short.bow, short.stern
    dx = max(0, short_left - right, left - short_right)
    dy = max(0, short_top - bottom, top - short_bottom)
    along, across = (dy, dx) if long.vertical else (dx, dy)
    if (along, across) == (1, 0):
        return _END_ON  # The shots that follow the long ship would run on into it.
    if not short.length == _SHORT < long.length:
        return 0
    if (along, across) == (0, 1) and short.vertical == long.vertical:
        return _SHORT_ALONGSIDE
    return _SHORT_AHEAD if (along, across) == (2, 0) else 0
