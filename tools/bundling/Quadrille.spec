# PyInstaller runs this file, and supplies the capitalised names. tools/bundle.py is the way to start it.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from game import __version__
from tools.bundling import contents, libraries
from tools.bundling.build import ICON, LICENCES
from tools.bundling.contents import NAME, ROOT

UNUSED = ("tkinter", "readline", "curses", "numba.np.ufunc.omppool", "numba.np.ufunc.tbbpool")

found = Analysis(
    [str(ROOT / "tools/bundling/entry.py")],
    pathex=[str(ROOT)],
    # Imports inside compiled modules cannot be seen.
    hiddenimports=[
        *contents.modules(),
        *(module for name in ("chardet", "msgspec", "zeroconf") for module in collect_submodules(name)),
    ],
    datas=[
        *((str(source), str(place.parent)) for place, source in contents.data_files().items()),
        *collect_data_files("chardet"),
        *(copy_metadata("numba") if "numba" in libraries.needed() else ()),
    ],
    excludes=[*libraries.other_modules(), *UNUSED],
    # The engine's cache is keyed by its source.
    module_collection_mode={"game.ai": "pyz+py"},
)
# Every Linux desktop has these, and an older copy would keep its graphics drivers from loading.
binaries = [entry for entry in found.binaries if entry[0] not in ("libstdc++.so.6", "libgcc_s.so.1")]
libraries.write_licences(LICENCES, [Path(source) for _, source, kind in binaries if kind == "BINARY"])
code = PYZ(found.pure)


def executable(name, console):
    return EXE(
        code,
        found.scripts,
        [("X utf8", None, "OPTION")],
        exclude_binaries=True,
        name=name,
        console=console,
        disable_windowed_traceback=True,
        icon=None if sys.platform == "linux" else str(ICON),
        upx=False,
    )


executables = [executable(NAME, console=False)]
if sys.platform == "win32":
    executables.append(executable(f"{NAME}-console", console=True))
folder = COLLECT(*executables, binaries, found.datas, name=NAME, upx=False)
BUNDLE(  # Does nothing except on macOS.
    folder,
    name=f"{NAME}.app",
    icon=str(ICON),
    bundle_identifier="quadrille.Quadrille",
    version=__version__,
    info_plist={
        "LSApplicationCategoryType": "public.app-category.board-games",
        "NSHighResolutionCapable": True,
        "NSBonjourServices": ["_quadrille._tcp"],
        "NSLocalNetworkUsageDescription": "Quadrille finds and hosts games with friends nearby.",
    },
)
