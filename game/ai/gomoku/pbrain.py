"""pbrain-quadrille: Quadrille's Gomoku engine, speaking the Gomocup protocol on standard input and output."""

import argparse
import os
import sys
from functools import cache
from typing import TYPE_CHECKING

from game import __version__
from game.ai.contract import COMPILING, Control, Handicap
from game.ai.gomoku.loading import wait_for_engine
from game.ai.gomoku.protocol import Brain

if TYPE_CHECKING:
    from game.ai.gomoku.engine import Engine


def _report(status: str) -> None:
    if status == COMPILING:
        print("MESSAGE compiling the engine, which takes about 20 s the first time", flush=True)


def _warn(handicap: Handicap) -> None:
    print(f"MESSAGE the engine is slow and weak, as it cannot use numba: {handicap.error!a}", flush=True)


@cache
def _load_engine() -> "Engine":
    engine = wait_for_engine(Control(report=_report, warn=_warn))
    assert engine is not None, "nothing stops this wait"
    return engine


def main() -> int:
    parser = argparse.ArgumentParser(prog="pbrain-quadrille", description=__doc__)
    parser.add_argument("--version", action="version", version=__version__)
    parser.parse_args()
    brain = Brain(_load_engine)
    try:
        for line in sys.stdin.buffer:
            for reply in brain.answer(line.decode("utf-8-sig", errors="replace")):
                print(reply, flush=True)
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
