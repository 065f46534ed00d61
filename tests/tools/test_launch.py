"""The first run and the hand-over to .venv, in a small checkout with a stand-in for pip."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PYTHON = sys._base_executable
COPIED = """main.py Quadrille.sh Quadrille.command pyproject.toml tools/__init__.py tools/environment.py
    tools/install.py tools/progress.py tools/project_wheel.py tools/check.py
    game/__init__.py game/storage/__init__.py game/storage/lock.py"""

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals and shell scripts")

STAND_INS = {
    "pip.py": """
import os, site, sys, time, zipfile
if "index" in sys.argv:
    sys.exit("PIP_OFFLINE" in os.environ)
if __name__ == "__main__":
    path, *extra = next(arg for arg in sys.argv if "quadrille-" in arg).partition("[")
    with open(os.environ["PIP_CALLS"], "a") as calls:
        print("." + "".join(extra), file=calls)
    print("Collecting things", flush=True)
    time.sleep(float(os.environ.get("PIP_SECONDS", 0)))
    wheel = zipfile.ZipFile(path)
    needs = wheel.read(next(name for name in wheel.namelist() if "METADATA" in name)).decode()
    for library in os.environ.get("PIP_LACKS", "").split():
        if "Requires-Dist: " + library in needs:
            sys.exit(f"ERROR: No matching distribution found for {library}<9,>=0")
    wheel.extractall(site.getsitepackages()[0])
    sys.exit(int(os.environ.get("PIP_STATUS", 0)))
""",
    # OTHER_PYTHON changes the version of Python, and for good that of a .venv which it makes.
    "sitecustomize.py": """
import contextlib, os, sys
if sys.prefix == sys.base_prefix:
    sys.version += os.environ.get("OTHER_PYTHON", "")
else:
    if not os.path.lexists(maker := sys.prefix + "/maker"):
        with contextlib.suppress(FileExistsError):
            os.symlink("-" + os.environ.get("OTHER_PYTHON", ""), maker)
    sys.version += os.readlink(maker)[1:]
""",
    "ruff.py": "",
    "mypy.py": "import os, sys; sys.exit(int(os.environ.get('MYPY_STATUS', 0)))",
    "importlinter/cli.py": "def lint_imports_command(): pass",
    "pytest.py": "print('tests ran')",
}
GAME = """
import json, os, sys
def main():
    if "fail" in sys.argv:
        sys.exit("no screen")
    print(json.dumps({"prefix": sys.prefix, "cwd": os.getcwd(), "args": sys.argv[1:]}))
    return 7 if "seven" in sys.argv else 0
"""


class Checkout:
    def __init__(self, folder):
        self.folder, self.root = folder, folder / "Игры 棋 #1"
        files = {self.root / name: (ROOT / name).read_text("utf-8") for name in COPIED.split()}
        files |= {folder / "stand-ins" / name: text for name, text in STAND_INS.items()}
        for path, text in (files | {self.root / "game/cli.py": GAME}).items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, "utf-8")
        (folder / "calls").touch()

    @property
    def installs(self):
        return (self.folder / "calls").read_text().split()

    def start(self, *args, script="main.py", python=PYTHON, stderr=subprocess.PIPE, **env):
        path = os.pathsep.join([str(self.folder / "stand-ins"), str(Path(PYTHON).parent), os.defpath])
        stand_ins = {"PYTHONPATH": str(self.folder / "stand-ins"), "PIP_CALLS": str(self.folder / "calls")}
        return subprocess.Popen(
            [python, self.root / script, *args],
            env=os.environ | stand_ins | {"PATH": path, "DISPLAY": "", "WAYLAND_DISPLAY": ""} | env,
            cwd=self.folder,
            stdout=subprocess.PIPE,
            stderr=stderr,
            encoding="utf-8",
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )

    def run(self, *args, **options):
        return finish(self.start(*args, **options))


def finish(process):
    out, err = process.communicate(timeout=60)
    assert "Traceback" not in err
    return subprocess.CompletedProcess(process.args, process.returncode, out, err)


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path.resolve())


def test_the_first_run_installs_and_the_next_goes_straight_in(checkout):
    first = checkout.run("--data-dir", "my games")
    assert json.loads(first.stdout) == {
        "prefix": str(checkout.root / ".venv"),
        "cwd": str(checkout.folder),
        "args": ["--data-dir", "my games"],
    }
    assert first.stderr == "Setting up Quadrille, just this once...\n"
    second = checkout.run("seven", LC_ALL="C", PYTHONCOERCECLOCALE="0")
    assert (second.returncode, second.stderr, checkout.installs) == (7, "", ["."])


def test_a_changed_project_is_installed_again_into_the_same_environment(checkout):
    checkout.run()
    (checkout.root / ".venv/mine").touch()
    with (checkout.root / "pyproject.toml").open("a") as project:
        project.write("# changed\n")
    # With a Windows pipe's encoding, which cannot spell the checkout's name.
    assert checkout.run(python=checkout.root / ".venv/bin/python", PYTHONIOENCODING="cp1252").returncode == 0
    assert checkout.installs == [".", "."]
    assert (checkout.root / ".venv/mine").exists()


def test_a_failed_set_up_says_so_and_the_next_try_works(checkout):
    failed = checkout.run(PIP_STATUS="1")
    assert (failed.returncode, failed.stdout) == (1, "")
    assert "Collecting things\n\nQuadrille could not install" in failed.stderr
    assert str(checkout.root / ".venv.log") in failed.stderr
    assert checkout.run().returncode == 0
    assert checkout.installs == [".", "."]


def test_a_terminal_sees_one_line_that_follows_pip(checkout):
    screen, terminal = os.openpty()
    checkout.start(stderr=terminal, PIP_SECONDS="0.6").communicate(timeout=60)
    shown = os.read(screen, 100_000).decode()
    os.close(screen)
    os.close(terminal)
    assert shown.count("\n") == 1
    assert ": downloading things (" in shown
    assert ": done (" in shown.split("\r")[-2]


def test_a_library_without_a_wheel_names_a_python_and_that_python_starts_afresh(checkout):
    failed = checkout.run(PIP_LACKS="numba msgspec")
    assert failed.returncode == 1
    assert "needs msgspec, which is not made for Python 3." in failed.stderr
    assert "Install a 64-bit Python 3.13" in failed.stderr
    assert "internet" not in failed.stderr
    (checkout.root / ".venv/of-the-first").touch()
    assert checkout.run(OTHER_PYTHON="x64").returncode == 0
    assert not (checkout.root / ".venv/of-the-first").exists()


def test_being_offline_is_not_taken_for_a_lack_of_wheels(checkout):
    failed = checkout.run(PIP_LACKS="numba", PIP_OFFLINE="1")
    assert (failed.returncode, checkout.installs) == (1, ["."])
    assert "Check the internet connection" in failed.stderr


def test_the_real_pip_with_no_index_to_ask_fails_plainly(checkout):
    (checkout.folder / "stand-ins/pip.py").unlink()
    failed = checkout.run(PIP_NO_INDEX="1", PIP_CONFIG_FILE=os.devnull, PIP_FIND_LINKS=str(checkout.folder))
    assert failed.returncode == 1
    assert "No matching distribution found for" in failed.stderr
    assert "Check the internet connection" in failed.stderr


def test_the_game_runs_without_numba_until_another_python_has_it(checkout):
    first = checkout.run(PIP_LACKS="numba")
    assert (first.returncode, "numba is not made for" in first.stderr) == (0, True)
    assert (checkout.run().stderr, len(checkout.installs)) == ("", 2)
    assert "numba" not in checkout.run(OTHER_PYTHON="x64").stderr
    assert (checkout.run().stderr, len(checkout.installs)) == ("", 3)


@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_a_set_up_that_was_cut_short_starts_afresh(checkout, how):
    first = checkout.start(PIP_SECONDS="60")
    while not checkout.installs and first.poll() is None:
        time.sleep(0.01)
    (checkout.root / ".venv/half-written").touch()
    os.killpg(first.pid, signal.Signals[how])
    _, message = first.communicate(timeout=60)
    assert ("set-up was interrupted" in message) == (how == "SIGINT")
    assert checkout.run().returncode == 0
    assert not (checkout.root / ".venv/half-written").exists()


def test_two_first_runs_at_once_install_once(checkout):
    both = [checkout.start(PIP_SECONDS="0.2") for _ in range(2)]
    assert [finish(process).returncode for process in both] == [0, 0]
    assert checkout.installs == ["."]


def test_a_moved_checkout_is_repaired(checkout):
    checkout.run()
    checkout.root = checkout.root.rename(checkout.folder / "moved")
    assert json.loads(checkout.run().stdout)["prefix"] == str(checkout.root / ".venv")
    assert str(checkout.root) in (checkout.root / ".venv/bin/activate").read_text()


@pytest.mark.parametrize("lost", ["bin", "lib"])
def test_an_environment_that_lost_its_python_or_its_libraries_is_repaired(checkout, lost):
    checkout.run()
    shutil.rmtree(checkout.root / ".venv" / lost)
    (checkout.root / ".venv/pyvenv.cfg").unlink()
    assert checkout.run().returncode == 0
    assert checkout.installs == [".", "."]


def test_check_adds_the_development_tools_and_runs_every_check_even_after_a_failure(checkout):
    assert checkout.run(script="tools/check.py").returncode == 0
    failed = checkout.run(script="tools/check.py", MYPY_STATUS="1")
    assert (failed.returncode, failed.stderr) == (1, "Failed: mypy\n")
    assert "tests ran" in failed.stdout
    assert checkout.run().returncode == 0
    assert checkout.installs == [".[dev]"]


def test_a_worker_process_can_import_main_without_starting_anything(checkout):
    code = "import runpy, sys; runpy.run_path(sys.argv[1], run_name='__mp_main__')"
    assert subprocess.check_output([PYTHON, "-c", code, checkout.root / "main.py"]) == b""
    assert not (checkout.root / ".venv").exists()


def test_an_old_python_gets_a_plain_message(checkout):
    (checkout.folder / "stand-ins/sitecustomize.py").write_text("import sys; sys.version_info = (3, 10, 4)")
    result = checkout.run()
    assert (result.returncode, checkout.installs) == (1, [])
    assert result.stderr.startswith("Quadrille needs Python 3.11 or newer")


def test_a_double_click_shows_the_first_run_and_errors_in_a_terminal(checkout):
    terminal = checkout.folder / "stand-ins/gnome-terminal"
    terminal.write_text('#!/bin/sh\nshift\necho opened\n"$@" </dev/null\nexit 0\n')
    terminal.chmod(0o755)

    def click(*args):
        return checkout.run(*args, script="Quadrille.command", python="sh", DISPLAY="unused")

    opened, game = click("a b").stdout.splitlines()
    assert (opened, json.loads(game)["args"]) == ("opened", ["a b"])
    assert "opened" not in click().stdout
    failed = click("fail")
    assert failed.returncode == 1
    assert failed.stdout.startswith("opened\nno screen\n")
