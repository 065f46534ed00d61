"""`quadrille` alone, or with play, open or join: the window. pygame is imported only to run it."""

import argparse
import gc
import os
import signal
import sys
import threading
from contextlib import suppress
from pathlib import Path

from game.ui.i18n import _

_COMPILE_AFTER = 1.0
"""Seconds. The window has the processor to itself while it opens."""
_OPTIONAL_TO_PYGAME = (
    "pygame._debug",
    "pygame.mixer",
    "pygame.mixer_music",
    "pygame.typing",
)
"""pygame does without these if it cannot import them. The first frame needs none, and they are slow."""


def run(args: argparse.Namespace) -> int:
    gc.disable()  # Until the first frame.
    _import_pygame()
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
        for ending in (signal.SIGINT, signal.SIGTERM):
            signal.signal(ending, lambda number, frame: app.shell.quit())
        if args.command == "play":
            app.shell.games[args.game].play()
        elif args.command == "open":
            from game.scenes.exchange.opening import open_file

            open_file(app.shell, args.file, args.rule)
        elif args.command == "join":
            entry.join(app.shell, args.address, args.name)
        else:
            entry.return_to_seat(app.shell)
        compiler = threading.Timer(_COMPILE_AFTER, _compile_kernels)
        compiler.daemon = True
        compiler.start()
        app.run()
    finally:
        app.close()
    return 0


def _import_pygame() -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    barred = [name for name in _OPTIONAL_TO_PYGAME if name not in sys.modules]
    sys.modules.update(dict.fromkeys(barred))  # type: ignore[arg-type]
    try:
        import pygame  # noqa: F401
    finally:
        for name in barred:
            del sys.modules[name]


def _compile_kernels() -> None:
    from game.ai.first_run import compile_once

    compile_once()


def show_failure(log: Path | None) -> None:
    """A bundle's window has no console behind it."""
    import pygame

    text = _("The details are in this file:") + f"\n{log}" if log else None
    with suppress(pygame.error, ValueError):
        pygame.display.message_box(_("Something went wrong"), text, "error")
