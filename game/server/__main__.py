"""`python -m game.server`: the server alone, without the game's command line."""

import argparse
import sys
from pathlib import Path

from game.server import command

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m game.server", description="Run a Quadrille server.")
    parser.add_argument("--data-dir", type=Path)
    parser.add_argument("--host")
    parser.add_argument("--no-discovery", action="store_true")
    parser.add_argument("--seed", type=int)
    command.add_arguments(parser)
    sys.exit(command.run(parser.parse_args()))
