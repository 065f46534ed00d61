"""The memory and processor time of a running game, read from outside. It needs Linux."""

import os
from contextlib import suppress
from pathlib import Path


def family(pid: int) -> list[list[str]]:
    """The fields of /proc/PID/stat after the name, for a process and all its descendants."""
    processes = {}
    for file in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            processes[int(file.parent.name)] = file.read_text().rpartition(")")[2].split()
    members = [pid]
    for member in members:
        members += [other for other, fields in processes.items() if int(fields[1]) == member]
    return [processes[member] for member in members if member in processes]


def cpu_seconds(pid: int) -> float:
    """With those of its descendants."""
    return sum(int(ticks) for fields in family(pid) for ticks in fields[11:15]) / os.sysconf("SC_CLK_TCK")


def resident_mb(pid: int, with_worker: bool = False) -> float:
    """A megabyte here is 2**20 bytes."""
    pages = sum(int(fields[21]) for fields in family(pid)[: None if with_worker else 1])
    return round(pages * os.sysconf("SC_PAGE_SIZE") / 2**20, 1)
