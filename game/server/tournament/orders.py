"""The console's `tournament` commands. The host's window gives the same ones."""

import re

import msgspec

from game.ai.cast import rival_named
from game.core.errors import Refusal
from game.net import messages as wire
from game.net.text import name_key
from game.server.hub import Hub
from game.server.room import User
from game.server.tournament.bulletin import describe
from game.server.tournament.director import Director

_OPEN = re.compile(r"(\S+)(?: (\d{1,6})(?:\+(\d{1,6}))?)?(?: (.+))?")


def obey(hub: Hub, line: str) -> None:
    director = next(part for part in hub.parts if isinstance(part, Director))
    word, _, rest = line.partition(" ")
    try:
        match word.lower(), rest:
            case "", "":
                _list_standings(hub, director)
            case "open", text if found := _OPEN.fullmatch(text):
                director.open(_setup(*found.groups()))
            case "add", name if name:
                user = User.of_rival(rival) if (rival := rival_named(name)) else hub.users.get(name_key(name))
                if user is None:
                    hub.log("no_such_player", name=name)
                    return
                director.enter(user)
            case "drop", name if name:
                entrants = director.event.entrants if director.event else []
                director.withdraw(
                    next((e.name for e in entrants if name_key(e.name) == name_key(name)), name)
                )
            case "start", "":
                director.start()
            case "end", "":
                director.end()
            case _:
                hub.log("tournament_help")
    except Refusal as refusal:
        hub.log("tournament_refused", cause=refusal.code.replace("_", " "))
    director.tick()


def _setup(game: str, seconds: str | None, increment: str | None, options: str | None) -> wire.Setup:
    try:
        times = {"seconds": int(seconds), "increment": int(increment or 0)} if seconds else None
        clock = msgspec.convert(times, wire.TimeControl | None)
    except msgspec.ValidationError:
        raise Refusal("bad_clock") from None
    try:
        return wire.Setup(game, msgspec.json.decode(options or "{}", type=dict), clock)
    except wire.UNREADABLE:
        raise Refusal("bad_options") from None


def _list_standings(hub: Hub, director: Director) -> None:
    if director.event is None:
        hub.log("tournament_help")
        return
    for row in describe(director.event).standings:
        hub.log("standing", place=row.place, name=row.name, points=f"{row.points:g}")
