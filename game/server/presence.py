"""Tells the chat who has come and who has gone."""

from game.net import messages as wire
from game.server.hub import Hub
from game.server.limits import Allowance
from game.server.part import Part
from game.server.room import User


class PresenceNews(Part):
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._here: set[User] = set()
        self._allowance = Allowance(hub.limits.comings)

    def arrived(self, user: User) -> None:
        if user not in self._here:
            self._tell(wire.Presence(user.name, True))
            self._here.add(user)

    def departed(self, user: User) -> None:
        if user in self._here:
            self._here.remove(user)
            self._tell(wire.Presence(user.name, False))

    def _tell(self, news: wire.Presence) -> None:
        # In a crowd it would drown the talk, and cost a write to every connection.
        if len(self._here) < wire.PEOPLE_A_PAGE and self._allowance.spend():
            for user in self._here:
                self._hub.send(user, news)
