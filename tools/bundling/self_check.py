"""The part of the smoke test that runs inside the bundle, as `Quadrille --self-check FOLDER`.

It plays through the real loop, and writes what it saw, or what went wrong, to FOLDER/report.json.
"""

import hashlib
import importlib
import json
import pkgutil
import traceback
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import pygame

import game
from game.ai import cache
from game.ai.roster import COMPUTERS
from game.core.resources import SOUNDS
from game.ui.i18n import LANGUAGES
from tools.bundling import modes
from tools.bundling.turns import Turns
from tools.driver import Driver

_PACKAGE = Path(game.__file__).parent


def run(folder: str) -> int:
    report: dict[str, Any] = {}
    try:
        with closing(Driver(Path(folder, "data"))) as driver:
            report["screen"] = pygame.display.get_driver()
            report["home"] = {code: _home(driver, code) for code in LANGUAGES}
            driver.shell.change(language="en")
            report["sounds"] = _decode_sounds(driver)
            report["games"] = {name: _play(driver, name) for name in driver.shell.games if name in COMPUTERS}
            report["modes"] = _play_modes(driver)
            driver.screenshot(Path(folder, "window.png"))
        report["modules"] = _import_everything()
        report["files"] = {
            path.relative_to(_PACKAGE.parent).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest()
            for path in _PACKAGE.rglob("*")
            if path.is_file()
        }
        report["compiled"] = importlib.import_module("game.ai.jit").IS_COMPILED
        report["caches"] = [str(cache.folder(kernel)) for kernel in sorted(_PACKAGE.glob("ai/*/kernel"))]
    except Exception:
        report["error"] = traceback.format_exc()
    Path(folder, "report.json").write_text(json.dumps(report), encoding="utf-8")
    return int("error" in report)


def _home(driver: Driver, language: str) -> list[str]:
    driver.shell.change(language=language)
    driver.send()
    return driver.texts


def _decode_sounds(driver: Driver) -> int:
    driver.ui.audio.open()
    return sum(pygame.mixer.Sound(path).get_length() > 0 for path in SOUNDS.rglob("*.ogg"))


def _play(driver: Driver, name: str) -> dict[str, Any]:
    """Follows the hint against the strongest level for a few turns."""
    has_levels = hasattr(driver.kind(name).setup().choices, "level")
    driver.start(name, **{"level": COMPUTERS[name].levels[-1]} if has_levels else {})
    turns = Turns(driver)
    return {"moves": turns.play(hinted=True), "said_compiling": turns.said_compiling}


def _play_modes(driver: Driver) -> dict[str, list[int]]:
    _go_home(driver)
    parts: dict[str, Callable[[Driver], list[int]]] = {
        f"{game} {key}": partial(modes.play_mode, game=game, key=key)
        for game, key in modes.home_modes(driver)
    }
    parts |= {part.__name__: part for part in modes.BEYOND_THE_CARDS}
    counts = {}
    for name, play in parts.items():
        _go_home(driver)
        try:
            counts[name] = play(driver)
        except Exception as error:
            error.add_note(f"While playing {name}.")
            raise
    return counts


def _go_home(driver: Driver) -> None:
    driver.shell.go_home()
    driver.wait(1, step=0.5)


def _import_everything() -> list[str]:
    """Also what the game imports only to look for servers, to reach one by TLS, or to read old files."""
    names = [found.name for found in pkgutil.walk_packages(game.__path__, "game.")]
    names = ["game", *(name for name in names if not name.endswith(".__main__"))]
    for name in (*names, "zeroconf", "truststore", "encodings.idna", "encodings.gb18030", "encodings.cp1251"):
        importlib.import_module(name)
    return sorted(names)
