"""The lobby's lists. Each viewer gets one page, and only when that page has changed."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from itertools import chain, filterfalse, islice
from typing import TypeVar

from game.net import messages as wire
from game.net.dialect import Dialect
from game.server.pace import Steps
from game.server.room import Room, User

T = TypeVar("T")


def _reads_any_room(user: User) -> bool:
    """A version 1 window disconnects for good if a listed room has a game or an option that it lacks."""
    return user.peer is not None and user.peer.dialect.version > 1


def _page_of(items: Iterable[T], comes_last: Callable[[T], bool], page: int, size: int) -> Iterable[T]:
    """Lazy, since most viewers want the first page of thousands."""
    ordered = chain(filterfalse(comes_last, items), filter(comes_last, items))
    return islice(ordered, page * size, (page + 1) * size)


class Lobby:
    def __init__(
        self, rooms: Mapping[int, Room], online: Mapping[User, object], send: Callable[[User, bytes], None]
    ) -> None:
        self._rooms, self._online, self._send = rooms, online, send
        self._pages: dict[User, wire.Browse] = {}
        self._viewers: dict[User, None] = {}
        self._sent: dict[User, bytes] = {}

    @property
    def viewers(self) -> Iterable[User]:
        """Those in the lobby."""
        return self._viewers.keys()

    def arrive(self, user: User) -> None:
        self._viewers[user] = None
        self.browse(user, self._pages.get(user, wire.Browse()))

    def depart(self, user: User) -> None:
        self._viewers.pop(user, None)

    def forget(self, user: User) -> None:
        self.depart(user)
        self._pages.pop(user, None)
        self._sent.pop(user, None)

    def browse(self, user: User, pages: wire.Browse) -> None:
        self._pages[user] = pages
        self._sent[user] = self._page(pages, self._listed(_reads_any_room(user)))
        self._send(user, self._sent[user])

    def refresh(self) -> Steps[None]:
        listed = cache(self._listed)
        page_for = cache(lambda pages, every_room: self._page(pages, listed(every_room)))
        waiting = [user for room in self._rooms.values() if room.stage == "waiting" for user in room.members]
        for user in [*self._viewers, *waiting]:
            # A version 2 window keeps the people in view while its room waits for a game.
            if user in self._viewers or _reads_any_room(user):
                page = page_for(self._pages.get(user, wire.Browse()), _reads_any_room(user))
                if page != self._sent.get(user):
                    self._sent[user] = page
                    self._send(user, page)
                yield

    def _listed(self, every_room: bool) -> list[Room]:
        first, rooms = Dialect(), map(self._rooms.__getitem__, sorted(self._rooms))
        return [room for room in rooms if every_room or first.plays(room.setup.game, room.rules_version)]

    def _page(self, pages: wire.Browse, listed: list[Room]) -> bytes:
        online = self._online
        rooms_page = min(pages.rooms_page, wire.page_count(len(listed), wire.ROOMS_A_PAGE) - 1)
        people_page = min(pages.people_page, wire.page_count(len(online), wire.PEOPLE_A_PAGE) - 1)
        shown = _page_of(listed, lambda room: room.deserted_for is not None, rooms_page, wire.ROOMS_A_PAGE)
        rooms = tuple(room.info() for room in shown)
        people = tuple(
            wire.Person(user.name, user.room.number if user.room else wire.LOBBY, user.playing)
            for user in _page_of(online, lambda user: user.playing, people_page, wire.PEOPLE_A_PAGE)
        )
        return wire.encode(wire.Lobby(rooms, rooms_page, len(listed), people, people_page, len(online)))
