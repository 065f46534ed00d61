import configparser
import sys
from pathlib import Path

import pytest

from game import cli

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the menu entry is for Linux")


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    return tmp_path / "applications/quadrille.desktop"


def read(file):
    parser = configparser.ConfigParser(interpolation=None)
    parser.read(file, encoding="utf-8")
    return parser["Desktop Entry"]


def test_a_checkout_is_added_with_its_launcher_and_taken_out_again(file):
    assert cli.main(["menu-entry"]) == 0
    entry = read(file)
    assert entry["Exec"].startswith('"sh" "/') and entry["Exec"].endswith('/Quadrille.sh"')
    assert Path(entry["Icon"]).is_file()
    assert len({entry[f"Comment{code}"] for code in ("", "[ru]", "[uk]", "[zh]")}) == 4
    assert cli.main(["menu-entry", "--remove"]) == 0
    assert not file.exists()


def test_a_bundles_path_is_quoted_as_the_desktop_reads_it(file, monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", '/Игры 棋/$1 "a"\\100%/Quadrille')
    assert cli.main(["menu-entry"]) == 0
    assert read(file)["Exec"] == r'"/Игры 棋/\\$1 \\"a\\"\\\\100%%/Quadrille"'


def test_a_menu_that_cannot_be_written_is_named(file, capsys):
    file.parent.touch()
    assert cli.main(["menu-entry"]) == 1
    assert f"Cannot change {file}" in capsys.readouterr().err
