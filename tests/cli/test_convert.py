import subprocess
import sys
from pathlib import Path

import pytest

from game import cli

GAMES = "(;B[hh](;W[ig])(;W[aa]))(;B[hh];W[hh])(;SZ[20];B[aa])"


@pytest.fixture
def convert(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("game.ui.i18n._language", "en")

    def run(text, options):
        Path("in").write_text(text)
        return cli.main(["convert", "in", *options.split()]), *capsys.readouterr()

    return run


def test_games_go_to_standard_output_and_all_else_to_standard_error(convert):
    status, out, err = convert(GAMES, "--to pos")
    assert (status, out) == (1, "h8i9\na20\n")
    assert err.splitlines() == [
        "in, game 1: Variations were left out: this is the main line.",
        "in, game 2: Move 2 (h8) is on an occupied point.",
        "in, game 3: The board size, 20×20, is not kept.",
    ]


def test_psq_takes_one_game(convert):
    assert convert(GAMES, "--to psq")[:2] == convert(GAMES, "--to psq --game 0")[:2] == (1, "")
    assert convert(GAMES, "--to PSQ --game 3") == (
        0,
        "Piskvorky 20x20, 0:0, 0\n1,1,0\nhomo-1\nhomo-2\n0\n",
        "",
    )


def test_size_places_move_text(convert):
    assert "SZ[20];B[at])" in convert("a1", "--to sgf --size 20")[1]
    assert convert("j1", "--to sgf --size 9") == (1, "", "in: Move 1 (j1) is off the board.\n")


def test_it_reads_a_pipe_and_needs_no_pygame():
    code = "import sys; sys.modules['pygame'] = None; from game.cli import main; sys.exit(main())"
    command = [sys.executable, "-c", code, "convert", "-", "--to", "pos"]
    done = subprocess.run(
        command, input=b"1. H8 i9, 2. J10", capture_output=True, cwd=Path(__file__).parents[2]
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, b"h8i9j10\n", b"")
