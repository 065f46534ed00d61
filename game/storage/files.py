"""What every stored file needs: whole writes, tolerant reading, and a place for damaged ones."""

import json
import os
import time
from contextlib import AbstractContextManager, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from game.storage.lock import locked

T = TypeVar("T")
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


def read_versioned(path: Path, kind: type[T], version: int) -> T:
    """A missing file is an empty one, and a newer one that is not understood gives only its version.

    Raises `OSError` and `BAD_DATA`.
    """
    try:
        stored = from_json(path.read_bytes())
    except FileNotFoundError:
        return msgspec.convert({"version": version}, kind)
    try:
        return msgspec.convert(stored, kind)
    except msgspec.ValidationError:
        if isinstance(stored, dict) and stored.get("version", version) > version:
            return msgspec.convert({"version": stored["version"]}, kind)
        raise


def write_json(path: Path, value: object, private: bool = False) -> None:
    write_atomically(path, to_json(msgspec.to_builtins(value), indent=2) + b"\n", private)


def write_atomically(path: Path, data: bytes, private: bool = False) -> None:
    """Leave either the old file or the whole new one. Other accounts never get to read a private one."""
    path = Path(os.path.realpath(path))
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(13, "Read-only file", str(path))
    draft = path.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb", opener=partial(os.open, mode=0o600 if private else 0o666)) as file:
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


def storable(name: str) -> str:
    """SQLite takes no lone surrogates."""
    return name.encode("utf-8", "replace").decode()
