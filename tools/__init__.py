"""Checks, benchmarks, and what makes the art and the music."""

import sys

# Here, and in syntax that any Python reads, because main.py and every tool import this first.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        "Quadrille needs Python 3.11 or newer, and this is Python " + sys.version.split()[0] + ".\n"
        "Install a current one from https://www.python.org/downloads/ and start Quadrille with it."
    )
