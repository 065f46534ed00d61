import pytest

from game import __version__
from game.cli.arguments import parse


@pytest.mark.parametrize(
    "line",
    ["--seed 5 --lang ru_RU --window 800x560 play lines", "play lines --seed 5 --lang RU --window 800×560"],
)
def test_options_are_taken_before_and_after_the_subcommand(line):
    args = parse(line.split())
    assert (args.game, args.seed, args.lang, args.window) == ("lines", 5, "ru", (800, 560))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--window big", "not a size such as 1280x800"),
        ("--window 10x10", "from 800x560"),
        ("--lang de", "not one of en, ru, uk, zh"),
        ("play chess", "invalid choice"),
    ],
)
def test_a_bad_option_names_its_cause(line, cause, capsys):
    with pytest.raises(SystemExit, match="2"):
        parse(line.split())
    assert cause in capsys.readouterr().err


def test_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        parse(["play", "lines", "--version"])
    assert capsys.readouterr().out == f"Quadrille {__version__}\n"
