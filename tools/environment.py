"""Get a command running inside the checkout's .venv.

Run as a script, it exits with 0 if .venv is ready and with 1 if the next start has to install.
"""

# Every start passes through here twice, and importing pathlib would cost more than all the rest.
# ruff: noqa: PTH110, PTH118, PTH120, PTH123
import os
import sys
from os.path import dirname, exists, join, realpath

ROOT = dirname(dirname(realpath(__file__)))
VENV = join(ROOT, ".venv")
PYTHON = join(VENV, "Scripts", "python.exe") if sys.platform == "win32" else join(VENV, "bin", "python")
UNFINISHED = join(ROOT, ".venv.unfinished")
"""Exists while .venv is being changed, so it outlives a set-up that was cut short."""


def enter(extra: str = "") -> None:
    """Return only in an up-to-date .venv. Anywhere else, run the same command line there instead.

    `extra` names a set of optional dependencies in pyproject.toml.
    """
    if not is_ready(extra):
        from tools.install import install

        install(extra)
    elif _is_inside():
        return
    command = [PYTHON, *sys.orig_argv[1:]]
    if sys.platform == "win32":  # Its exec would give the console back before the program ends.
        import signal
        import subprocess

        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def stamp_file(extra: str = "") -> str:
    return join(VENV, f"quadrille-{extra}.stamp" if extra else "quadrille.stamp")


def stamp() -> bytes:
    """What an installation depends on: where the checkout is, then what it asks for."""
    return os.fsencode(ROOT) + b"\0" + _read(join(ROOT, "pyproject.toml"))


def is_ready(extra: str = "") -> bool:
    # After a system upgrade, .venv's link can lead to a Python for which nothing is installed.
    if _is_inside() and not any(path.startswith(dirname(dirname(sys.executable))) for path in sys.path):
        return False
    try:
        return exists(PYTHON) and not exists(UNFINISHED) and _read(stamp_file(extra)) == stamp()
    except OSError:
        return False


def _is_inside() -> bool:
    return realpath(dirname(sys.executable)) == realpath(dirname(PYTHON))


def _read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


if __name__ == "__main__":
    sys.exit(0 if is_ready() else 1)
