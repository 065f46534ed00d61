"""The eight animals that stand for the computer's levels."""

from enum import StrEnum, auto

from game.ai.roster import levels_of
from game.core.record import Player
from game.core.words import N_


class Rival(StrEnum):
    """From the weakest to the strongest."""

    CHICK = auto()
    HARE = auto()
    FROG = auto()
    CAT = auto()
    FOX = auto()
    WALRUS = auto()
    OWL = auto()
    DRAGON = auto()


class Mood(StrEnum):
    CALM = auto()
    THINKING = auto()
    PLEASED = auto()
    WORRIED = auto()


MOST_TEAMMATES = 3
"""In a team of Lines Together, which leaves most of its seats to people."""

NAMES = {
    Rival.CHICK: N_("Chick"),
    Rival.HARE: N_("Hare"),
    Rival.FROG: N_("Frog"),
    Rival.CAT: N_("Cat"),
    Rival.FOX: N_("Fox"),
    Rival.WALRUS: N_("Walrus"),
    Rival.OWL: N_("Owl"),
    Rival.DRAGON: N_("Dragon"),
}

# In the order of each game's levels. An animal is about as hard to beat in one game as in another: on a
# Gomoku-sized sheet tic-tac-toe's Fox and Dragon are Gomoku's own, and luck keeps Sea Battle below the Owl.
_LADDERS = {
    "gomoku": tuple(Rival),
    "lines-duel": tuple(Rival),
    "tic-tac-toe": (Rival.CHICK, Rival.FROG, Rival.FOX, Rival.DRAGON),
    "sea-battle": (Rival.CHICK, Rival.HARE, Rival.CAT, Rival.WALRUS),
}


def rivals_of(game: str) -> dict[str, Rival]:
    """By level, the weakest first. A game for one has none."""
    return dict(zip(levels_of(game), _LADDERS[game], strict=True)) if game in _LADDERS else {}


def rival_for(game: str, level: str | None) -> Rival | None:
    """None for a person, and for a level that this version does not have."""
    return rivals_of(game).get(level or "")


def level_of(game: str, rival: Rival) -> str | None:
    return next((level for level, each in rivals_of(game).items() if each is rival), None)


def seat_name(rival: Rival) -> str:
    """Its name on a server and in a team. No person may take it, and any client can show it as it is."""
    return f"{NAMES[rival]} (computer)"


_BY_SEAT_NAME = {seat_name(rival): rival for rival in Rival}


def rival_named(name: str) -> Rival | None:
    return _BY_SEAT_NAME.get(name)


def seated_player(game: str, name: str, remote: bool) -> Player:
    """A player in a server's room, with the level of a computer."""
    rival = rival_named(name) if remote else None
    return Player(name, level_of(game, rival) if rival else None, remote)
