"""Try a bundle's archive as a friend would get it: in a read-only folder, with no Python on the PATH."""

import argparse
import hashlib
import json
import os
import re
import shlex
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from game import __version__
from game.ai.roster import COMPUTERS
from game.core.record import Move, Player
from game.net.address import parse_address
from game.net.client import Client
from game.rules.catalogue import new_record
from game.rules.in_a_row import RowOptions
from game.storage.record_file import write_record
from tools.bundling import contents
from tools.bundling.contents import NAME
from tools.virtual_screen import NoScreen, virtual_screen

_PATIENCE = 120
_COMPILING_PATIENCE = 900
_LICENCES = ("Quadrille", "Fonts", "Music", "Python", "pygame-ce", "numpy", "zeroconf", "pyinstaller")
_WINDOWS_GUI = 2
_KEPT_VARIABLES = ("DISPLAY", "XAUTHORITY", "SYSTEMROOT", "SDL_VIDEODRIVER")


class Failure(Exception):
    """The bundle did not do what it should."""


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise Failure(otherwise)


class Trial:
    def __init__(self, archive: Path, scratch: Path, under: list[str], outer: dict[str, str]) -> None:
        self.place, self.home, self._under = scratch / "Игры 棋 #1", scratch / "Дом 家", under
        shutil.unpack_archive(archive, self.place)
        _set_writable(self.place, False)
        self.home.mkdir()
        homes = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "LOCALAPPDATA", "WIN_PD_OVERRIDE_LOCAL_APPDATA")
        self._env = {name: outer[name] for name in _KEPT_VARIABLES if name in outer}
        self._env |= dict.fromkeys(homes, str(self.home)) | {"PATH": "", "SDL_AUDIODRIVER": "dummy"}

    def start(self, *args: object, console: bool = False) -> subprocess.Popen[bytes]:
        """Only `console` gives it standard input and output; its errors go to the test's own."""
        names = {"darwin": f"{NAME}.app/Contents/MacOS/{NAME}", "win32": NAME + (".exe", ".com")[console]}
        command = [*self._under, str(self.place / NAME / names.get(sys.platform, NAME)), *map(str, args)]
        pipe = subprocess.PIPE if console else subprocess.DEVNULL
        return subprocess.Popen(command, stdin=pipe, stdout=pipe, env=self._env, cwd=self.home)

    def output(self, *args: object, given: bytes = b"") -> str:
        with _running(self.start(*args, console=True)) as process:
            printed, _ = process.communicate(given, _PATIENCE)
        expect(process.returncode == 0, f"{args} ended with status {process.returncode}")
        return printed.decode()

    def self_check(self, name: str) -> dict[str, Any]:
        folder = self.home / name
        folder.mkdir()
        with _running(self.start("--self-check", folder)) as process:
            status = process.wait(_COMPILING_PATIENCE)
        expect((folder / "report.json").exists(), f"the self-check ended with status {status} and no report")
        report: dict[str, Any] = json.loads((folder / "report.json").read_bytes())
        expect(status == 0, report.get("error", f"the self-check ended with status {status}"))
        return report

    def move(self) -> None:
        _set_writable(self.place, True)
        self.place = self.place.rename(self.place.with_name("Ігри 棋 #2"))
        _set_writable(self.place, False)


def _set_writable(folder: Path, writable: bool) -> None:
    for path in (folder, *folder.rglob("*")):
        if not path.is_symlink():
            mode = path.stat().st_mode
            path.chmod(mode | 0o200 if writable else mode & ~0o222)


@contextmanager
def _running(process: subprocess.Popen[bytes]) -> Iterator[subprocess.Popen[bytes]]:
    with process:
        try:
            yield process
        finally:
            process.kill()


def _wait(done: Callable[[], object], process: subprocess.Popen[bytes], what: str) -> None:
    deadline = time.monotonic() + _PATIENCE
    while not done():
        expect(process.poll() is None, f"it ended with status {process.returncode} before {what}")
        expect(time.monotonic() < deadline, f"{_PATIENCE} s passed before {what}")
        time.sleep(0.1)


def check_command_line(trial: Trial) -> None:
    version = trial.output("--version")
    expect(version.strip() == f"{NAME} {__version__}", f"--version printed {version!r}")
    sgf = trial.output("convert", "-", "--to", "sgf", given=b"h8 i9")
    expect("B[hh]" in sgf, f"convert printed {sgf!r}")
    licences = [path.name for path in (trial.place / NAME / "Licences").glob("*.txt")]
    for name in _LICENCES:
        expect(any(file.startswith(name) for file in licences), f"there is no licence of {name}")
    if sys.platform == "win32":
        program = (trial.place / NAME / f"{NAME}.exe").read_bytes()
        subsystem = program[int.from_bytes(program[60:64], "little") + 92]
        expect(subsystem == _WINDOWS_GUI, "a double-click would open a console")


def check_server(trial: Trial) -> None:
    options = ("--host", "127.0.0.1", "--port", 0, "--no-discovery")
    with _running(trial.start("serve", *options, console=True)) as server:
        _wait(lambda: any(trial.home.rglob("server-*.sqlite3")), server, "the server started")
        assert server.stdout
        address = server.stdout.readline().decode().split()[-1]
        with closing(Client(parse_address(address), "Гость", trial.home / "guest")) as client:
            _wait(lambda: client.poll() and client.status.state == "connected", server, "a player joined")
            log = server.communicate(b"who\nquit\n", _PATIENCE)[0].decode()
    expect(server.returncode == 0 and re.search(r"Online: 1\s.*Гость", log), f"the server's log is {log!r}")


def check_play(trial: Trial) -> None:
    """Plays twice, and moves the bundle in between: only the first launch may compile."""
    first = trial.self_check("first")
    _check_report(first)
    print("Played:", ", ".join(first["modes"]), flush=True)
    compiles = find_spec("numba") is not None
    expect(first["compiled"] == compiles, "the engine runs uncompiled")
    expect(first["games"]["gomoku"]["said_compiling"] == compiles, "the first launch did not compile")
    caches = [Path(cache) for cache in first["caches"]]
    kernels = len(list(contents.ROOT.glob("game/ai/*/kernel")))
    expect(len(set(caches)) == kernels, f"{kernels} kernels have the caches {caches}")
    expect(not compiles or all(any(cache.glob("*.nbc")) for cache in caches), "a kernel was not cached")

    def written() -> dict[Path, int]:
        return {path: path.stat().st_mtime_ns for path in caches[0].parent.rglob("*.nb?")}

    before = written()
    trial.move()
    second = trial.self_check("second")
    _check_report(second)
    said = any(game["said_compiling"] for game in second["games"].values())
    expect(written() == before and not said, "the second launch compiled again")


def _check_report(report: dict[str, Any]) -> None:
    expect(report["screen"] not in ("dummy", "offscreen"), "no real window was opened")
    missing = set(contents.modules()) - set(report["modules"])
    for place, source in contents.data_files().items():
        if report["files"].get(place.as_posix()) != hashlib.sha256(source.read_bytes()).hexdigest():
            missing.add(place.as_posix())
    expect(not missing, f"missing, or not as in the checkout: {sorted(missing)}")
    expect(report["sounds"] == len(list(contents.ROOT.glob("sounds/**/*.ogg"))), "a sound does not play")
    expect(len({tuple(texts) for texts in report["home"].values()}) == 4, "Home is not in four languages")
    for name in COMPUTERS:
        moves = report["games"].get(name, {}).get("moves", [0])
        expect(min(moves) >= 1 and moves[0] >= 3, f"the seats of {name} made {moves} moves")
    idle = {name: counts for name, counts in report["modes"].items() if not all(counts)}
    expect(not idle, f"something did not happen in {idle}")


def check_ordinary_start(trial: Trial) -> None:
    """Opens a game in which the computer is to move, and looks for its answer in the library."""
    record = new_record("gomoku", RowOptions(), 1, (Player(), Player(level="6")))
    write_record(trial.home / "игра.quadrille", replace(record, moves=(Move(0, "h8"),)))
    library = trial.home / "ordinary" / "library.sqlite3"

    def answered() -> bool:
        with suppress(sqlite3.Error), closing(sqlite3.connect(f"{library.as_uri()}?mode=ro", uri=True)) as db:
            return bool(db.execute("SELECT 1 FROM games WHERE moves = 2").fetchall())
        return False

    options = ("--data-dir", library.parent, "--host", "127.0.0.1", "--no-discovery")
    with _running(trial.start("open", "игра.quadrille", *options)) as window:
        _wait(answered, window, "the computer moved")
    for log in trial.home.rglob("*errors.log"):
        raise Failure(log.read_text(encoding="utf-8"))


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.bundling.smoke", description=__doc__)
    parser.add_argument("archive", nargs="?", type=Path, default=contents.archive())
    parser.add_argument("--under", default="", metavar="COMMAND", help="start the bundle through a sandbox")
    args = parser.parse_args(argv)
    with ExitStack() as stack:
        try:
            outer = dict(os.environ)
            if sys.platform == "linux" and shutil.which("Xvfb"):
                outer = stack.enter_context(virtual_screen()).env
            scratch = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
            trial = Trial(args.archive, Path(scratch), shlex.split(args.under), outer)
            for check in (check_command_line, check_server, check_play, check_ordinary_start):
                print(f"== {check.__name__.removeprefix('check_').replace('_', ' ')}", flush=True)
                check(trial)
        except (Failure, NoScreen, OSError, subprocess.TimeoutExpired) as failure:
            print(f"The smoke test failed: {failure}", file=sys.stderr)
            return 1
    print("The bundle passed its smoke test.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
