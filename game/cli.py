"""The `quadrille` command."""

import argparse
import os
import re
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from game import __version__
from game.core.errors import Refusal
from game.net.address import Address, parse_address
from game.rules.catalogue import RULES
from game.server import command as serve
from game.ui.i18n import LANGUAGES, _, match_language

_SMALLEST, _LARGEST = (800, 560), (8192, 8192)


def window_size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*([0-9]{1,6})\s*[xX×х]\s*([0-9]{1,6})\s*", text)
    if not found:
        raise argparse.ArgumentTypeError(f"{text!r} is not a size such as 1280x800")
    width, height = int(found[1]), int(found[2])
    if not (_SMALLEST[0] <= width <= _LARGEST[0] and _SMALLEST[1] <= height <= _LARGEST[1]):
        raise argparse.ArgumentTypeError("the size must be from {}x{} to {}x{}".format(*_SMALLEST, *_LARGEST))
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


def _folder(text: str) -> Path:
    return Path(os.path.expanduser(text))  # noqa: PTH111 - pathlib's raises on an unknown ~user


def _parser() -> argparse.ArgumentParser:
    # Without defaults, so that a subcommand does not undo an option given before it.
    shared = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    shared.add_argument("--data-dir", type=_folder, metavar="DIR", help="where games and settings are kept")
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
        "quadrille", description="An arcade of squared-paper classics.", parents=[shared]
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", help="without one, Home opens")
    play = commands.add_parser("play", parents=[shared], help="start a new game")
    play.add_argument("game", choices=list(RULES))
    join = commands.add_parser("join", parents=[shared], help="play with friends on a server")
    join.add_argument("name", nargs="?", metavar="NAME", help="default: the saved name, or Tom")
    join.add_argument(
        "address", nargs="?", type=_address, default="", metavar="ADDRESS", help="default: 127.0.0.1:8888"
    )
    serve.add_arguments(commands.add_parser("serve", parents=[shared], help="run a server without a window"))
    opener = commands.add_parser("open", parents=[shared], help="open a record, SGF, PSQ or move text")
    opener.add_argument("file", type=_folder, metavar="FILE")
    convert = commands.add_parser("convert", parents=[shared], help="print a file's games in another format")
    convert.add_argument("file", type=_folder, metavar="FILE", help="or - for standard input")
    convert.add_argument(
        "--to", required=True, type=str.lower, choices=("pos", "sgf", "psq"), help="pos is move text"
    )
    convert.add_argument("--game", type=int, metavar="N", help="only this game of the file, from 1")
    convert.add_argument("--size", type=int, metavar="N", help="the board's side, if the file names none")
    menu = commands.add_parser("menu-entry", parents=[shared], help="add Quadrille to a Linux desktop's menu")
    menu.add_argument("--remove", action="store_true", help="take it out again")
    return parser


def parse(argv: Sequence[str] | None) -> argparse.Namespace:
    defaults = argparse.Namespace(
        data_dir=None, lang=None, window=None, seed=None, host=None, no_discovery=False
    )
    return _parser().parse_args(argv, defaults)


def _run_window(args: argparse.Namespace) -> int:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    from game.app import App, Launch
    from game.scenes.network import entry
    from game.scenes.shell.shell import Network
    from game.ui.window import NoScreen

    try:
        app = App(
            Launch(
                args.data_dir, args.lang, args.window, args.seed, Network(args.host, not args.no_discovery)
            )
        )
    except NoScreen as error:
        print(f"Quadrille cannot open a window: {error}.", file=sys.stderr)
        return 1
    try:
        signal.signal(signal.SIGINT, lambda number, frame: app.shell.quit())
        if args.command == "play":
            app.shell.games[args.game].setup(app.shell).play()
        elif args.command == "open":
            from game.scenes.exchange.opening import open_file

            open_file(app.shell, args.file)
        elif args.command == "join":
            entry.join(app.shell, args.address, args.name)
        else:
            entry.return_to_seat(app.shell)
        app.run()
    finally:
        app.close()
    return 0


def _supply_missing_streams() -> None:
    """A program that Windows starts without a console has none."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8", errors="replace"))  # noqa: SIM115


def _show_failure(log: Path | None) -> None:
    """A bundle's window has no console behind it."""
    import pygame

    text = _("The details are in this file:") + f"\n{log}" if log else None
    with suppress(pygame.error, ValueError):
        pygame.display.message_box(_("Something went wrong"), text, "error")


def main(argv: Sequence[str] | None = None) -> int:
    _supply_missing_streams()
    args = parse(argv)
    try:
        if args.command == "convert":
            from game.convert import convert

            return convert(args.file, args.to, args.game, args.size)
        if args.command == "menu-entry":
            from game.menu_entry import change_menu

            return change_menu(args.remove)
        if args.command == "serve":
            return serve.run(args)
        return _run_window(args)
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        from game.storage.error_log import log_error
        from game.storage.store import default_folder

        log = log_error(args.data_dir or default_folder(), error)
        details = f" The details are in {log}" if log else ""
        print(f"Quadrille stopped after an unexpected error.{details}", file=sys.stderr)
        if getattr(sys, "frozen", False) and "pygame" in sys.modules:
            _show_failure(log)
        return 1
