"""Runs PyInstaller, and lays out and packs what it makes."""

import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

from tools.bundling import contents
from tools.bundling.contents import DIST, NAME, ROOT

WORK = ROOT / "build" / "bundle"
ICON = WORK / "icon.png"
LICENCES = WORK / "Licences"


def build() -> Path:
    """Returns the archive. A failure ends the program with a plain message."""
    try:
        folder, archive = DIST / NAME, contents.archive()
        archive.unlink(missing_ok=True)  # An old one must not pass for the result of a failed build.
        for old in filter(Path.exists, (WORK, folder)):
            shutil.rmtree(old)
        WORK.mkdir(parents=True)
        DIST.mkdir(exist_ok=True)
        _draw_icon()
        _freeze()
        _lay_out(folder)
        _pack(folder, archive)
    except KeyboardInterrupt:
        sys.exit("\nThe build was interrupted.")
    except OSError as error:
        sys.exit(f"The bundle could not be built: {error}.")
    # Not the whole paths, which a pipe on Windows may be unable to spell.
    print(f"Built dist/{NAME} and dist/{archive.name} ({archive.stat().st_size / 1e6:.0f} MB).", flush=True)
    return archive


def _draw_icon() -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    import pygame

    pygame.image.save(pygame.image.load_sized_svg(ROOT / "assets/sprites/app-icon.svg", (1024, 1024)), ICON)


def _freeze() -> None:
    print("Running PyInstaller, which takes a few minutes...", flush=True)
    places = ["--workpath", str(WORK / "work"), "--distpath", str(WORK / "frozen")]
    spec = str(Path(__file__).with_name(f"{NAME}.spec"))
    quiet = {"PYI_LOG_LEVEL": "ERROR", **os.environ}
    if subprocess.call([sys.executable, "-m", "PyInstaller", *places, spec], cwd=ROOT, env=quiet):
        sys.exit("The bundle could not be built; the reason is above.")


def _lay_out(folder: Path) -> None:
    if sys.platform == "darwin":
        folder.mkdir()
        shutil.move(WORK / "frozen" / f"{NAME}.app", folder)
    else:
        shutil.move(WORK / "frozen" / NAME, folder)
    if sys.platform == "win32":
        # A double-click starts the .exe, which has no console; typing "Quadrille" starts the .com, which has.
        (folder / f"{NAME}-console.exe").rename(folder / f"{NAME}.com")
    shutil.move(LICENCES, folder)


def _pack(folder: Path, archive: Path) -> None:
    draft = WORK / archive.name
    if archive.suffix == ".zip":
        shutil.make_archive(str(draft.with_suffix("")), "zip", folder.parent, folder.name)
    else:
        with tarfile.open(draft, "w:gz", compresslevel=6) as tar:
            tar.add(folder, folder.name, filter=_anonymous)
    shutil.move(draft, archive)


def _anonymous(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member
