"""An engine's process, and the lines that go in and out. Nothing that it does can block or swamp us."""

import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, Literal

from game.ai import children
from game.core.errors import Refusal
from game.core.programs import outside_environment

Fault = Literal["unlisted", "missing", "no_start", "died", "silent", "floods", "error", "illegal"]

_LONGEST_LINE = 4096
_MOST_LINES = 100_000
"""In answer to one command. An analysis of five moves to depth 100 takes about 7,000."""
_MOST_BYTES = 8 << 20
_END_SECONDS = 0.5
_NO_CONSOLE = 0x08000000 if sys.platform == "win32" else 0


class EngineFailure(Refusal):
    """The detail is the engine's own words or the system's."""

    def __init__(self, code: Fault, detail: str = "") -> None:
        super().__init__(code, detail)


class EngineProcess:
    def __init__(self, command: Sequence[str], folder: Path | None) -> None:
        self._lines: SimpleQueue[str | EngineFailure] = SimpleQueue()
        self._orders: SimpleQueue[bytes] = SimpleQueue()
        self._line_count = self._byte_count = 0
        try:
            self._process = subprocess.Popen(
                command,
                cwd=folder,
                env=outside_environment(),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
                creationflags=_NO_CONSOLE,
            )
        except (OSError, ValueError) as error:
            is_missing = isinstance(error, FileNotFoundError) and not Path(command[0]).exists()
            cause = error.strerror if isinstance(error, OSError) else None
            raise EngineFailure("missing" if is_missing else "no_start", cause or "") from None
        self.pid = self._process.pid
        children.note(self.pid, True)
        Thread(target=self._read, args=(self._process.stdout,), daemon=True).start()
        Thread(target=self._write, args=(self._process.stdin,), daemon=True).start()

    def send(self, *lines: str) -> None:
        self._line_count = self._byte_count = 0
        self._orders.put("".join(line + os.linesep for line in lines).encode())

    def line(self, seconds: float) -> str | None:
        """The next, or None if none comes in time."""
        try:
            line = self._lines.get(timeout=seconds)
        except Empty:
            return None
        if isinstance(line, EngineFailure):
            raise line
        return line

    def close(self) -> None:
        self.send("END")
        self._orders.put(b"")
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_END_SECONDS)
        if sys.platform == "win32":
            self._process.kill()  # Its id may be another's by now.
        else:
            children.kill([self.pid])
        self._process.wait()
        children.note(self.pid, False)

    def _read(self, output: IO[bytes]) -> None:
        with output:
            for line in iter(partial(output.readline, _LONGEST_LINE), b""):
                self._line_count += 1
                self._byte_count += len(line)
                if self._line_count > _MOST_LINES or self._byte_count > _MOST_BYTES:
                    self._lines.put(EngineFailure("floods"))
                    return
                self._lines.put(line.decode(errors="replace").strip())
        self._lines.put(EngineFailure("died"))

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            for order in iter(self._orders.get, b""):
                pipe.write(order)
                pipe.flush()
