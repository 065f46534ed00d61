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
    tools/install.py tools/check.py game/__init__.py game/storage/__init__.py game/storage/lock.py"""

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals and shell scripts")

STAND_INS = {
    # The real module, less the seconds that it takes to install pip.
    "venv.py": """
import os, sys
os.execv(sys.executable, [sys.executable, "-I", "-m", "venv", "--without-pip", *sys.argv[1:]])
""",
    "pip.py": """
import os, site, sys, time
if "--version" in sys.argv:
    print("pip from", sys.prefix)
if "install" in sys.argv:
    with open(os.environ["PIP_CALLS"], "a") as calls:
        print(sys.argv[-1], file=calls)
    print("Collecting things")
    time.sleep(float(os.environ.get("PIP_SECONDS", 0)))
    with open(site.getsitepackages()[0] + "/quadrille.pth", "wb") as link:
        link.write(os.getcwdb())
    sys.exit(int(os.environ.get("PIP_STATUS", 0)))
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

    def start(self, *args, script="main.py", python=PYTHON, **env):
        path = os.pathsep.join([str(self.folder / "stand-ins"), str(Path(PYTHON).parent), os.defpath])
        stand_ins = {"PYTHONPATH": str(self.folder / "stand-ins"), "PIP_CALLS": str(self.folder / "calls")}
        return subprocess.Popen(
            [python, self.root / script, *args],
            env=os.environ | stand_ins | {"PATH": path, "DISPLAY": "", "WAYLAND_DISPLAY": ""} | env,
            cwd=self.folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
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
    assert "Collecting things" in first.stderr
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
    assert "could not install" in failed.stderr
    assert checkout.run().returncode == 0
    assert checkout.installs == [".", "."]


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
