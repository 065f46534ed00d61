"""Reads the rows of an SQLite file page by page, where SQLite gives up at the first bad one.

SQLite's own recovery is not in Python's module. The format: https://www.sqlite.org/fileformat2.html
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

_MAGIC = b"SQLite format 3\0"
_HEADER = 100
_DEFAULT_PAGE_SIZE = 4096
_WAL_HEADER, _FRAME_HEADER = 32, 24
_INDEX_INTERIOR, _TABLE_INTERIOR, _INDEX_LEAF, _TABLE_LEAF = 2, 5, 10, 13
_INTEGER_SIZES = (0, 1, 2, 3, 4, 6, 8)
_GARBLED = (ValueError, IndexError, struct.error)


class Row(NamedTuple):
    rowid: int | None
    """None in an index, and in a table WITHOUT ROWID."""
    values: list[Any]


class Pages:
    def __init__(self, path: Path) -> None:
        self._file = path.read_bytes()
        size = _number(self._file, 16, 2) if self._file.startswith(_MAGIC) else 0
        self._size = size if size >= 512 and size.bit_count() == 1 else _DEFAULT_PAGE_SIZE
        self._count = -(-len(self._file) // self._size)
        self._logged: dict[int, bytes] = {}
        with suppress(FileNotFoundError):
            self._read_log(Path(f"{path}-wal").read_bytes())
        self._visited: set[int] = set()
        header = self._page(1)
        self.user_version, self.application_id = _number(header, 60), _number(header, 68)

    def tree(self, root: int) -> tuple[list[Row], bool]:
        """The rows under a root page, and whether every page below it could be reached."""
        rows, whole, waiting = [], True, [root]
        while waiting:
            number = waiting.pop()
            try:
                if number in self._visited:
                    raise ValueError("a page with two parents")
                children, found = self._node(number)
            except _GARBLED:
                whole = False
                continue
            self._visited.add(number)
            waiting += children
            rows += found
        return rows, whole

    def strays(self) -> Iterator[Row]:
        """The rows on pages that no `tree` has reached. Free pages are left out: their rows were deleted."""
        free = self._free()
        for number in sorted({*range(2, len(self._file) // self._size + 1), *self._logged}):
            if number <= self._count and number not in self._visited and number not in free:
                with suppress(*_GARBLED):
                    yield from self._node(number)[1]

    def _read_log(self, log: bytes) -> None:
        """The write-ahead log's committed pages stand in for the file's."""
        salt, pending, step = log[16:24], {}, _FRAME_HEADER + self._size
        for start in range(_WAL_HEADER, len(log) - step + 1, step):
            if log[start + 8 : start + 16] == salt:
                pending[_number(log, start)] = log[start + _FRAME_HEADER : start + step]
                if count := _number(log, start + 4):
                    self._logged |= pending
                    self._count, pending = count, {}

    def _page(self, number: int) -> bytes:
        return self._logged.get(number) or self._file[(number - 1) * self._size : number * self._size]

    def _free(self) -> set[int]:
        free: set[int] = set()
        number = _number(self._page(1), 32)
        while number and number not in free:
            trunk = self._page(number)
            leaves = min(_number(trunk, 4), self._size // 4)
            free |= {number, *(_number(trunk, 8 + 4 * leaf) for leaf in range(leaves))}
            number = _number(trunk, 0)
        return free

    def _node(self, number: int) -> tuple[list[int], list[Row]]:
        page = self._page(number)
        start = _HEADER if number == 1 else 0
        kind, cells = page[start], _number(page, start + 3, 2)
        if kind not in (_INDEX_INTERIOR, _TABLE_INTERIOR, _INDEX_LEAF, _TABLE_LEAF):
            raise ValueError("not a b-tree page")
        interior = kind in (_INDEX_INTERIOR, _TABLE_INTERIOR)
        children = [_number(page, start + 8)] if interior else []
        rows = []
        for offset in struct.unpack_from(f">{cells}H", page, start + (12 if interior else 8)):
            if interior:
                children.append(_number(page, offset))
            if kind != _TABLE_INTERIOR:
                with suppress(*_GARBLED):
                    rows.append(self._cell(page, offset + 4 * interior, kind == _TABLE_LEAF))
        return children, rows

    def _cell(self, page: bytes, offset: int, has_rowid: bool) -> Row:
        length, offset = _varint(page, offset)
        rowid = None
        if has_rowid:
            rowid, offset = _varint(page, offset)
            rowid -= (rowid >> 63) << 64
        # How much of a long row stays on its own page is fixed by the format.
        most = self._size - 35 if has_rowid else (self._size - 12) * 64 // 255 - 23
        least = (self._size - 12) * 32 // 255 - 23
        here = length if length <= most else least + (length - least) % (self._size - 4)
        here = here if here <= most else least
        data, number = bytearray(page[offset : offset + here]), _number(page, offset + here)
        chain = set()
        while len(data) < length:
            overflow = self._page(number)
            if number in chain or not any(overflow):
                raise ValueError("an overflow page is lost")
            chain.add(number)
            data += overflow[4:]
            number = _number(overflow, 0)
        return Row(rowid, _values(bytes(data[:length])))


def _number(data: bytes, offset: int, size: int = 4) -> int:
    return int.from_bytes(data[offset : offset + size])


def _varint(data: bytes, offset: int) -> tuple[int, int]:
    """The number, and the offset after it."""
    value = 0
    for place in range(offset, offset + 8):
        value = value << 7 | data[place] & 0x7F
        if data[place] < 0x80:
            return value, place + 1
    return value << 8 | data[offset + 8], offset + 9


def _values(record: bytes) -> list[Any]:
    header_end, place = _varint(record, 0)
    values: list[Any] = []
    offset = header_end
    while place < header_end:
        kind, place = _varint(record, place)
        size = _INTEGER_SIZES[kind] if kind < 7 else 8 if kind == 7 else max(kind - 12, 0) // 2
        data, offset = record[offset : offset + size], offset + size
        if kind >= 12:
            values.append(data.decode() if kind % 2 else data)
        elif kind >= 8:
            values.append(kind - 8)
        elif kind == 7:
            values.append(struct.unpack(">d", data)[0])
        else:
            values.append(int.from_bytes(data, signed=True) if kind else None)
    if offset != len(record):
        raise ValueError("a row's length is wrong")
    return values
