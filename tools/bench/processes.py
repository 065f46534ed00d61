"""The memory and processor time of a running game, read from outside. It needs Linux."""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path


def family(pid: int) -> dict[int, list[str]]:
    """The fields of /proc/PID/stat after the name, for a process and all its descendants."""
    processes = {}
    for file in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            processes[int(file.parent.name)] = file.read_text().rpartition(")")[2].split()
    members = [pid]
    for member in members:
        members += [other for other, fields in processes.items() if int(fields[1]) == member]
    return {member: processes[member] for member in members if member in processes}


def own_cpu_seconds(pid: int) -> float:
    """By the process's own clock, as `clock_getcpuclockid` names it: /proc counts only hundredths."""
    if sys.platform == "linux":
        with suppress(OSError):
            return time.clock_gettime(~pid << 3 | 2)
    return 0.0


def cpu_seconds(pid: int) -> float:
    """With those of its descendants, living or not."""
    members = family(pid)
    ended = sum(int(ticks) for fields in members.values() for ticks in fields[13:15])
    return sum(map(own_cpu_seconds, members)) + ended / os.sysconf("SC_CLK_TCK")


def resident_mb(pid: int, with_worker: bool = False) -> float:
    """A megabyte here is 2**20 bytes."""
    pages = sum(int(fields[21]) for fields in list(family(pid).values())[: None if with_worker else 1])
    return round(pages * os.sysconf("SC_PAGE_SIZE") / 2**20, 1)
