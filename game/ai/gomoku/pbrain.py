"""pbrain-quadrille: Quadrille's Gomoku engine, speaking the Gomocup protocol on standard input and output."""

import argparse
import os
import sys
from collections.abc import Iterator
from functools import cache
from queue import SimpleQueue
from threading import Event, Thread
from typing import TYPE_CHECKING

from game import __version__
from game.ai.contract import COMPILING, Control, Handicap
from game.ai.gomoku.loading import wait_for_engine
from game.ai.gomoku.protocol import STOPS, Brain, split_command

if TYPE_CHECKING:
    from game.ai.gomoku.engine import Engine


def _send(line: str) -> None:
    print(line, flush=True)


def _report(status: str) -> None:
    if status == COMPILING:
        _send("MESSAGE compiling the engine, which takes about 30 s the first time")


def _warn(handicap: Handicap) -> None:
    _send(f"MESSAGE the engine is slow and weak, as it cannot use numba: {handicap.error!a}")


@cache
def _load_engine() -> "Engine":
    engine = wait_for_engine(Control(report=_report, warn=_warn))
    assert engine is not None, "nothing stops this wait"
    return engine


def _read_ahead(lines: Iterator[str], queue: SimpleQueue[tuple[str, Event] | None]) -> None:
    """Pairs each line with an event that a later YXSTOP sets.

    The end of the input stops an analysis too, but not a move: a script may send all its lines at once.
    """
    moves, analyses = Event(), Event()
    try:
        for line in lines:
            command = split_command(line)[0]
            queue.put((line, analyses if command == "YXNBEST" else moves))
            if command == "END":
                break
            if command in STOPS:
                moves.set()
                analyses.set()
                moves, analyses = Event(), Event()
    finally:
        analyses.set()
        queue.put(None)


def _commands(brain: Brain) -> Iterator[tuple[str, Event | None]]:
    # Not sys.stdin itself: Python aborts at exit if a thread is still reading that.
    stream = open(sys.stdin.fileno(), "rb", closefd=False)  # noqa: SIM115
    lines = (line.decode("utf-8-sig", errors="replace") for line in stream)
    # On Windows a read that waits on a pipe can hold up the loading of a DLL, so the engine loads first.
    for line in lines:
        yield line, None
        if brain.is_started:
            break
    queue: SimpleQueue[tuple[str, Event] | None] = SimpleQueue()
    Thread(target=_read_ahead, args=(lines, queue), name="reader", daemon=True).start()
    yield from iter(queue.get, None)


def main() -> int:
    parser = argparse.ArgumentParser(prog="pbrain-quadrille", description=__doc__)
    parser.add_argument("--version", action="version", version=__version__)
    parser.parse_args()
    brain = Brain(_load_engine, _send)
    try:
        for line, stop in _commands(brain):
            for reply in brain.answer(line, stop):
                _send(reply)
            if brain.ended:
                break
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The host has gone. Python would complain at exit of output that it cannot flush.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


if __name__ == "__main__":
    sys.exit(main())
