"""Where a compiled kernel is kept between runs."""

import hashlib
import re
import sys
import tempfile
from functools import cache
from pathlib import Path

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


def _fingerprint(kernel: Path) -> str:
    """numba notices an edit only in a function's own file, so any edit gets a new folder."""
    digest = hashlib.sha256(f"{__version__} {sys.version}".encode())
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
