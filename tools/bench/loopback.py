"""What the benchmarks of the server share: a server on loopback, light clients, and their figures."""

import os
import socket
import sqlite3
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Self

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.asyncio.server import broadcast
from websockets.protocol import State

from game.core.record import Record
from game.net import messages as wire
from game.net.address import parse_address
from game.net.dialect import hello
from game.rules.catalogue import read_options
from game.server.tables import SCHEMA

_WHOLE_TEXT = 0x81


class Listener(ClientConnection):
    """Reads in the socket's callback: thousands share one process, whose own delays count as latency."""

    _unread = b""

    @classmethod
    async def join(cls, url: str, name: str) -> Self:
        client = await connect(url, proxy=None, compression=None, ping_interval=None, create_connection=cls)
        assert isinstance(client, cls)
        client.tell(hello(name))
        return client

    def tell(self, message: wire.FromClient) -> None:
        broadcast([self], wire.encode(message).decode())

    def hear(self, message: wire.FromServer) -> None:
        raise NotImplementedError

    def data_received(self, data: bytes) -> None:
        """Cuts out the text frames itself, which costs far less than the library's general parser."""
        if self.protocol.state is State.CONNECTING:
            super().data_received(data)
            return
        data = self._unread + data
        while len(data) >= 2:
            head = {126: 4, 127: 10}.get(data[1], 2)
            end = head + (data[1] if head == 2 else int.from_bytes(data[2:head]))
            if len(data) < end:
                break
            if data[0] == _WHOLE_TEXT:
                self.hear(wire.from_server.decode(data[head:end]))
            else:
                super().data_received(data[:end])
            data = data[end:]
        self._unread = data


def usage(pid: int) -> tuple[float, float]:
    """Peak megabytes and processor seconds so far; where there is no /proc, the present size from ps."""
    folder = Path(f"/proc/{pid}")
    if folder.exists():
        peak = int((folder / "status").read_text().partition("VmHWM:")[2].split()[0])
        ticks = (folder / "stat").read_text().rpartition(")")[2].split()[11:13]
        return peak * 1024 / 1e6, sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")
    size, used = subprocess.check_output(["ps", "-o", "rss=,time=", "-p", str(pid)], text=True).split()
    return int(size) * 1024 / 1e6, sum(float(part) * 60**n for n, part in enumerate(used.split(":")[::-1]))


def percentiles(delays: list[float]) -> dict[str, float | None]:
    ranked = sorted(delays)
    return {
        name: round(1000 * ranked[min(len(ranked) - 1, int(share * len(ranked)))], 2) if ranked else None
        for name, share in (("p50_ms", 0.5), ("p99_ms", 0.99), ("max_ms", 1))
    }


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def write_saves(folder: Path, port: int, games: Sequence[Record]) -> list[str]:
    """Games of Lines Together, in a version 1 file, which every release reads. Returns their ids."""
    ids = [f"{number:015x}1" for number in range(len(games))]
    with closing(sqlite3.connect(folder / f"server-{port}.sqlite3", isolation_level=None)) as connection:
        SCHEMA.migrate(connection, up_to=1)
        for save, record in zip(ids, games, strict=True):
            about = wire.SavedGame(save, ("Ann",), 0, 0, read_options(record.game, record.options), False)
            written = msgspec.to_builtins(about) | {"options": record.options}
            values = (save, wire.encode(written), wire.encode(record))
            connection.execute("INSERT INTO kept VALUES (NULL, ?, ?, ?)", values)
    return ids


@contextmanager
def running_server(
    clients: int, folder: Path | None = None, port: int = 0, source: Path | None = None
) -> Iterator[tuple[str, int]]:
    """Its URL and its process id. `source` is another copy of Quadrille to run it from."""
    if sys.platform == "win32":
        raise SystemExit("This benchmark reads the server's memory in a way that needs Linux or macOS.")
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, clients + 64), hard))
    with tempfile.TemporaryDirectory() as empty:
        options = [
            "--data-dir",
            str(folder or empty),
            "--host",
            "127.0.0.1",
            "--port",
            str(port),
            "--no-discovery",
        ]
        command = [sys.executable, "-m", "game", "serve", *options]
        with subprocess.Popen(
            command, cwd=source, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True
        ) as server:
            assert server.stdout is not None
            url = parse_address(server.stdout.readline().split()[-1]).url
            drain = threading.Thread(target=server.stdout.read)
            drain.start()
            try:
                yield url, server.pid
            finally:
                server.terminate()
                drain.join()
