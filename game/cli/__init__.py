"""The `quadrille` command. Each subcommand has a module here, and imports only what it needs."""

import gc
import os
import sys
from collections.abc import Sequence
from pathlib import Path


def _supply_missing_streams() -> None:
    """A program that Windows starts without a console has none."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8", errors="replace"))  # noqa: SIM115


def main(argv: Sequence[str] | None = None) -> int:
    _supply_missing_streams()
    gc.disable()  # The start makes no garbage worth sweeping.
    try:
        from game.cli import serve, window
        from game.cli.arguments import parse

        args = parse(argv)
    finally:
        gc.freeze()
        gc.enable()
    try:
        if args.command == "convert":
            from game.cli.convert import convert

            return convert(args.file, args.to, args.game, args.size, args.rule, args.variations)
        if args.command == "menu-entry":
            from game.cli.menu_entry import change_menu

            return change_menu(args.remove)
        if args.command == "serve":
            return serve.run(args)
        return window.run(args)
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        from game.storage.error_log import log_error
        from game.storage.store import default_folder

        log = log_error(args.data_dir or default_folder(), error)
        details = f" The details are in {log}" if log else ""
        print(f"Quadrille stopped after an unexpected error.{details}", file=sys.stderr)
        if getattr(sys, "frozen", False) and "pygame" in sys.modules:
            window.show_failure(log)
        return 1
