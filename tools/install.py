"""Make or mend .venv. Progress goes to standard error; a failure ends the program with a plain message."""

import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

from tools import environment
from tools.environment import PYTHON, is_ready, stamp, stamp_file

ROOT, VENV, UNFINISHED = Path(environment.ROOT), Path(environment.VENV), Path(environment.UNFINISHED)
_AGAIN = "Start it again to retry; your saved games are not affected."
_PIP_ENV = os.environ | {"PYTHONIOENCODING": ":backslashreplace"}
"""pip prints paths, which the code page of a pipe on Windows may be unable to spell."""


def install(extra: str) -> None:
    try:
        with ExitStack() as stack:
            _take_turn(stack)
            if not is_ready(extra):
                _install(extra)
    except KeyboardInterrupt:
        sys.exit(f"\nQuadrille's set-up was interrupted.\n{_AGAIN}")
    except OSError as error:
        sys.exit(f"\nQuadrille could not be set up in {VENV}: {error}.\n{_AGAIN}")


def _take_turn(stack: ExitStack) -> None:
    try:
        from game.storage.lock import locked
    except ImportError:
        sys.exit("Quadrille needs Python's sqlite3 module, and this Python was built without it.")
    wait = 0.0
    while True:
        try:
            return stack.enter_context(locked(ROOT / ".venv.lock", wait))
        except TimeoutError:
            if not wait:
                _say("Waiting for another Quadrille to finish setting up...")
            wait = 0.5  # Short, because Ctrl+C is not heard during a wait.


def _install(extra: str) -> None:
    wanted = stamp()
    _say(f"Setting up Quadrille in {VENV}. This happens once, and needs the internet.")
    start_afresh = UNFINISHED.exists() or _has_moved() or not _has_pip()
    UNFINISHED.touch()
    if start_afresh:
        _say("Creating the environment...")
        base_python = getattr(sys, "_base_executable", sys.executable)
        if VENV in Path(base_python).parents:  # A broken environment takes itself for its own base.
            base_python = os.path.realpath(base_python)
        made = subprocess.run([base_python, "-m", "venv", "--clear", VENV], capture_output=True)
        if made.returncode:
            _say((made.stdout + made.stderr).decode(errors="replace").strip())
            sys.exit(f"\nQuadrille could not be set up: Python could not create {VENV}.\n{_AGAIN}")
    _say("Installing the game's libraries and the tools..." if extra else "Installing libraries...")
    options = ["--disable-pip-version-check", "--no-input", "--editable", f".[{extra}]" if extra else "."]
    command = [PYTHON, "-m", "pip", "install", *options]
    status = subprocess.call(command, cwd=ROOT, stdout=sys.stderr, env=_PIP_ENV)
    if status:
        if status > 0:  # pip gave up in good order, so what is installed can stay.
            UNFINISHED.unlink()
        sys.exit(
            "\nQuadrille could not install its libraries; the reason is above.\n"
            f"Check the internet connection and the free disk space.\n{_AGAIN}"
        )
    _link_relatively()
    # Starting stays quick even where Python is told not to keep compiled files.
    subprocess.run([PYTHON, "-m", "compileall", "-qq", "game"], cwd=ROOT)
    for kind in {"", extra}:
        Path(stamp_file(kind)).write_bytes(wanted)
    UNFINISHED.unlink()
    _say("Quadrille is ready.")


def _link_relatively() -> None:
    """Python 3.11 reads .pth files in the system's code page, and can die of a Cyrillic or Chinese path."""
    for link in [*VENV.glob("lib/*/site-packages/*.pth"), *VENV.glob("Lib/site-packages/*.pth")]:
        if link.read_bytes().strip() == os.fsencode(ROOT):
            link.write_text(os.path.relpath(ROOT, link.parent) + "\n")


def _has_moved() -> bool:
    """An environment holds its own path in many files, so one that has moved is made again."""
    file = Path(stamp_file())
    return file.exists() and not file.read_bytes().startswith(os.fsencode(ROOT) + b"\0")


def _has_pip() -> bool:
    if not (Path(PYTHON).exists() and (VENV / "pyvenv.cfg").exists()):
        return False
    return (
        subprocess.run([PYTHON, "-m", "pip", "--version"], capture_output=True, env=_PIP_ENV).returncode == 0
    )


def _say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
