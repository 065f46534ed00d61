"""What a server sends is not trusted: only messages that pass here reach the model and the scenes."""

from collections.abc import Callable
from typing import Any

import msgspec

from game.core.errors import Refusal
from game.core.match import ENDINGS
from game.net import messages as wire
from game.net.nonsense import Nonsense, need
from game.net.team_checks import TeamChecker
from game.rules.catalogue import read_options, replay, rules_for
from game.rules.in_a_row import RowView
from game.rules.lines_together import LINES_TOGETHER
from game.rules.sea_battle import FieldView, SeaBattleOptions, SeaBattleView, Shot, check_fleet, why_not_here
from game.table.table import Request

_WINS = {"line", "fleet_sunk", *ENDINGS} - {"draw"}
_DRAWS = {"board_full", "no_legal_move", "draw"}


class Checker:
    """Reads the messages of one connection, in order."""

    def __init__(self) -> None:
        self._name: str | None = None
        self._where = wire.Where()
        self._team = TeamChecker()

    def read(self, data: bytes | str) -> tuple[wire.FromServer, Any]:
        """The message, and the whole view or record that it brings. Raises `Nonsense`."""
        try:
            message = wire.from_server.decode(data)
            return message, self._check(message)
        except (*wire.UNREADABLE, Refusal) as error:
            raise Nonsense(str(error)) from error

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
            case wire.Result():
                record = message.record
                need(rules_for(record.game).view_type in _VIEW_CHECKS, "game")
                need(not record.undone and replay(record).outcome is not None, "record")
                for player in record.players:
                    msgspec.convert(player.name, wire.Name)
                    need(player.level is None, "player")
            case wire.Said():
                need((message.sender is None) == (message.scope == "server"), "sender")
                need((message.to is not None) == (message.scope == "private"), "addressee")
        return None


def _check_room(room: wire.RoomInfo) -> None:
    rules = rules_for(room.setup.game)
    need(len(room.players) <= room.capacity == rules.seats, "room")
    if rules.game == LINES_TOGETHER.game:
        need(room.stage != "waiting" and room.setup.clock is None, "room")
    else:
        need(rules.view_type in _VIEW_CHECKS and (room.stage == "waiting" or room.full), "room")
    rules.start(read_options(room.setup.game, room.setup.options), 0)


def _read_view(state: wire.State, where: wire.Where) -> Any:
    if where.room is None:
        raise Nonsense("a game outside a room")
    setup = where.room.setup
    view_type = rules_for(setup.game).view_type
    need(view_type in _VIEW_CHECKS, "game")
    view = msgspec.json.decode(state.view, type=view_type)
    need(view.options == read_options(setup.game, setup.options), "options")
    need((state.seat is not None) == where.seated, "seat")
    need(bool(state.to_act) == (state.outcome is None), "turn")
    if outcome := state.outcome:
        need(outcome.winner in (None, 0, 1), "winner")
        need(outcome.reason in (_DRAWS if outcome.winner is None else _WINS), "reason")
    if offer := state.offer:
        need(offer.seat in (0, 1) and offer.request in (Request.DRAW, Request.UNDO, Request.REMATCH), "offer")
    _VIEW_CHECKS[view_type](view, state)
    return view


def _check_row(view: RowView, state: wire.State) -> None:
    holds, stones = view.options.grid.holds, set(view.moves)
    need(len(stones) == len(view.moves) and all(map(holds, stones)), "stones")
    need(stones.issuperset(view.line) and len(set(view.line)) == len(view.line), "line")
    if state.outcome and state.outcome.reason == "line":
        need(len(view.line) >= view.options.length, "line")
    else:
        need(not view.line, "line")
    need(all(holds(cell) and cell not in stones for cell, _ in view.forbidden), "forbidden points")
    need(state.to_act in ((), (view.to_move,)), "turn")
    need(state.cause != "move" or bool(stones), "move")


def _check_battle(view: SeaBattleView, state: wire.State) -> None:
    need(view.seat == state.seat and view.over == (state.outcome is not None), "seat")
    unplaced = tuple(seat for seat, field in enumerate(view.fields) if not field.placed)
    if view.over or unplaced:
        need(view.turn is None and (view.over or state.to_act == unplaced), "turn")
    else:
        need(state.to_act == (view.turn,), "turn")
    for owner, field in enumerate(view.fields):
        need(bool(field.fleet) == (field.placed and (view.over or owner == view.seat)), "fleet")
        need(not (unplaced and field.shots), "shots")
        _check_field(view.options, field)
    need(len(view.events) <= 1, "events")
    for fired in view.events:
        need(fired.seat in (0, 1), "shooter")
        field = view.fields[1 - fired.seat]
        need(field.shots[-1:] == (Shot(fired.cell, fired.result),), "shot")
        need((fired.sunk is not None) == (fired.result == "sunk"), "sinking")
        need(fired.sunk in (None, *field.sunk) and set(fired.ring) <= set(field.ring), "sinking")


def _check_field(options: SeaBattleOptions, field: FieldView) -> None:
    known = field.known
    need(len(known) == len(field.shots) + len(field.ring) and all(map(options.grid.holds, known)), "cells")
    lengths = sorted((*field.afloat, *(ship.length for ship in field.sunk)), reverse=True)
    need(tuple(lengths) == options.ships, "ships")
    for index, ship in enumerate(field.sunk):
        need(why_not_here(options, field.sunk[:index], ship) is None and known >= set(ship.cells), "wreck")
    if field.fleet:
        check_fleet(options, field.fleet)
        hulls = {cell for ship in field.fleet for cell in ship.cells}
        need(set(field.sunk) <= set(field.fleet), "wreck")
        need(all((cell in hulls) == (result != "miss") for cell, result in field.shots), "hits")


_VIEW_CHECKS: dict[type, Callable[[Any, wire.State], None]] = {
    RowView: _check_row,
    SeaBattleView: _check_battle,
}
