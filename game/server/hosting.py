"""Hosting from the game: a server in a process of its own, which ends when the game does.

Running games are in the data folder, so they go on when the player hosts again on the same port.
"""

import os
import threading
import time
from collections import deque
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any, ClassVar, Literal

from game.ai.worker_process import Link
from game.net.address import DEFAULT_PORT, Address
from game.server.log import CannotStart, Entry, entry

_SCROLL_BACK = 5000
_GRACE_SECONDS = 6


class HostedServer:
    """Call `poll` every frame; the attributes change only there. No method waits."""

    _last: ClassVar["HostedServer | None"] = None

    def __init__(
        self,
        folder: Path,
        host: str | None = None,
        port: int = DEFAULT_PORT,
        password: str = "",
        discovery: bool = True,
        seed: int | None = None,
    ) -> None:
        """Without a host, the server is open to the local network."""
        self.state: Literal["starting", "ready", "failed", "stopped"] = "starting"
        self.failure: Entry | None = None
        """port_busy, port_forbidden, bad_host, data_in_use, data_newer, data_unreadable or crashed."""
        self.addresses: list[Address] = []
        """To give out, the likeliest first."""
        self.own_address: Address | None = None
        """For the host's own `Client`."""
        self.log: deque[Entry] = deque(maxlen=_SCROLL_BACK)
        self.online = 0
        self.removed: list[str] = []
        """The names of those who are kept out."""
        self.host = host = (host or "").strip(" []") or None
        self._news: deque[tuple[str, Any]] = deque()
        self._commands: SimpleQueue[str] = SimpleQueue()
        self.quitting = False
        """Whether it has been told to. A signal stops it too."""
        self._config: dict[str, Any] = {"folder": folder, "host": host, "port": port, "password": password}
        self._config |= {"discovery": discovery, "seed": seed}
        self._start()

    def _start(self) -> None:
        last = HostedServer._last
        ending = last._thread if last and last.quitting else None
        self._thread: threading.Thread = threading.Thread(
            target=self._manage, args=(self._config, ending), daemon=True
        )
        self._thread.start()
        HostedServer._last = self

    def poll(self) -> list[Entry]:
        """The log's new entries, with the answers to commands. Every change of state brings one."""
        new = []
        for _ in range(len(self._news)):
            kind, value = self._news.popleft()
            if kind == "ready":
                self.state, self.addresses = "ready", value
                # Loopback where possible: it outlasts a change of network, and so does the seat's token.
                self.own_address = value[0] if self.host else Address(port=value[0].port)
                new += [entry("listening", address=address) for address in value]
            elif kind == "online":
                self.online = value
            else:
                self._note_removal(value)
                new.append(value)
                if kind == "failed":
                    self.state, self.failure = "failed", value
                elif kind == "stopped":
                    self.state = "stopped"
        self.log.extend(new)
        return new

    def command(self, line: str) -> None:
        """As on the console: who, rooms, say TEXT, kick NAME, allow NAME, stop ROOM or quit."""
        self.quitting |= line.strip().lower() == "quit"
        self._commands.put(line)

    def restart(self) -> None:
        """After it has failed, on the same port."""
        if self.addresses:
            self._config["port"] = self.addresses[0].port
        self.state, self.failure, self.online, self._commands = "starting", None, 0, SimpleQueue()
        self._start()

    def close(self) -> None:
        self.command("quit")

    def _note_removal(self, logged: Entry) -> None:
        name = str(logged.values.get("name"))
        if logged.code in ("kicked", "kept_out") and name not in self.removed:
            self.removed.append(name)
        elif logged.code == "allowed" and name in self.removed:
            self.removed.remove(name)

    def _manage(self, config: dict[str, Any], ending: threading.Thread | None) -> None:
        import multiprocessing

        if ending:
            ending.join(_GRACE_SECONDS)  # It still has the port.
        context = multiprocessing.get_context("spawn")
        last_word = ("failed", entry("crashed"))
        with suppress(OSError):
            link, far_end = context.Pipe()
            process = context.Process(target=_serve, args=(config, far_end), daemon=True)
            process.start()
            far_end.close()
            sender = threading.Thread(target=_forward, args=(self._commands, link), daemon=True)
            sender.start()
            with suppress(EOFError, OSError):
                while True:
                    kind, value = link.recv()
                    if kind in ("failed", "stopped"):
                        last_word = (kind, value)
                    elif kind != "log" or len(self._news) < _SCROLL_BACK:
                        self._news.append((kind, value))
            process.join()
            self._commands.put("quit")  # Fails on the broken pipe, which ends the sender.
            sender.join(1)
            link.close()
        self._news.append(last_word)


def _forward(source: SimpleQueue[Any], link: Link) -> None:
    with suppress(OSError):
        while (item := source.get()) is not None:
            link.send(item)


def _serve(config: dict[str, Any], link: Link) -> None:
    """The server's process."""
    import multiprocessing

    from game.server.server import Config, Server
    from game.storage.error_log import log_error

    news: SimpleQueue[tuple[str, Any] | None] = SimpleQueue()

    def write(logged: Entry) -> None:
        if logged.code != "listening":  # Made from "ready", so that they come together.
            news.put(("stopped" if logged.code == "stopped" else "log", logged))
        if logged.code in ("joined", "returned", "left", "dropped", "kicked"):
            news.put(("online", server.online))

    def listen() -> None:
        with suppress(EOFError, OSError):
            while True:
                server.command(link.recv())
        # The pipe closes however the game ends, SIGKILL included.
        server.command("quit")
        time.sleep(_GRACE_SECONDS)
        os._exit(1)

    multiprocessing.current_process().daemon = False  # Or it could not start its computers' workers.
    server = Server(Config(**config), write)
    server.own_process()
    sender = threading.Thread(target=_forward, args=(news, link), daemon=True)
    sender.start()
    threading.Thread(target=listen, daemon=True).start()
    try:
        server.run(lambda addresses: news.put(("ready", addresses)))
    except CannotStart as error:
        news.put(("failed", error.entry))
    except Exception as error:
        log_error(config["folder"], error)
        news.put(("failed", entry("crashed")))
    news.put(None)
    sender.join(2)
