"""Real servers, players and a cutting proxy on loopback, for the tests of the server and the client."""

import json
import queue
import select
import shutil
import socket
import sqlite3
import subprocess
import sys
import threading
import time
from collections import deque
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect
from websockets.sync.server import serve

from game.net.address import Address, parse_address
from game.net.client import Client, Setup
from game.server.limits import Limits
from game.server.server import Config, Server
from game.table.table import Refused, Snapshot

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "tests" / "samples"
PATIENCE = 15
SMALL_SEA = {"game": "sea-battle", "options": {"size": 6, "ships": [2, 1]}}
TOGETHER = {"game": "lines-together"}
NOUGHTS = {"game": "tic-tac-toe", "options": {"width": 3, "height": 3, "length": 3}}


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.002)
    return value


class Bot:
    """Speaks plain JSON, as a program written from docs/developers/protocol.md would."""

    def __init__(self, connection):
        self.connection, self.heard, self.state = connection, [], None

    def send(self, kind, **fields):
        self.connection.send(json.dumps({"type": kind, **fields}))

    def expect(self, kind, **fields):
        deadline = time.monotonic() + PATIENCE
        while True:
            self.heard.append(self.connection.recv(max(0, deadline - time.monotonic())))
            message = json.loads(self.heard[-1])
            if message["type"] == "state":
                self.state = message
            if message["type"] == kind and fields.items() <= message.items():
                return message

    def refusal(self, kind, **fields):
        self.send(kind, **fields)
        return self.expect("error")["code"]

    def play(self, move, *others):
        revision = self.state["revision"]
        self.send("play", move=move, revision=revision)
        for bot in (self, *others):
            bot.expect("state", revision=revision + 1)

    def ask(self, request):
        self.send("ask", request=request, revision=self.state["revision"])

    def open(self, setup):
        """Returns the new room's number."""
        self.send("create", setup=setup)
        return self.expect("where", seated=True)["room"]["number"]

    def teams(self):
        self.send("inquire")
        return self.expect("teams")

    def close_code(self):
        try:
            self.expect("nothing")
        except ConnectionClosed as closed:
            return closed.rcvd.code if closed.rcvd else None


class Window:
    """The game's client, polled as a frame loop would."""

    def __init__(self, client):
        self.client, self.events, self.updates, self.table = client, [], [], None

    def until(self, condition):
        def frame():
            self.events += self.client.poll()
            while self.table and (update := self.table.poll()):
                self.updates.append(update)
            if self.client.table not in (None, self.table):
                self.table = self.client.table
                return frame()
            return condition()

        return until(frame)

    def reaches(self, state):
        self.until(lambda: self.client.status.state == state)
        return self.client.status

    def of(self, kind):
        return [item for item in self.events + self.updates if isinstance(item, kind)]

    @property
    def last(self):
        return next(reversed(self.of(Snapshot)), None)

    def sees(self, condition):
        self.until(lambda: self.last and condition(self.last))
        return self.last

    def is_refused(self, code):
        return self.until(lambda: code in [refused.code for refused in self.of(Refused)])

    def play(self, move, *others):
        revision = self.last.revision
        self.table.submit(move)
        for window in (self, *others):
            window.sees(lambda snapshot: snapshot.revision > revision)


class Proxy:
    """Relays to a server until cut. Frozen, it swallows everything, as a dead line does.

    With a `delay`, everything takes that many seconds each way.
    """

    def __init__(self, target):
        self._target, self._pairs = target, {}
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = Address(port=self._listener.getsockname()[1])
        self.mode, self.delay, self._on_the_way = "open", 0, deque()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def close(self):
        self.mode = "closed"
        self._thread.join()

    def _run(self):
        while self.mode != "closed":
            for ready in select.select([self._listener, *self._pairs], [], [], 0.005)[0]:
                if ready is self._listener:
                    near, far = ready.accept()[0], socket.create_connection(self._target[:2])
                    self._pairs |= {near: far, far: near}
                elif ready in self._pairs:
                    self._relay(ready)
            while self._on_the_way and self._on_the_way[0][0] <= time.monotonic():
                _, end, data = self._on_the_way.popleft()
                with suppress(OSError):
                    end.sendall(data)
            if self.mode in ("cut", "closed"):
                for end in list(self._pairs):
                    self._hang_up(end)
        self._listener.close()

    def _relay(self, end):
        with suppress(OSError):
            if data := end.recv(65536):
                if self.mode == "open" and (self.delay or self._on_the_way):
                    self._on_the_way.append((time.monotonic() + self.delay, self._pairs[end], data))
                elif self.mode == "open":
                    self._pairs[end].sendall(data)
                return
        self._hang_up(end)

    def _hang_up(self, end):
        if other := self._pairs.pop(end, None):
            del self._pairs[other]
            end.close()
            other.close()


class Rig(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder, self.log, self.address, self.server = folder, [], None, None

    def serve(self, password="", certificate=None, port=0, **limits):
        limits = Limits(**{"lobby_seconds": 0.02} | limits)
        config = Config(self.folder / "server", "127.0.0.1", port, password, certificate, False, 1, limits)
        server, ready = Server(config, self.log.append), queue.Queue()
        thread = threading.Thread(target=server.run, args=(ready.put,), daemon=True)
        thread.start()
        self.server, self.stop = server, lambda: (server.command("quit"), thread.join(PATIENCE))
        self.callback(self.stop)
        [self.address] = ready.get(timeout=PATIENCE)

    def recite(self, lines):
        """Serve as one who only says these lines. Returns the list of what it hears."""
        heard = []

        def talk(connection):
            with suppress(ConnectionClosed):
                heard.append(json.loads(connection.recv()))
                for line in lines:
                    connection.send(line)
                heard.extend(map(json.loads, connection))

        server = self.enter_context(serve(talk, "127.0.0.1", 0))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.address = Address(port=server.socket.getsockname()[1])
        return heard

    def command(self, *options):
        common = ["--data-dir", str(self.folder / "server"), "--host", "127.0.0.1", "--no-discovery"]
        return [sys.executable, "-m", "game", "serve", *common, *options]

    def spawn(self, port=0, stdin=subprocess.DEVNULL, **options):
        pipes = {"stdin": stdin, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
        command = self.command("--port", str(port))
        process = self.enter_context(subprocess.Popen(command, cwd=ROOT, encoding="utf-8", **pipes))
        self.callback(process.kill)
        line = next(line for line in process.stdout if "Listening" in line)
        self.address = parse_address(line.split()[-1])
        return process

    def place_sample(self, version=1):
        """A duel in room 1 and a team in room 2, as the file of a server on a free port."""
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        path = self.folder / "server" / f"server-{port}.sqlite3"
        path.parent.mkdir()
        shutil.copyfile(SAMPLES / f"server-{version}.sqlite3", path)
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.execute("UPDATE rooms SET saved = ?", (time.time(),))
        return port, path

    @property
    def file(self):
        return self.folder / "server" / f"server-{self.address.port}.sqlite3"

    def logged(self, code):
        return [entry.values for entry in self.log if entry.code == code]

    def stranger(self, path="", **options):
        options = {"proxy": None, "max_queue": None, "close_timeout": 0.1} | options
        return Bot(self.enter_context(connect(self.address.url + path, **options)))

    def bot(self, name, **hello):
        bot = self.stranger()
        bot.send("hello", version=1, name=name, **hello)
        welcome = bot.expect("welcome")
        bot.name, bot.token = welcome["name"], welcome["token"]
        return bot

    def bots_playing(self, setup=None, room=1):
        """By seat."""
        bots = [self.bot("Ann"), self.bot("Bob")]
        for bot in bots:
            bot.send("enter", room=room, setup=setup or {})
            bot.expect("where", seated=True)
        for bot in bots:
            bot.send("start")
        return sorted(bots, key=lambda bot: bot.expect("state")["seat"])

    def window(self, name="Tom", address=None, **options):
        """All of them share one data folder."""
        client = Client(address or self.address, name, self.folder / "player", **options)
        self.callback(client.close)
        return Window(client)

    def windows_playing(self, setup=None, addresses=(None, None)):
        """By seat."""
        windows = []
        for name, address in zip(("Ann", "小林"), addresses, strict=True):
            windows.append(window := self.window(name, address))
            window.reaches("connected")
            window.client.enter(1, Setup(**setup) if setup else None)
            window.until(lambda: windows[-1].client.seated)
            window.client.start()
        return sorted(windows, key=lambda window: window.sees(bool).seat)

    def proxy(self):
        proxy = Proxy(self.address)
        self.callback(proxy.close)
        return proxy
