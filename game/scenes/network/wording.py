"""The player's words for what a server says."""

from collections.abc import Iterable, Mapping

from game.net.client import Refused, Status
from game.net.messages import Presence, RoomInfo, Said, Setup
from game.rules.catalogue import read_options
from game.scenes.play.clocks import clock_name
from game.scenes.shell.kind import GameKind
from game.scenes.wording import joined, refusal_text, shown_name
from game.server.log import ENGLISH, Entry
from game.ui.i18n import N_, _

_FAILURES = {
    "refused": N_("The connection was refused: no server is running at this address and port."),
    "no_answer": N_("There was no answer. Check the address, the network and the host’s firewall."),
    "unknown_host": N_("No computer of this name was found."),
    "bad_certificate": N_("The server’s certificate cannot be trusted."),
    "dropped": N_("The connection was lost."),
    "wrong_password": N_("The password is wrong."),
    "too_many_tries": N_("Too many wrong passwords. Wait a little and try again."),
    "other_version": N_("The server runs another version of Quadrille. Update the older of the two."),
    "server_full": N_("The server is full."),
    "too_fast": N_("The server got too many messages from here."),
    "kicked": N_("The host has removed you from the server."),
    "replaced": N_("Another window has taken over your seat."),
    "shutdown": N_("The server has stopped."),
    "nonsense": N_("What answers at this address does not behave like a Quadrille server."),
}
_REFUSALS = {
    "bad_address": N_("That is not an address. It looks like 192.168.1.20 or 192.168.1.20:8888."),
    "bad_port": N_("A port is a number from 1 to 65535."),
    "bad_room_number": N_("A room’s number is from 1 to 9999."),
    "too_many_watchers": N_("This room has no place for another watcher."),
    "no_such_room": N_("That room has closed."),
    "room_closed": N_("The room has closed."),
    "already_here": N_("You are in this room already."),
    "too_many_rooms": N_("The server has no place for another room."),
    "needs_newer": N_("That game needs a newer Quadrille. Update to join it."),
    "older_server": N_(
        "The server’s Quadrille is too old for these options. Choose others, or ask the host to update."
    ),
    "in_game": N_("Finish or leave your game first."),
    "no_free_seat": N_("The room has no free seat."),
    "no_such_rival": N_("That rival does not play this game."),
    "too_many_computers": N_("The server has as many computer players as it can take."),
    "not_invited": N_("That room is by invitation. You may watch."),
    "not_for_two": N_("Only a game for two can take the place of another."),
    "watchers_only": N_("A watcher cannot write to a player until the game is over."),
    "entries_closed": N_("The tournament takes no more entries."),
    "no_tournament": N_("The tournament is over."),
    "chat_too_long": N_("The message is too long."),
    "no_such_player": N_("That player is not online."),
    "too_fast": N_("Not so fast. Wait a moment."),
}
_ABOUT_A_PERSON = {
    "player_busy": N_("{name} is in a game."),
    "player_away": N_("{name} has lost the connection."),
    "player_needs_newer": N_("{name} needs a newer Quadrille for this game."),
    "already_challenged": N_("{name} has not answered yet."),
    "recently_declined": N_("{name} has just declined. Try again in a few minutes."),
    "too_many_challenges": N_("Too many challenges. Ask {name} again in a few minutes."),
    "no_challenge": N_("The challenge from {name} no longer stands."),
    "challenge_declined": N_("{name} has declined."),
    "challenge_lapsed": N_("{name} did not answer."),
}
_CANNOT_HOST = {
    "port_busy": N_("Port {port} is in use. Stop the other server, or choose another port."),
    "port_forbidden": N_("Port {port} is not allowed. Choose one above 1023."),
}
_LOGGED_WORDS = {
    "waiting": N_("waiting"),
    "playing": N_("playing"),
    "over": N_("game over"),
    "line": N_("a line"),
    "fleet_sunk": N_("fleet sunk"),
    "resign": N_("resignation"),
    "timeout": N_("out of time"),
    "leave": N_("left the game"),
    "board_full": N_("full board"),
    "no_legal_move": N_("no legal move"),
    "draw": N_("agreement"),
    "passes": N_("two passes"),
    "score": N_("on points"),
    "wrong_password": N_("wrong password"),
    "too_many_tries": N_("wrong password"),
    "other_version": N_("another version"),
    "too_fast": N_("too many messages"),
    "malformed": N_("unreadable messages"),
}


def failure(status: Status, gave_password: bool) -> str:
    if status.cause == "wrong_password" and not gave_password:
        return _("This server asks for a password.")
    return _(_FAILURES.get(status.cause, _FAILURES["dropped"]))


def outage(status: Status) -> str:
    """While the client is trying to return."""
    if status.cause in ("shutdown", "refused"):
        return _("The server has stopped. Waiting for it…")
    return _("The connection is lost. Reconnecting…")


def refusal(refused: Refused, kinds: Iterable[GameKind] = ()) -> str:
    """`kinds` may have their own words for options that a server refuses."""
    if text := _ABOUT_A_PERSON.get(refused.code):
        return _(text).format(name=refused.detail)
    own = {code: text for kind in kinds for code, text in kind.refusals.items()}
    return refusal_text(refused.code, own | _REFUSALS)


def log_line(kinds: Mapping[str, GameKind], entry: Entry) -> str:
    values = dict(entry.values)
    if kind := kinds.get(str(values.get("game"))):
        values["game"] = kind.title
    for name in values.keys() & {"stage", "reason", "cause"}:
        if word := _LOGGED_WORDS.get(str(values[name])):
            values[name] = _(word)
    return _(_CANNOT_HOST.get(entry.code) or ENGLISH[entry.code]).format_map(values)


def said_text(line: Said) -> str:
    return (line.phrase and line.phrase.text(_)) or line.text


def room_name(number: int) -> str:
    return _("Room {number}").format(number=number)


def game_text(kinds: Mapping[str, GameKind], setup: Setup) -> str:
    return kinds[setup.game].describe(read_options(setup.game, setup.options))


def with_clock(text: str, setup: Setup) -> str:
    return f"{text} · {clock_name((setup.clock.seconds, setup.clock.increment))}" if setup.clock else text


def setup_text(kinds: Mapping[str, GameKind], setup: Setup) -> str:
    return with_clock(game_text(kinds, setup), setup)


def presence_text(news: Presence) -> str:
    return (_("{name} has come") if news.here else _("{name} has gone")).format(name=shown_name(news.name))


def room_news(kinds: Mapping[str, GameKind], room: RoomInfo) -> str:
    names = [shown_name(player.name) for player in room.players]
    if room.real_time:
        agents = _("{count} of {most} agents").format(count=len(names), most=room.capacity)
        over = [_("game over")] * (room.stage == "over")
        return " · ".join([agents, kinds[room.setup.game].progress_text(room.progress), *over])
    if len(names) < 2:
        text = _("{name} has lost the connection.") if room.deserted else _("{name} is waiting")
        return text.format(name="".join(names))
    if room.outcome and (winner := room.outcome.winner) is not None:
        return _("{winner} beat {loser}").format(winner=names[winner], loser=names[1 - winner])
    if room.outcome:
        return _("{first} and {second} drew").format(first=names[0], second=names[1])
    pair = _("{first} against {second}").format(first=names[0], second=names[1])
    if room.deserted:
        return joined(pair, _("nobody is here"))
    stages = {"waiting": _("getting ready"), "over": _("game over")}
    return f"{pair} · {stages.get(room.stage) or kinds[room.setup.game].progress_text(room.progress)}"
