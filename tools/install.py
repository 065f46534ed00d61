"""Make or mend .venv. Progress goes to standard error; a failure ends the program with a plain message."""

import importlib.util
import os
import platform
import re
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Collection
from contextlib import ExitStack
from pathlib import Path
from typing import NoReturn

from tools import environment
from tools.environment import PYTHON, has_base_python, is_ready, stamp, stamp_file
from tools.progress import Progress, Result
from tools.project_wheel import write_wheel

ROOT, VENV, UNFINISHED = Path(environment.ROOT), Path(environment.VENV), Path(environment.UNFINISHED)
LOG = ROOT / ".venv.log"
_AGAIN = "Start it again to retry; your saved games are not affected."
_NUMBA = ("numba", "llvmlite")
"""The game runs without these."""
_WHEELS_ONLY = (*_NUMBA, "cffi", "msgspec", "numpy", "pillow", "pygame-ce", "pymunk")
"""Building these takes a compiler and more, which a player does not have."""
_UNMET = re.compile(
    r"No matching distribution found for ([\w.-]+)|(?s:conflict is caused by:.*?)(llvmlite|cffi)"
)
_WARM_UP = "import game.cli, game.app, numpy, pymunk, websockets.asyncio.client, zeroconf"
"""Compiles what the window loads, a small part of what pip would compile. The rest is compiled on use."""


def install(extra: str) -> None:
    try:
        with ExitStack() as stack:
            _take_turn(stack)
            if not is_ready(extra):
                _install(extra)
    except KeyboardInterrupt:
        sys.exit(f"Quadrille's set-up was interrupted.\n{_AGAIN}")
    except OSError as error:
        sys.exit(f"Quadrille could not be set up in {VENV}: {error}.\n{_AGAIN}")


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
    with Progress(LOG) as progress:
        start_afresh = UNFINISHED.exists() or _has_moved() or not _runs_this_python_and_pip()
        UNFINISHED.touch()
        pip_wheel = _create(progress) if start_afresh else None
        has_numba = _install_libraries(progress, extra, pip_wheel)
        progress.run("preparing", [PYTHON, "-c", _WARM_UP])
    if has_numba:
        Path(environment.WITHOUT_NUMBA).unlink(missing_ok=True)
    else:
        Path(environment.WITHOUT_NUMBA).write_bytes(sys.version.encode())
        _say(f"numba is not made for {_this_python()}, so the strong computer levels will play weaker.")
    for kind in {"", extra}:
        Path(stamp_file(kind)).write_bytes(wanted)
    UNFINISHED.unlink()


def _create(progress: Progress) -> Path | None:
    """Makes an empty .venv. Returns pip's wheel if pip is still to be installed, which saves seconds."""
    base_python = getattr(sys, "_base_executable", sys.executable)
    if VENV in Path(base_python).parents:  # A broken environment takes itself for its own base.
        base_python = os.path.realpath(base_python)
    pip_wheel = _pip_wheel()
    options = ["--clear", "--without-pip"] if pip_wheel else ["--clear"]
    made = progress.run("starting", [base_python, "-m", "venv", *options, VENV])
    if made.status:
        _fail(made, f"Quadrille could not be set up: Python could not create {VENV}.\n{_AGAIN}")
    return pip_wheel


def _pip_wheel() -> Path | None:
    """The one that ensurepip would install. Linux distributions keep it in a folder of their own."""
    ensurepip = importlib.util.find_spec("ensurepip")
    folders = [sysconfig.get_config_var("WHEEL_PKG_DIR")]
    folders += [Path(ensurepip.origin).with_name("_bundled")] if ensurepip and ensurepip.origin else []
    return next((wheel for folder in folders if folder for wheel in Path(folder).glob("pip-*.whl")), None)


def _pip_command(pip_wheel: Path | None) -> tuple[list[str], dict[str, str]]:
    """With its environment. Until .venv has a pip it borrows this Python's, or else runs the wheel."""
    start, env = ["-m", "pip"], {}
    if pip_wheel:
        own = importlib.util.find_spec("pip")
        # What `pip --python` runs. It is compiled already, which saves seconds over the wheel.
        if own and own.origin and (runner := Path(own.origin).with_name("__pip-runner__.py")).exists():
            start = [str(runner)]
        else:
            env["PYTHONPATH"] = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(pip_wheel)]))
    return [PYTHON, *start, "--disable-pip-version-check", "--no-input"], env


def _install_libraries(progress: Progress, extra: str, pip_wheel: Path | None) -> bool:
    """Returns False if numba had to be left out."""
    pip, env = _pip_command(pip_wheel)
    site_packages = Path(sysconfig.get_path("purelib", "venv", {"base": str(VENV)}))

    def attempt(without: Collection[str]) -> tuple[Result, str | None]:
        """Also returns the library that has no wheel for this Python, if that is why pip failed."""
        options = ["--no-compile", "--prefer-binary", "--only-binary", ",".join(_WHEELS_ONLY)]
        with tempfile.TemporaryDirectory() as folder:
            wheel = write_wheel(Path(folder), ROOT, site_packages, without)
            wheels = [f"{wheel}[{extra}]" if extra else wheel, *([pip_wheel] if pip_wheel else [])]
            result = progress.run("connecting", [*pip, "install", *options, *wheels], env)
        if not (result.status and (unmet := _UNMET.search(result.output))):
            return result, None
        # pip says the same when it is offline, so see whether the index lists the library at all.
        library = unmet[1] or unmet[2]
        listing = [*pip, "index", "versions", "--retries", "0", "--ignore-requires-python", library]
        return result, None if progress.run("checking", listing, env).status else library

    result, lacking = attempt(())
    has_numba = lacking not in _NUMBA
    if not has_numba:
        result, lacking = attempt(_NUMBA)
    if result.status > 0:  # pip gave up in good order, so what is installed can stay.
        UNFINISHED.unlink()
    if lacking:
        sys.exit(f"Quadrille needs {lacking}, which is not made for {_this_python()}.\n{_python_advice()}")
    if result.status:
        _fail(
            result,
            "Quadrille could not install its libraries; the reason is above.\n"
            f"Check the internet connection and the free disk space.\n{_AGAIN}",
        )
    return has_numba


def _this_python() -> str:
    systems = {"win32": "32-bit Windows", "win-amd64": "64-bit Windows", "win-arm64": "Windows on ARM64"}
    system = systems.get(sysconfig.get_platform()) or platform.platform(terse=True)
    return f"Python {platform.python_version()} for {system}"


def _python_advice() -> str:
    if sysconfig.get_platform().startswith("win"):
        return (
            'Install Python 3.13 with the "Windows installer (64-bit)", also on an ARM computer, from\n'
            "https://www.python.org/downloads/windows/ and start Quadrille.bat again."
        )
    return (
        "Install a 64-bit Python 3.13 from https://www.python.org/downloads/ or from your system's\n"
        "packages, and run: python3.13 main.py\nIf that is this Python, the system itself needs an update."
    )


def _fail(result: Result, message: str) -> NoReturn:
    last_lines = "\n".join(result.output.strip().splitlines()[-12:])
    sys.exit(f"{last_lines}\n\n{message}\nThe details are in {LOG}")


def _has_moved() -> bool:
    """An environment holds its own path in many files, so one that has moved is made again."""
    file = Path(stamp_file())
    return file.exists() and not file.read_bytes().startswith(os.fsencode(ROOT) + b"\0")


def _runs_this_python_and_pip() -> bool:
    """An environment that another Python left may be the very reason why the set-up failed."""
    if not (has_base_python() and (VENV / "pyvenv.cfg").exists()):
        return False
    check = "import sys, pip; sys.exit(sys.version != sys.argv[1])"
    return subprocess.run([PYTHON, "-c", check, sys.version], capture_output=True).returncode == 0


def _say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
