"""The libraries that the game needs, and the licences that must go with them."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tools.bundling.contents import ROOT

_SUPPLIED = Path(__file__).with_name("licences")
"""Texts that a library's wheel lacks, by the library's name."""
_LICENCE = re.compile(r"(?i)licen[cs]e|copying|notice")


def needed() -> dict[str, metadata.Distribution]:
    found: dict[str, metadata.Distribution] = {}
    waiting = [metadata.distribution("quadrille")]
    while waiting:
        for wanted in map(Requirement, waiting.pop().requires or ()):
            name = canonicalize_name(wanted.name)
            if name not in found and (not wanted.marker or wanted.marker.evaluate({"extra": ""})):
                found[name] = metadata.distribution(name)
                waiting.append(found[name])
    return found


def other_modules() -> list[str]:
    """What else is installed. Libraries import some of it if they can, and it would be bundled."""
    ours = {"quadrille", "pyinstaller", "pyinstaller-hooks-contrib", *needed()}
    return [
        module
        for module, owners in metadata.packages_distributions().items()
        if module.isidentifier() and not ours & set(map(canonicalize_name, owners))
    ]


def write_licences(folder: Path, binaries: Iterable[Path]) -> None:
    """`binaries` are the sources of the bundle's shared libraries."""
    texts = {
        "Quadrille": [ROOT / "LICENSE"],
        "Fonts": [ROOT / "assets/fonts/LICENSE.txt"],
        "Music": [ROOT / "sounds/CREDITS.txt"],
        f"Python-{platform.python_version()}": _python_licence(),
    }
    # PyInstaller's own loader is part of the executable.
    loader = {found.name: found for found in metadata.distributions(name="pyinstaller")}
    for name, library in (needed() | loader).items():
        own = [file for file in library.files or () if _LICENCE.search(str(file))]
        texts[f"{name}-{library.version}"] = [
            *(Path(file.locate()) for file in own if file.parts[0].endswith(".dist-info")),
            *_SUPPLIED.glob(f"{name}.txt"),
        ]
    texts |= {package: [Path("/usr/share/doc", package, "copyright")] for package in _owners(binaries)}
    folder.mkdir()
    for name, files in texts.items():
        if not files or not all(file.is_file() for file in files):
            sys.exit(f"The licence of {name} was not found. A library's can be put in {_SUPPLIED}.")
        (folder / f"{name}.txt").write_bytes(b"\n\n".join(file.read_bytes() for file in files))


def _python_licence() -> list[Path]:
    places = (Path(sys.base_prefix), Path(sysconfig.get_path("stdlib")))
    return [file for place in places for file in place.glob("LICENSE*.txt")]


def _owners(binaries: Iterable[Path]) -> set[str]:
    """The Debian or Ubuntu packages from which Python's own libraries, such as OpenSSL, were taken."""
    names = [f"*/{path.parent.name}/{path.name}" for path in binaries if "site-packages" not in path.parts]
    if not names or not shutil.which("dpkg-query"):
        return set()
    found = subprocess.run(["dpkg-query", "--search", *names], capture_output=True, text=True)
    return set(re.findall(r"(?m)^([a-z0-9.+-]+):", found.stdout))
