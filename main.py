"""Start Quadrille. The first run installs it into .venv, beside this file."""

import os
import sys

# The computer player's process imports this file again, and must not open a second window.
if __name__ == "__main__":
    # Kept to syntax that an old Python reads, so that it gets as far as a plain message.
    sys.path.insert(0, os.path.dirname(os.path.realpath(__file__)))  # noqa: PTH120
    from tools.environment import enter

    enter()

    from game.cli import main

    sys.exit(main())
