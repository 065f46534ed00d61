"""The checkout as an editable wheel.

pip would make it with hatchling, which it has to fetch and install first: a quarter of the first start.
"""

import os
import re
import tomllib
import zlib
from collections.abc import Collection
from pathlib import Path
from zipfile import ZipFile

from game import __version__


def name_of(requirement: str) -> str:
    return re.split(r"[^\w.-]", requirement)[0]


def write_wheel(folder: Path, root: Path, site_packages: Path, without: Collection[str] = ()) -> Path:
    """`without` names requirements to leave out."""
    project = tomllib.loads((root / "pyproject.toml").read_text("utf-8"))["project"]
    fields = [f"Requires-Dist: {need}" for need in project["dependencies"] if name_of(need) not in without]
    for extra, needs in project["optional-dependencies"].items():
        fields.append(f"Provides-Extra: {extra}")
        for need, _, marker in (need.partition(";") for need in needs):
            condition = f"({marker.strip()}) and " if marker else ""
            fields.append(f"Requires-Dist: {need}; {condition}extra == '{extra}'")
    scripts = [f"{name} = {function}" for name, function in project["scripts"].items()]
    # pip passes over a wheel whose version is installed, so other contents get another version.
    version = f"{__version__}+checkout{zlib.crc32(repr([fields, scripts]).encode())}"
    info = f"quadrille-{version}.dist-info"
    files = {
        # Relative: Python 3.11 reads it in the system's code page, and dies of a Cyrillic or Chinese path.
        "_quadrille.pth": [os.path.relpath(root, site_packages)],
        f"{info}/METADATA": ["Metadata-Version: 2.1", "Name: quadrille", f"Version: {version}", *fields],
        f"{info}/WHEEL": ["Wheel-Version: 1.0", "Root-Is-Purelib: true", "Tag: py3-none-any"],
        f"{info}/entry_points.txt": ["[console_scripts]", *scripts],
    }
    files[f"{info}/RECORD"] = [f"{name},," for name in [*files, f"{info}/RECORD"]]
    path = folder / f"quadrille-{version}-py3-none-any.whl"
    with ZipFile(path, "w") as wheel:
        for name, lines in files.items():
            wheel.writestr(name, "\n".join(lines) + "\n")
    return path
