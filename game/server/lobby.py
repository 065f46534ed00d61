"""The lobby's lists. Each viewer gets one page, and only when that page has changed."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from itertools import islice

from game.net import messages as wire
from game.net.dialect import Dialect
from game.server.pace import Steps
from game.server.room import Room, User


def _reads_any_room(user: User) -> bool:
    """A version 1 window disconnects for good if a listed room has a game or an option that it lacks."""
    return user.peer is not None and user.peer.dialect.version > 1


class Lobby:
    def __init__(
        self, rooms: Mapping[int, Room], online: Mapping[User, object], send: Callable[[User, bytes], None]
    ) -> None:
        self._rooms, self._online, self._send = rooms, online, send
        self._pages: dict[User, wire.Browse] = {}
        self._viewers: dict[User, bytes] = {}
        """Those in the lobby, and what each has last been sent."""

    @property
    def viewers(self) -> Iterable[User]:
        return self._viewers.keys()

    def arrive(self, user: User) -> None:
        self._viewers[user] = b""
        self.browse(user, self._pages.get(user, wire.Browse()))

    def depart(self, user: User) -> None:
        self._viewers.pop(user, None)

    def forget(self, user: User) -> None:
        self.depart(user)
        self._pages.pop(user, None)

    def browse(self, user: User, pages: wire.Browse) -> None:
        self._pages[user] = pages
        page = self._page(pages, self._listed(_reads_any_room(user)))
        self._send(user, page)
        if user in self._viewers:
            self._viewers[user] = page

    def refresh(self) -> Steps[None]:
        listed = cache(self._listed)
        page_for = cache(lambda pages, every_room: self._page(pages, listed(every_room)))
        for user in list(self._viewers):
            if user in self._viewers:
                page = page_for(self._pages[user], _reads_any_room(user))
                if page != self._viewers[user]:
                    self._viewers[user] = page
                    self._send(user, page)
            yield

    def _listed(self, every_room: bool) -> list[Room]:
        first, rooms = Dialect(), map(self._rooms.__getitem__, sorted(self._rooms))
        return [room for room in rooms if every_room or first.plays(room.setup.game, room.rules_version)]

    def _page(self, pages: wire.Browse, listed: list[Room]) -> bytes:
        rooms_page = min(pages.rooms_page, wire.page_count(len(listed), wire.ROOMS_A_PAGE) - 1)
        people_page = min(pages.people_page, wire.page_count(len(self._online), wire.PEOPLE_A_PAGE) - 1)
        first_room, first_person = rooms_page * wire.ROOMS_A_PAGE, people_page * wire.PEOPLE_A_PAGE
        rooms = tuple(room.info() for room in listed[first_room : first_room + wire.ROOMS_A_PAGE])
        people = tuple(
            wire.Person(user.name, user.room.number if user.room else wire.LOBBY)
            for user in islice(self._online, first_person, first_person + wire.PEOPLE_A_PAGE)
        )
        return wire.encode(wire.Lobby(rooms, rooms_page, len(listed), people, people_page, len(self._online)))
