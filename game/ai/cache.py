"""Where a compiled kernel is kept between runs. Each file has a checksum, as damaged code would crash."""

import ast
import hashlib
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path

from platformdirs import user_cache_path

from game import __version__

SUFFIX = ".nbc"
_READY = "ready"
_CHECKSUM_BYTES = hashlib.sha256().digest_size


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


def kernel_of(function: Callable[..., object]) -> Path:
    # In a bundle, only the module knows where its source is.
    return Path(function.__globals__["__file__"]).parent


def read(path: Path) -> bytes | None:
    """What `write` put there, or None if the file is missing or damaged."""
    try:
        content = path.read_bytes()
    except OSError:
        return None
    checksum, data = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
    return data if hashlib.sha256(data).digest() == checksum else None


def write(path: Path, data: bytes) -> None:
    """A failure, or a reader that comes halfway, costs only a compilation: `read` rejects the file."""
    with suppress(OSError):
        path.write_bytes(hashlib.sha256(data).digest() + data)


def mark_ready(kernel: Path) -> None:
    """Lists the files of a kernel that has just been loaded whole."""
    if path := folder(kernel):
        names = [file.stem for file in path.glob(f"*{SUFFIX}") if read(file)]
        if {name.partition("-")[0] for name in names} == function_lines(kernel, "exported").keys():
            write(path / _READY, " ".join(names).encode())


def is_ready(kernel: Path) -> bool:
    """Whether all of the kernel is in the cache, undamaged."""
    if not (path := folder(kernel)) or not (names := read(path / _READY)):
        return False
    return all(read(path / (name + SUFFIX)) for name in names.decode().split())


@cache
def function_lines(kernel: Path, decorators: str = "exported compiled inlined") -> dict[str, int]:
    """The length of each function that has one of these decorators, by `module.function`."""
    return {
        f"{source.stem}.{node.name}": (node.end_lineno or node.lineno) - node.lineno + 1
        for source in kernel.glob("*.py")
        for node in ast.parse(source.read_bytes()).body
        if isinstance(node, ast.FunctionDef)
        and any(ast.unparse(decorator) in decorators.split() for decorator in node.decorator_list)
    }


def _fingerprint(kernel: Path) -> str:
    """A function's code holds that of all it calls, so an edit anywhere in the kernel gets a new folder."""
    source = "".join(path.read_text(encoding="utf-8") for path in sorted(kernel.glob("*.py")))
    digest = hashlib.sha256(f"{__version__} {sys.version} {source}".encode())
    with suppress(metadata.PackageNotFoundError):
        digest.update(metadata.version("numba").encode())
    digest.update(Path(__file__).with_name("jit.py").read_bytes())
    return digest.hexdigest()[:16]
