"""Unexpected errors go to a file, so that the player can be shown a plain message."""

import sys
import time
from contextlib import suppress
from pathlib import Path

from game import __version__

SIZE_LIMIT = 256_000


def log_error(folder: Path, error: BaseException) -> Path | None:
    """Append the traceback. Returns the log's path, or None if there is nowhere to write."""
    import tempfile
    import traceback

    when = time.strftime("%Y-%m-%d %H:%M:%S")
    heading = f"--- {when}, Quadrille {__version__}, Python {sys.version.split()[0]}, {sys.platform}\n"
    trace = "".join(traceback.format_exception(error)).encode("utf-8", "backslashreplace")
    if len(trace) > SIZE_LIMIT // 4:
        trace = trace[: SIZE_LIMIT // 8] + b"\n[...]\n" + trace[-SIZE_LIMIT // 8 :]
    entry = heading.encode() + trace
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        return _append(folder / "errors.log", entry)
    with suppress(OSError):
        return _append(Path(tempfile.gettempdir()) / "quadrille-errors.log", entry)
    return None


def _append(log: Path, entry: bytes) -> Path:
    if log.exists() and log.stat().st_size + len(entry) > SIZE_LIMIT:
        log.replace(log.with_suffix(".old.log"))
    with log.open("ab") as file:
        file.write(entry)
    return log
