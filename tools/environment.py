"""Get a command running inside the checkout's .venv.

Run as a script, it exits with 0 if .venv is ready and with 1 if the next start has to install.
"""

# Every start passes through here twice, and importing pathlib would cost more than all the rest.
# ruff: noqa: PTH110, PTH118, PTH120, PTH123
import os
import sys
from os.path import dirname, exists, join, lexists, realpath

ROOT = dirname(dirname(realpath(__file__)))
VENV = join(ROOT, ".venv")
PYTHON = join(VENV, "Scripts", "python.exe") if sys.platform == "win32" else join(VENV, "bin", "python")
UNFINISHED = join(ROOT, ".venv.unfinished")
"""Exists while .venv is being changed, so it outlives a set-up that was cut short."""
WITHOUT_NUMBA = join(VENV, "without-numba")
"""Names the Python for which there was no numba. Any other gets a try of its own."""


def enter(extra: str = "") -> None:
    """Return only in an up-to-date .venv. Anywhere else, run the same command line there instead.

    `extra` names a set of optional dependencies in pyproject.toml.
    """
    if not _is_inside() or not is_ready(extra):
        _hand_over(extra)


def _hand_over(extra: str) -> None:
    # The libraries are compiled as they are first used, and only once if Python may keep the result.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if not is_ready(extra):
        from tools.install import install

        install(extra)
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
        if exists(WITHOUT_NUMBA) and _read(WITHOUT_NUMBA) != sys.version.encode():
            return False
        return has_base_python() and not exists(UNFINISHED) and _read(stamp_file(extra)) == stamp()
    except OSError:
        return False


def has_base_python() -> bool:
    """Whether the Python that made .venv is still there."""
    if sys.platform == "win32":  # There .venv holds no link to it, but a program that looks it up.
        return exists(PYTHON) and windows_base_exists(join(VENV, "pyvenv.cfg"))
    return exists(PYTHON)


def windows_base_exists(config: str) -> bool:
    """Whether the Python that a pyvenv.cfg names is installed, and not another version in its place."""
    try:
        lines = _read(config).decode().splitlines()
        settings = dict(line.split(" = ", 1) for line in lines if " = " in line)
        home, (major, minor, *_) = settings["home"], settings["version"].split(".")
    except (OSError, KeyError, ValueError):
        return False
    # The Microsoft Store's folder has no DLLs, and a python.exe that only lexists() is sure to see.
    replaced = exists(join(home, "python3.dll")) and not exists(join(home, f"python{major}{minor}.dll"))
    return lexists(join(home, "python.exe")) and not replaced


def _is_inside() -> bool:
    return realpath(dirname(sys.executable)) == realpath(dirname(PYTHON))


def _read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


if __name__ == "__main__":
    sys.exit(0 if is_ready() else 1)
