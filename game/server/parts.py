"""The parts of a server. One line here gives a part its messages and the hub's news."""

from collections.abc import Callable

from game.server.arranging import Arranging
from game.server.cast import Cast
from game.server.challenges import Challenges
from game.server.clock_keeper import ClockKeeper
from game.server.hub import Hub
from game.server.part import Part
from game.server.presence import PresenceNews
from game.server.seating import Seating
from game.server.tournament.director import Director

PARTS: tuple[Callable[[Hub], Part], ...] = (
    Seating,  # Opening, entering and leaving rooms.
    Arranging,
    Challenges,
    PresenceNews,
    ClockKeeper,
    Cast,  # Computers in free seats.
    Director,  # Tournaments.
)
