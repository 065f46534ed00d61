"""What a server sends is not trusted: only messages that pass here reach the model and the scenes."""

from typing import Any

import msgspec

from game.core.errors import Refusal, need
from game.core.match import AGREED_DRAW, ENDINGS
from game.net import messages as wire
from game.net.team_checks import TeamChecker
from game.rules.catalogue import has_rooms, is_duel, read_options, replay, rules_for
from game.table.table import Request


class ProtocolError(Exception):
    """The server has sent something that no Quadrille server would."""


class Checker:
    """Reads the messages of one connection, in order."""

    def __init__(self) -> None:
        self._name: str | None = None
        self._where = wire.Where()
        self._tournament_setup: wire.Setup | None = None
        self._team = TeamChecker()

    def read(self, data: bytes | str) -> tuple[wire.FromServer, Any]:
        """The message, and the whole view or record that it brings. Raises `ProtocolError`."""
        try:
            message = wire.from_server.decode(data)
            return message, self._check(message)
        except (*wire.UNREADABLE, Refusal) as error:
            raise ProtocolError(str(error)) from error

    def _check(self, message: wire.FromServer) -> Any:
        if not isinstance(message, wire.Bye):
            need(isinstance(message, wire.Welcome) == (self._name is None), "order")
        match message:
            case wire.Welcome():
                self._name = message.name
            case wire.Lobby():
                need(message.rooms_page < message.rooms_pages, "page")
                need(message.people_page < message.people_pages, "page")
                for room in message.rooms:
                    if not room.needs_newer:
                        _check_room(room)
            case wire.Where():
                players = message.room.players if message.room else ()
                need(message.seated == any(player.name == self._name for player in players), "seat")
                if message.room:
                    _check_room(message.room)
                if (message.room and message.room.number) != (self._where.room and self._where.room.number):
                    self._team = TeamChecker()
                self._where = message
            case wire.World():
                return self._team.world(message, self._where)
            case wire.Change():
                return self._team.change(message)
            case wire.Part():
                return self._team.part(message)
            case wire.State():
                return _read_view(message, self._where)
            case wire.Standings(tournament=wire.Tournament() as tournament):
                need(is_duel(tournament.setup.game), "game")
                _check_options(tournament.setup)
                need(all(len(p.marks) in (0, len(p.players)) for p in tournament.pairings), "marks")
                self._tournament_setup = tournament.setup
            case wire.Board():
                need(message.room.setup == self._tournament_setup, "game")
                _check_room(message.room)
                return _read_view(message.state, wire.Where(message.room))
            case wire.Challenges():
                for invitation in message.received + message.sent:
                    need(has_rooms(invitation.setup.game), "game")
                    _check_options(invitation.setup)
            case wire.Result() | wire.Watched():
                record = message.record
                need(is_duel(record.game), "game")
                need(not record.undone and replay(record).outcome is not None, "record")
                for player in record.players:
                    msgspec.convert(player.name, wire.Name)
                    need(player.level is None, "player")
            case wire.Said():
                need((message.sender is None) == (message.scope == "server"), "sender")
                need((message.to is not None) == (message.scope == "private"), "addressee")
        return None


def _check_options(setup: wire.Setup) -> None:
    rules_for(setup.game).start(read_options(setup.game, setup.options), 0)


def _check_room(room: wire.RoomInfo) -> None:
    need(not room.needs_newer, "game")
    rules = rules_for(room.setup.game).as_of(room.rules_version)
    need(len(room.players) <= room.capacity == rules.seats, "room")
    need(room.outcome is None or (room.full and room.outcome.winner in (None, 0, 1)), "winner")
    if rules.real_time:
        need(room.stage != "waiting" and room.setup.clock is None, "room")
    else:
        need(is_duel(rules.game) and (room.stage == "waiting" or room.full), "room")
    rules.start(read_options(room.setup.game, room.setup.options), 0)


def _read_view(state: wire.State, where: wire.Where) -> Any:
    if where.room is None:
        raise ProtocolError("a game outside a room")
    setup, outcome = where.room.setup, state.outcome
    rules = rules_for(setup.game).as_of(where.room.rules_version)
    need(is_duel(rules.game), "game")
    view = msgspec.json.decode(state.view, type=rules.view_type)
    need(view.options == read_options(setup.game, setup.options), "options")
    need((state.seat is not None) == where.seated, "seat")
    need(bool(state.to_act) == (outcome is None), "turn")
    if offer := state.offer:
        need(offer.seat in (0, 1) and offer.request in (Request.DRAW, Request.UNDO, Request.REMATCH), "offer")
    need(outcome is None or outcome.winner in (None, 0, 1), "winner")
    if outcome and outcome.reason in ENDINGS:
        need((outcome.winner is None) == (outcome.reason == AGREED_DRAW), "reason")
        outcome = None
    return rules.check_view(view, state.seat, state.to_act, outcome)
