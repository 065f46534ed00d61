"""Where a compiled kernel is kept between runs."""

import hashlib
import re
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Self

from platformdirs import user_cache_path

from game import __version__


@cache
def folder(kernel: Path) -> Path | None:
    """The folder for the kernel whose sources are in `kernel`, or None if it cannot be written to."""
    path = user_cache_path("quadrille", appauthor=False) / "engine" / _fingerprint(kernel)
    try:
        path.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path).close()
    except OSError:
        return None
    return path


def kernel_of(function: Callable[..., object]) -> Path:
    # In a bundle, only the module knows where its source is.
    return Path(function.__globals__["__file__"]).parent


class Locator:
    """Tells numba where a function is cached. Its own locators compile again when the game is moved."""

    def __init__(self, path: Path, function: Callable[..., object], file: str) -> None:
        self._path, self._function = path, function
        self._py_file = file  # numba reads this for its warnings.

    @classmethod
    def from_function(cls, function: Callable[..., object], file: str) -> Self | None:
        path = folder(kernel_of(function))
        return cls(path, function, file) if path else None

    def ensure_cache_path(self) -> None:
        self._path.mkdir(parents=True, exist_ok=True)

    def get_cache_path(self) -> str:
        return str(self._path)

    def get_source_stamp(self) -> str:
        return self._path.name

    def get_disambiguator(self) -> str:
        return str(self._function.__code__.co_firstlineno)


def _fingerprint(kernel: Path) -> str:
    """numba notices an edit only in a function's own file, so any edit gets a new folder."""
    digest = hashlib.sha256(f"{__version__} {sys.version}".encode())
    with suppress(metadata.PackageNotFoundError):
        digest.update(metadata.version("numba").encode())
    for source in [*Path(__file__).parent.glob("jit.py"), *sorted(kernel.glob("*.py"))]:
        digest.update(source.read_bytes())
    for other in _imported_kernels(kernel):
        digest.update(_fingerprint(other).encode())
    return digest.hexdigest()[:16]


def _imported_kernels(kernel: Path) -> list[Path]:
    """Their code is compiled into this kernel's."""
    text = b"".join(source.read_bytes() for source in kernel.glob("*.py"))
    names = {name.decode() for name in re.findall(rb"from game\.ai\.(\w+)\.kernel", text)}
    return [kernel.parents[1] / name / "kernel" for name in sorted(names - {kernel.parent.name})]
