"""One game in a file of its own, as readable JSON."""

import os
import re
from pathlib import Path

import msgspec

from game.core.errors import Refusal
from game.core.record import Record
from game.rules.catalogue import replay
from game.storage.files import BAD_DATA, from_json, to_json, write_atomically
from game.storage.problems import cause_of

SUFFIX = ".quadrille"
FORMAT = "quadrille-record"
VERSION = 1
SIZE_LIMIT = 10_000_000

_OPENING = f'{{"format":"{FORMAT}"'


def write_record(path: Path, record: Record) -> None:
    """Raises `Refusal`, and then leaves what was there."""
    fields = {"format": FORMAT, "version": VERSION} | msgspec.to_builtins(record)
    lines = [b"  %s: %s" % (to_json(name), to_json(value)) for name, value in fields.items()]
    if os.path.exists(path):  # noqa: PTH110 - pathlib's raises on a name that is too long
        try:
            read_record(path)
        except Refusal as refusal:
            raise Refusal("would_overwrite", path.name) from refusal
    write_bytes(path, b"{\n" + b",\n".join(lines) + b"\n}\n")


def write_bytes(path: Path, data: bytes) -> None:
    """Raises `Refusal`, and then leaves what was there."""
    try:
        write_atomically(path, data)
    except OSError as error:
        cause = cause_of(error)
        raise Refusal(cause if cause in ("disk_full", "read_only") else "cannot_write", path.name) from error
    except ValueError as error:  # No file can have this name.
        raise Refusal("cannot_write", path.name) from error


def read_record(path: Path) -> Record:
    """A record whose every move is legal. Raises `Refusal`."""
    return decode_record(read_bytes(path), path.name)


def decode_record(data: bytes, name: str = "", check: bool = True) -> Record:
    """Without `check`, the caller must replay the moves."""
    try:
        fields = from_json(data)
    except ValueError as error:
        raise Refusal("file_damaged" if _was_a_record(data) else "not_a_record", name) from error
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise Refusal("not_a_record", name)
    version = fields.get("version")
    if isinstance(version, int) and version > VERSION:
        raise Refusal("newer_file", name)
    # A record in memory may leave its moves out; a file that does has lost them.
    if version != VERSION or "moves" not in fields:
        raise Refusal("file_damaged", name)
    try:
        record = msgspec.convert(fields, Record)
        if check:
            replay(record)
    except BAD_DATA as error:
        raise Refusal("file_damaged", name) from error
    return record


def read_bytes(path: Path, limit: int = SIZE_LIMIT) -> bytes:
    """A file no larger than a game can be. Raises `Refusal`."""
    try:
        size = path.stat().st_size
        if not path.is_file():  # A pipe or a device could keep the window waiting for ever.
            raise Refusal("file_unreadable", path.name)
        with path.open("rb") as file:
            data = file.read(min(limit, size) + 1)
    except (FileNotFoundError, NotADirectoryError, ValueError) as error:
        raise Refusal("file_missing", path.name) from error
    except OSError as error:
        raise Refusal("file_unreadable", path.name) from error
    if len(data) > limit:
        raise Refusal("file_too_large", path.name)
    return data


def _was_a_record(data: bytes) -> bool:
    """Whether broken JSON names our format, or is cut off before it could."""
    # The opening is ASCII, so in any Unicode form these are its only printable bytes.
    text = re.sub(rb"[^!-~]", b"", data[:4096]).decode()
    return FORMAT in text or (text != "" and _OPENING.startswith(text))
