"""The real server on loopback, with duels, a team and a saved game, played over the network."""

import json
import threading
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random
from typing import Any, ClassVar

from websockets.sync.client import connect

from game.server.limits import Limits, Rate
from game.server.server import Config, Server
from tools.bench.faults.subject import PATIENCE, STONES, Games, Subject

_DUELS = range(1, 6)
_TEAM = 9
_PLACES = [(x, y) for y in range(9) for x in range(9)]
"""The agent marks them in turn, so its mark tells how many of its commands the server has."""


class _Player:
    def __init__(self, stack: ExitStack, port: int, token: str = "") -> None:
        url = f"ws://127.0.0.1:{port}/"
        self._socket = stack.enter_context(connect(url, proxy=None, max_queue=None, close_timeout=0))
        self.last: dict[str, Any] = {}
        self.send("hello", version=1, name="Bot", token=token)
        self.token: str = self.expect("welcome")["token"]
        self.seated: bool = self.expect("where")["seated"]

    def send(self, kind: str, **fields: object) -> None:
        self._socket.send(json.dumps({"type": kind, **fields}))

    def expect(self, kind: str, **fields: object) -> dict[str, Any]:
        while True:
            message: dict[str, Any] = json.loads(self._socket.recv(PATIENCE))
            if message["type"] == "error":
                raise RuntimeError(f"the server refuses: {message}")
            if message["type"] == kind and fields.items() <= message.items():
                self.last = message
                return self.last


class ServerSubject(Subject):
    game_columns: ClassVar = {"rooms": "number", "moves": "room", "kept": "id"}

    def __init__(self, folder: Path, random: Random) -> None:
        super().__init__(folder, random)
        self._port, self._sockets = 0, ExitStack()
        self._tokens: dict[int, list[str]] = {}
        self._rooms: dict[int, list[_Player]] = {}
        self._marks = self._room = 0
        self._saving = True

    def prepare(self) -> None:
        self.launch()
        self._await_start()
        for room in (*_DUELS, _TEAM):
            players = [_Player(self._sockets, self._port) for _ in range(1 if room == _TEAM else 2)]
            for player in players:
                player.send(
                    "enter", room=room, setup={"game": "lines-together" if room == _TEAM else "gomoku"}
                )
                player.expect("where", seated=True)
                if room != _TEAM:
                    player.send("start")
            self._seat(room, players)
            self._tokens[room] = [player.token for player in players]
            self._begin(room)
            self.await_move()
        players[0].send("save")
        players[0].expect("saved")
        for save in self._saves():
            self.ledger.played(save, ["saved"], True)
        self.stop()

    def launch(self, full: bool = False) -> None:
        self._saving = True
        self._spawn(full, _main, self._port)

    def stored_games(self) -> Games:
        self._await_start()
        self._rooms = {}
        for room, tokens in self._tokens.items():
            players = [_Player(self._sockets, self._port, token) for token in tokens]
            if all(player.seated for player in players):
                self._seat(room, players)
        rooms = {str(room): self._moves(room) for room in self._rooms}
        return rooms | {save: ["saved"] for save in self._saves()}

    def begin_move(self) -> None:
        self._room = 0
        if self._rooms:
            self._begin(self.random.choice(list(self._rooms)))

    def await_move(self) -> None:
        if not (room := self._room):
            return
        for player in self._rooms[room]:
            if room == _TEAM:
                player.expect("change", done=self._marks)
            else:
                player.expect("state", revision=player.last["revision"] + 1)
        while self._pipe.poll():
            self._note(self._pipe.recv())
        self.ledger.played(str(room), self._moves(room), self._saving)

    def kill(self) -> None:
        super().kill()
        self._sockets.close()

    def _await_start(self) -> None:
        while isinstance(heard := self._hear(), str):
            self._note(heard)
        self._port = heard

    def _note(self, code: str) -> None:
        if code == "fault":
            raise RuntimeError("the server has logged a fault")
        self._saving = {"cannot_save": False, "saving_again": True}.get(code, self._saving)

    def _seat(self, room: int, players: list[_Player]) -> None:
        if room == _TEAM:
            mark = players[0].expect("world")["view"]["agents"][0].get("mark")
            self._marks = _PLACES.index(tuple(mark)) + 1 if mark else 0
        else:
            players.sort(key=lambda player: player.expect("state")["seat"])
        self._rooms[room] = players

    def _moves(self, room: int) -> Sequence[object]:
        return _PLACES[: self._marks] if room == _TEAM else self._rooms[room][0].last["view"]["moves"]

    def _begin(self, room: int) -> None:
        self._room, count = room, len(self._moves(room))
        player = self._rooms[room][count % len(self._rooms[room])]
        if room == _TEAM:
            (x, y), self._marks = _PLACES[count], count + 1
            player.send("act", command=f"mark {'abcdefghi'[x]}{y + 1}", serial=self._marks)
        else:
            player.send("play", move=STONES[count], revision=player.last["revision"])

    def _saves(self) -> list[str]:
        asker = _Player(self._sockets, self._port)
        asker.send("inquire")
        return [save["id"] for save in asker.expect("teams")["saved"] if not save.get("automatic")]


def _main(pipe: Connection, folder: Path, port: int) -> None:
    config = Config(folder, port=port, seed=1, limits=Limits(new_rooms=Rate(100, 100)))
    server = Server(config, lambda entry: pipe.send(entry.code))

    def await_quit() -> None:
        with suppress(EOFError):
            pipe.recv()
        server.command("quit")

    threading.Thread(target=await_quit, daemon=True).start()
    server.run(lambda addresses: pipe.send(addresses[0].port))
