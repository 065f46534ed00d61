"""The games' computer players, as their rules describe them."""

from game.rules.catalogue import RULES

COMPUTERS = {game: rules.computer for game, rules in RULES.items() if rules.computer}


def levels_of(game: str) -> tuple[str, ...]:
    return COMPUTERS[game].levels if game in COMPUTERS else ()
