"""The system clipboard, which may be missing or hold something other than text."""

import contextlib
import os
import sys
from pathlib import Path

import pygame

from game.core.programs import outside_environment

_PATIENCE = 5
_WINDOWS = (
    "Add-Type -AssemblyName System.Windows.Forms, System.Drawing; "
    "[Windows.Forms.Clipboard]::SetImage([Drawing.Image]::FromFile($env:QUADRILLE_PICTURE))"
)
_MACOS = (
    "on run paths",
    "set the clipboard to (read (POSIX file (item 1 of paths)) as «class PNGf»)",
    "end run",
)


def copy(text: str) -> bool:
    """Returns whether the text is there now."""
    with contextlib.suppress(pygame.error):
        pygame.scrap.put_text(text)
    return paste().split() == text.split()


def paste() -> str:
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeError):
        return ""


def copy_picture(png: bytes) -> bool:
    """Returns whether the system took it. SDL's clipboard holds only text, so a system program does this."""
    import subprocess  # Not needed to open the window.
    import tempfile

    try:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            (path := Path(folder, "picture.png")).write_bytes(png)
            # No pipe for its output: on Linux the program stays behind to hand the picture out.
            subprocess.run(
                _picture_command(path),
                input=png,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=outside_environment() | {"QUADRILLE_PICTURE": str(path)},
                timeout=_PATIENCE,
                check=True,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
    except (OSError, subprocess.SubprocessError):
        return False
    return True


def picture_program() -> str:
    """The package that a Linux player must have for `copy_picture`; nothing on other systems."""
    if sys.platform in ("win32", "darwin"):
        return ""
    return "wl-clipboard" if os.environ.get("WAYLAND_DISPLAY") else "xclip"


def _picture_command(path: Path) -> list[str]:
    if program := picture_program():
        is_x11 = program == "xclip"
        return [*(("xclip", "-selection", "clipboard") if is_x11 else ("wl-copy",)), "-t", "image/png"]
    if os.name == "nt":
        return ["powershell", "-NoProfile", "-NonInteractive", "-STA", "-Command", _WINDOWS]
    return ["osascript", *(part for line in _MACOS for part in ("-e", line)), str(path)]
