"""`quadrille menu-entry`: a place in a Linux desktop's menu, for this user."""

import os
import re
import sys

from platformdirs import user_data_path

from game.core.resources import ASSETS
from game.storage.files import write_atomically
from game.ui.i18n import LANGUAGES, N_, catalogue

_COMMENT = N_("Four classics of squared paper")


def change_menu(remove: bool) -> int:
    if sys.platform in ("win32", "darwin"):
        print("menu-entry is for Linux desktops. Here, make a shortcut to Quadrille.", file=sys.stderr)
        return 1
    path = user_data_path() / "applications" / "quadrille.desktop"
    try:
        if remove:
            path.unlink(missing_ok=True)
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, _entry().encode())
    except OSError as error:
        print(f"Cannot change {path}: {error.strerror}.", file=sys.stderr)
        return 1
    except UnicodeError:
        print("A menu cannot hold Quadrille's path, which is not UTF-8. Move Quadrille.", file=sys.stderr)
        return 1
    print("Quadrille is not in the menu now." if remove else "Quadrille is in the menu now, under Games.")
    return 0


def _command() -> list[str]:
    if getattr(sys, "frozen", False):
        return [sys.executable]
    launcher = ASSETS.parent / "Quadrille.sh"
    return ["sh", str(launcher)] if launcher.exists() else [sys.executable, "-P", "-m", "game"]


def _entry() -> str:
    comments = {code: catalogue(code).gettext(_COMMENT) for code in LANGUAGES}
    fields = {
        "Type": "Application",
        "Name": "Quadrille",
        "Comment": _COMMENT,
        **{f"Comment[{code}]": text for code, text in comments.items() if text != _COMMENT},
        "Exec": " ".join(map(_quoted, _command())),
        "Icon": os.fspath(ASSETS / "sprites" / "app-icon.svg"),
        "Categories": "Game;BoardGame;",
        "Keywords": "gomoku;renju;lines;tic-tac-toe;battleship;",
        "StartupWMClass": "Quadrille",
    }
    escapes = str.maketrans({"\\": r"\\", "\n": r"\n", "\r": r"\r", "\t": r"\t"})
    return "[Desktop Entry]\n" + "".join(f"{key}={text.translate(escapes)}\n" for key, text in fields.items())


def _quoted(argument: str) -> str:
    return '"' + re.sub(r'["`$\\]', r"\\\g<0>", argument).replace("%", "%%") + '"'
