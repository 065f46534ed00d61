"""The parts of the set-up that can be tried without running it."""

import re
import shutil
import subprocess
import sysconfig
import tomllib
from importlib import metadata
from pathlib import Path
from zipfile import ZipFile

import pytest
from packaging.requirements import Requirement

from tools import install
from tools.environment import windows_base_exists
from tools.project_wheel import write_wheel

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


def installed(folder, without=()):
    folder.mkdir()
    with ZipFile(write_wheel(folder, ROOT, ROOT / ".venv/Lib/site-packages", without)) as wheel:
        wheel.extractall(folder)
    return next(iter(metadata.distributions(path=[str(folder)])))


def test_the_checkouts_wheel_asks_for_what_the_project_does(tmp_path):
    whole, less = installed(tmp_path / "whole"), installed(tmp_path / "less", ["numba"])
    assert {point.name: point.value for point in whole.entry_points} == PROJECT["scripts"]
    assert Path((tmp_path / "whole/_quadrille.pth").read_text().strip()) == Path("../../..")
    for extra, needs in PROJECT["optional-dependencies"].items():
        asked = [Requirement(need) for need in whole.requires if "extra ==" in need]
        assert [need.name for need in asked if need.marker.evaluate({"extra": extra})] == [
            Requirement(need).name for need in needs
        ]
    assert [need for need in whole.requires if "extra ==" not in need] == PROJECT["dependencies"]
    assert [Requirement(need).name for need in set(whole.requires) - set(less.requires)] == ["numba"]
    assert whole.version != less.version


def test_windows_notices_a_base_python_that_is_gone_or_is_another_version(tmp_path):
    home, config = tmp_path / "Питон", tmp_path / "pyvenv.cfg"
    home.mkdir()
    assert not windows_base_exists(config)
    config.write_bytes(f"home = {home}\r\nversion = 3.12.4\r\n".encode())
    (home / "python.exe").touch()
    assert windows_base_exists(config)  # As the Microsoft Store's looks.
    for name in ("python3.dll", "python312.dll"):
        (home / name).touch()
    assert windows_base_exists(config)
    (home / "python312.dll").rename(home / "python313.dll")
    assert not windows_base_exists(config)
    shutil.rmtree(home)
    assert not windows_base_exists(config)


@pytest.mark.parametrize(("system", "name"), [("win32", "32-bit Windows"), ("win-arm64", "Windows on ARM64")])
def test_windows_is_told_to_install_the_python_that_its_starter_prefers(monkeypatch, system, name):
    monkeypatch.setattr(sysconfig, "get_platform", lambda: system)
    preferred = re.search(r"call :try py -V:(\S+)", (ROOT / "Quadrille.bat").read_text())[1]
    assert install._this_python().endswith(name)
    assert f'Python {preferred} with the "Windows installer (64-bit)"' in install._python_advice()


@pytest.mark.skipif(not shutil.which("cmd.exe"), reason="needs Windows")
def test_the_starter_alone_as_inside_a_zip_says_to_extract_it(tmp_path):
    alone = shutil.copy(ROOT / "Quadrille.bat", tmp_path)
    result = subprocess.run(["cmd.exe", "/c", alone], input=b"\n", capture_output=True, timeout=60)
    assert (result.returncode, b"Extract it first" in result.stdout) == (1, True)
