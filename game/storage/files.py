"""What every stored file needs: whole writes, tolerant reading, and a place for damaged ones."""

import json
import os
import time
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Any

import msgspec

from game.storage.lock import locked

BAD_DATA = (ValueError, TypeError, msgspec.ValidationError)
"""What decoding and converting stored data can raise."""

PATIENCE = 0.25
"""Seconds that the window may stand still waiting for another one."""


def folder_lock(folder: Path, wait: float = PATIENCE) -> AbstractContextManager[None]:
    """Held to create, rewrite or move a file that windows share."""
    folder.mkdir(parents=True, exist_ok=True)
    return locked(folder / "lock", wait)


def to_json(value: object, indent: int | None = None) -> bytes:
    # Not msgspec, which refuses the lone surrogates that stand for a file name's undecodable bytes.
    separators = (",", ": " if indent else ":")
    text = json.dumps(value, ensure_ascii=False, indent=indent, separators=separators)
    return text.encode("utf-8", "backslashreplace")


def from_json(data: bytes | str) -> Any:
    """Reads UTF-8, UTF-16 and UTF-32, with or without a BOM. Raises `ValueError`."""
    try:
        return json.loads(data)
    except RecursionError as error:
        raise ValueError("nested too deeply") from error


def write_atomically(path: Path, data: bytes) -> None:
    """Leave either the old file or the whole new one."""
    path = Path(os.path.realpath(path))
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(13, "Read-only file", str(path))
    draft = path.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def set_aside(path: Path, companions: tuple[str, ...] = ()) -> Path:
    """Move a damaged file, and those named like it plus a companion's ending, to an unused name."""
    stem = f"{path.stem}.damaged-{time.strftime('%Y%m%d-%H%M%S')}"
    kept, number = path.with_stem(stem), 1
    while kept.exists():
        number += 1
        kept = path.with_stem(f"{stem}-{number}")
    path.rename(kept)
    for ending in companions:
        with suppress(FileNotFoundError):
            Path(f"{path}{ending}").rename(f"{kept}{ending}")
    return kept
