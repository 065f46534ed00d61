"""A server on standard input and output. Each has a thread, so that neither can hold up the games."""

import io
import queue
import signal
import sys
import threading
import time
from contextlib import suppress

from game.server.log import CannotStart, Entry
from game.server.server import Config, Server

_WAITING_LINES = 20_000


def serve_in_terminal(config: Config) -> int:
    entries: queue.Queue[Entry | None] = queue.Queue(_WAITING_LINES)

    def write(entry: Entry | None) -> None:
        with suppress(queue.Full):
            entries.put_nowait(entry)

    server = Server(config, write)
    server.own_process()
    if sys.platform != "win32":
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)  # Or reading would suspend a background job.
    printer = threading.Thread(target=_print, args=(entries,), daemon=True)
    printer.start()
    threading.Thread(target=_read, args=(server,), daemon=True).start()
    try:
        server.run(lambda addresses: None)
    except CannotStart as error:
        print(f"{error}.", file=sys.stderr)
        return 1
    finally:
        write(None)
        printer.join(2)
    return 0


def _print(entries: queue.Queue[Entry | None]) -> None:
    # Unbuffered files of our own: a daemon thread must not hold the lock of sys.stdout at exit.
    with (
        suppress(OSError, ValueError, AttributeError),
        open(sys.stdout.fileno(), "wb", 0, closefd=False) as out,
    ):
        while entry := entries.get():
            stamp = time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(entry.when))
            out.write(f"{stamp} {entry}\n".encode("utf-8", "backslashreplace"))


def _read(server: Server) -> None:
    """The end of the input, or having none, leaves the server running."""
    with (
        suppress(OSError, ValueError, AttributeError),
        open(sys.stdin.fileno(), "rb", 0, closefd=False) as raw,
    ):
        for line in io.BufferedReader(raw):
            server.command(line.decode("utf-8", "replace"))
