"""The subcommands and their options."""

import argparse
import os
import re
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from game import __version__
from game.cli import serve
from game.core.errors import Refusal
from game.net.address import Address, parse_address
from game.rules.catalogue import RULES
from game.rules.in_a_row import VARIANTS
from game.ui.i18n import LANGUAGES, match_language
from game.ui.theme import SMALLEST_WINDOW

_LONGEST_SIDE = 8192
_WITH_VALUE = ("--data-dir", "--lang", "--window", "--seed", "--host")


def window_size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*([0-9]{1,6})\s*[xX×х]\s*([0-9]{1,6})\s*", text)
    if not found:
        raise argparse.ArgumentTypeError(f"{text!r} is not a size such as 1280x800")
    width, height = int(found[1]), int(found[2])
    if width < SMALLEST_WINDOW[0] or height < SMALLEST_WINDOW[1] or max(width, height) > _LONGEST_SIDE:
        limits = "from {}x{} to {}x{}".format(*SMALLEST_WINDOW, _LONGEST_SIDE, _LONGEST_SIDE)
        raise argparse.ArgumentTypeError(f"the size must be {limits}")
    return width, height


def _language(text: str) -> str:
    if code := match_language([text]):
        return code
    raise argparse.ArgumentTypeError(f"{text!r} is not one of {', '.join(LANGUAGES)}")


def _address(text: str) -> Address:
    try:
        return parse_address(text)
    except Refusal as refusal:
        wanted = "a port from 1 to 65535" if refusal.code == "bad_port" else "the form host or host:port"
        raise argparse.ArgumentTypeError(f"{text!r} is not an address: it needs {wanted}") from refusal


def _path(text: str) -> Path:
    return Path(os.path.expanduser(text))  # noqa: PTH111 - pathlib's raises on an unknown ~user


def _parser(with_commands: bool) -> argparse.ArgumentParser:
    # Finding the terminal's width imports shutil, and only a parser with commands prints help.
    layout = partial(argparse.HelpFormatter, width=None if with_commands else 80)
    # Without defaults, so that a subcommand does not undo an option given before it.
    shared = argparse.ArgumentParser(
        add_help=False, argument_default=argparse.SUPPRESS, formatter_class=layout
    )
    shared.add_argument("--data-dir", type=_path, metavar="DIR", help="where games and settings are kept")
    shared.add_argument(
        "--lang", type=_language, metavar="|".join(LANGUAGES), help="the language for this run"
    )
    shared.add_argument("--window", type=window_size, metavar="WxH", help="the window's size")
    shared.add_argument("--seed", type=int, metavar="N", help="make the games' chance repeatable")
    shared.add_argument("--host", metavar="H", help="the only address that a hosted server listens on")
    shared.add_argument(
        "--no-discovery", action="store_true", help="neither look for nearby servers nor announce one"
    )
    shared.add_argument("--version", action="version", version=f"Quadrille {__version__}")
    parser = argparse.ArgumentParser(
        "quadrille",
        description="An arcade of squared-paper classics.",
        parents=[shared],
        formatter_class=layout,
    )
    if with_commands:
        _add_commands(parser, shared)
    return parser


def _add_commands(parser: argparse.ArgumentParser, shared: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", help="without one, Home opens")
    play = commands.add_parser("play", parents=[shared], help="start a new game")
    play.add_argument("game", choices=list(RULES))
    join = commands.add_parser("join", parents=[shared], help="play with friends on a server")
    join.add_argument("name", nargs="?", metavar="NAME", help="default: the saved name, or Tom")
    join.add_argument(
        "address", nargs="?", type=_address, default="", metavar="ADDRESS", help="default: 127.0.0.1:8888"
    )
    serve.add_arguments(commands.add_parser("serve", parents=[shared], help="run a server without a window"))
    opener = commands.add_parser("open", parents=[shared], help="open a game, a study or a database")
    opener.add_argument("file", type=_path, metavar="FILE")
    convert = commands.add_parser("convert", parents=[shared], help="print a file's games in another format")
    convert.add_argument("file", type=_path, metavar="FILE", help="or - for standard input")
    convert.add_argument(
        "--to", required=True, type=str.lower, choices=("pos", "sgf", "psq"), help="pos is move text"
    )
    convert.add_argument("--game", type=int, metavar="N", help="only this game of the file, from 1")
    convert.add_argument("--size", type=int, metavar="N", help="the board's side, if the file names none")
    convert.add_argument(
        "--variations", action="store_true", help="with --to sgf: the whole tree, its comments and labels"
    )
    for command in (opener, convert):
        command.add_argument(
            "--rule", type=str.lower, choices=list(VARIANTS), help="the rule, whatever the file says"
        )
    menu = commands.add_parser("menu-entry", parents=[shared], help="add Quadrille to a Linux desktop's menu")
    menu.add_argument("--remove", action="store_true", help="take it out again")


def _opens_home(words: Sequence[str]) -> bool:
    """Whether there are only the window's own options, for which no subcommand need be described."""
    rest = iter(words)
    return all(word == "--no-discovery" or (word in _WITH_VALUE and next(rest, None)) for word in rest)


def parse(argv: Sequence[str] | None) -> argparse.Namespace:
    defaults = argparse.Namespace(
        command=None, data_dir=None, lang=None, window=None, seed=None, host=None, no_discovery=False
    )
    parser = _parser(with_commands=not _opens_home(sys.argv[1:] if argv is None else argv))
    args = parser.parse_args(argv, defaults)
    if args.command == "convert" and args.variations and args.to != "sgf":
        parser.error("--variations needs --to sgf: no other format holds them")
    return args
