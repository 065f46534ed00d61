"""What goes into the bundle, found by walking the checkout, and what the results are called."""

import platform
import sys
from collections.abc import Iterator
from pathlib import Path

from game import __version__
from tools import environment

ROOT = Path(environment.ROOT)
DIST = ROOT / "dist"
NAME = "Quadrille"


def modules() -> list[str]:
    """All of the game's, since screens and computer players are imported late or by name."""
    paths = [path.relative_to(ROOT).with_suffix("") for path in _files("game") if path.suffix == ".py"]
    names = (".".join(path.parts).removesuffix(".__init__") for path in paths)
    return sorted(name for name in names if not name.endswith(".__main__"))


def data_files() -> dict[Path, Path]:
    """Each file's place in the bundle, which is its place in the wheel, and its source."""
    files = {path.relative_to(ROOT): path for path in _files("game") if path.suffix != ".py"}
    return files | {"game" / path.relative_to(ROOT): path for path in (*_files("assets"), *_files("sounds"))}


def archive() -> Path:
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
    # tar keeps the links and the executable bits that Linux and macOS need.
    suffix = "zip" if sys.platform == "win32" else "tar.gz"
    return DIST / f"{NAME}-{__version__}-{system}-{platform.machine().lower()}.{suffix}"


def _files(folder: str) -> Iterator[Path]:
    for path in sorted((ROOT / folder).rglob("*")):
        parts = path.relative_to(ROOT).parts
        if path.is_file() and not any(part.startswith(".") or part == "__pycache__" for part in parts):
            yield path
