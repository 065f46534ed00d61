"""Has the kernels compiled once for each installation. Checking them would cost every window 8 MB."""

import os
import sys
import zlib
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_cache_path

from game import __version__


def compile_once() -> None:
    """A cache that is damaged later is mended by the worker that needs it."""
    if os.path.exists(stamp := _stamp()):  # noqa: PTH110 (Path.exists can raise)
        return
    from game.ai import background, build

    background.compile_missing()
    if not build.missing(background.KERNELS):
        with suppress(OSError):
            stamp.touch()


def _stamp() -> Path:
    """Its name changes with whatever would make the compiled code stale."""
    here, numba = Path(__file__).parent, find_spec("numba")
    sources = [*sorted(here.glob("*/kernel/*.py")), here / "jit.py", Path((numba and numba.origin) or here)]
    times = [(str(path), path.stat().st_mtime_ns) for path in sources if path.exists()]
    name = zlib.crc32(ascii((__version__, sys.version, times)).encode())
    return user_cache_path("quadrille", appauthor=False) / "engine" / f"checked-{name:08x}"
