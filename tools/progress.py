"""The set-up's one line of progress. What its commands print goes to a log, for a failure to show."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

_TITLE = "Setting up Quadrille, just this once"
_WIDTH = 79
_PIP_STAGE = re.compile(r"(?m)^(?:Collecting ([\w.-]+)|Installing collected)")


class Result(NamedTuple):
    status: int
    output: str


class Progress:
    def __init__(self, log: Path) -> None:
        self._log = log
        self._began = time.monotonic()

    def __enter__(self) -> Self:
        self._log.write_bytes(b"")
        print(f"{_TITLE}...", end="", file=sys.stderr, flush=True)
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        if not failure:
            self._show("done")
        print(file=sys.stderr, flush=True)

    def run(self, stage: str, command: Sequence[str | Path], env: Mapping[str, str] | None = None) -> Result:
        # UTF-8 because pip prints paths, which the code page of a file on Windows may be unable to spell.
        variables = {**os.environ, **(env or {}), "PYTHONIOENCODING": "utf-8:backslashreplace"}
        with self._log.open("ab") as log:
            start = log.tell()
            with subprocess.Popen(command, stdout=log, stderr=log, env=variables) as process:
                while True:
                    with suppress(subprocess.TimeoutExpired):
                        process.wait(0.25)
                    status = process.poll()
                    output = self._log.read_bytes()[start:].decode(errors="replace")
                    if status is not None:
                        return Result(status, output)
                    for library in _PIP_STAGE.findall(output)[-1:]:
                        stage = f"downloading {library}" if library else "unpacking"
                    self._show(stage)

    def _show(self, stage: str) -> None:
        if sys.stderr.isatty():
            line = f"{_TITLE}: {stage} ({time.monotonic() - self._began:.0f} s)"
            print(f"\r{line:{_WIDTH}.{_WIDTH}}", end="", file=sys.stderr, flush=True)
