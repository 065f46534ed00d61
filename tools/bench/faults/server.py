"""The real server on loopback, with duels, a team and a saved game, played over the network."""

import json
import socket
import tempfile
import threading
from collections import deque
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from functools import cache
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random
from typing import Any, ClassVar

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.protocol import State
from websockets.uri import parse_uri

from game.server.limits import Limits
from game.server.server import Config, Server
from tools.bench.faults.subject import PATIENCE, STONES, Games, Subject

_DUELS = range(1, 4)
_TEAM = 9
_PLACES = [(x, y) for y in range(9) for x in range(9)]
"""The agent marks them in turn, so its mark tells how many of its commands the server has."""


class _Player:
    """Without the library's threads, which would take most of a round's time."""

    def __init__(self, stack: ExitStack, port: int, token: str = "") -> None:
        self._socket = stack.enter_context(socket.create_connection(("127.0.0.1", port), PATIENCE))
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._protocol = ClientProtocol(parse_uri(f"ws://127.0.0.1:{port}/"))
        self._heard: deque[dict[str, Any]] = deque()
        self.last: dict[str, Any] = {}
        self._protocol.send_request(self._protocol.connect())
        self._flush()
        while self._protocol.state is State.CONNECTING:
            self._receive()
        self.send("hello", version=1, name="Bot", token=token)
        self.token: str = self.expect("welcome")["token"]
        self.seated: bool = self.expect("where")["seated"]

    def send(self, kind: str, **fields: object) -> None:
        self._protocol.send_text(json.dumps({"type": kind, **fields}).encode())
        self._flush()

    def expect(self, kind: str, **fields: object) -> dict[str, Any]:
        while True:
            while not self._heard:
                self._receive()
            message = self._heard.popleft()
            if message["type"] == "error":
                raise RuntimeError(f"the server refuses: {message}")
            if message["type"] == kind and fields.items() <= message.items():
                self.last = message
                return message

    def _flush(self) -> None:
        self._socket.sendall(b"".join(self._protocol.data_to_send()))

    def _receive(self) -> None:
        if not (data := self._socket.recv(65536)):
            raise ConnectionError("the server has hung up")
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if isinstance(event, Frame) and event.opcode is Opcode.TEXT:
                self._heard.append(json.loads(bytes(event.data)))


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
        data, self._tokens, games = _server_file()
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self._port = probe.getsockname()[1]
        (self.folder / f"server-{self._port}.sqlite3").write_bytes(data)
        self.ledger.audit(games)

    def open_rooms(self) -> tuple[dict[int, list[str]], Games]:
        """Returns each room's tokens, and the games."""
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
        games = self._games(players[0])
        self.stop()
        return self._tokens, games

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
        return self._games(players[0])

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

    def stop(self) -> None:
        self._sockets.close()  # Or the server would wait for each to answer its farewell.
        super().stop()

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

    def _games(self, asker: _Player) -> Games:
        games = {str(room): self._moves(room) for room in self._rooms}
        asker.send("inquire")
        saves = [save["id"] for save in asker.expect("teams")["saved"] if not save.get("automatic")]
        return games | {save: ["saved"] for save in saves}


@cache
def _server_file() -> tuple[bytes, dict[int, list[str]], Games]:
    with tempfile.TemporaryDirectory() as folder, closing(ServerSubject(Path(folder), Random())) as subject:
        tokens, games = subject.open_rooms()
        return subject.path.read_bytes(), tokens, games


def _main(pipe: Connection, folder: Path, port: int) -> None:
    config = Config(folder, port=port, seed=1, limits=Limits(ping_seconds=2 * PATIENCE))
    server = Server(config, lambda entry: pipe.send(entry.code))

    def await_quit() -> None:
        with suppress(EOFError):
            pipe.recv()
        server.command("quit")

    threading.Thread(target=await_quit, daemon=True).start()
    server.run(lambda addresses: pipe.send(addresses[0].port))
