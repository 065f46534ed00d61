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
from pathlib import Path
from typing import Any

import pygame

import game
from game.ai import cache
from game.ai.contract import COMPILING
from game.ai.roster import COMPUTERS
from game.core.resources import SOUNDS
from game.net.client import Client
from game.rules.lines_duel import LINES_DUEL
from game.rules.sea_battle import fleet_text, random_fleet
from game.scenes.play.game_scene import GameScene
from game.server.hosting import HostedServer
from game.table.table import Request
from game.ui.i18n import LANGUAGES
from tools.driver import Driver

_PACKAGE = Path(game.__file__).parent
_PATIENCE = 600
_TURNS = 3


def run(folder: str) -> int:
    report: dict[str, Any] = {}
    try:
        with closing(Driver(Path(folder, "data"))) as driver:
            report["screen"] = pygame.display.get_driver()
            report["home"] = {code: _home(driver, code) for code in LANGUAGES}
            report["sounds"] = _decode_sounds(driver)
            report["games"] = {name: _play(driver, name) for name in driver.shell.games if name in COMPUTERS}
            driver.screenshot(Path(folder, "window.png"))
            report["guest"] = _host(driver)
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


def _until(driver: Driver, done: Callable[[], object]) -> None:
    def look() -> object:
        pygame.event.clear()  # A window that takes no events is declared hung.
        pygame.time.wait(40)
        return done()

    driver.until(look, _PATIENCE)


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
    scene = driver.shell.scene
    assert isinstance(scene, GameScene)
    delays = set()

    def wait(done: Callable[[], object]) -> None:
        def look() -> object:
            delays.add(scene.delay.code)
            return done()

        _until(driver, look)

    def move(send: Callable[[], None]) -> None:
        revision = scene.snapshot.revision
        send()
        wait(lambda: scene.snapshot.revision > revision)
        wait(lambda: (scene.snapshot.my_turn or scene.snapshot.outcome) and not scene.table.waiting)

    def submit(text: str) -> None:
        move(lambda: scene.submit(text, driver.ui.bounds))

    if name == LINES_DUEL.game:  # It has no hint, and its rival does not wait for a turn.
        wait(lambda: scene.view.sides[1].moves)
        for _ in range(_TURNS):
            submit(next(LINES_DUEL.legal_moves(scene.view, 0)))
    elif name == "sea-battle":
        submit(fleet_text(scene.view.options, random_fleet(scene.view.options, 1)))
    for _ in range(_TURNS if Request.HINT in scene.snapshot.offered else 0):
        if not scene.snapshot.outcome:
            driver.key("h")
            wait(lambda: scene.advice)
            if name == "fleet-puzzle":
                move(lambda: driver.key("h"))  # A second Hint marks what the first deduced.
            else:
                submit(scene.advice if isinstance(scene.advice, str) else _likeliest_cell(scene))
    record = scene.record()
    assert record is not None
    moves = [sum(move.seat == seat for move in record.moves) for seat in range(len(record.players))]
    return {"moves": moves, "said_compiling": COMPILING in delays}


def _likeliest_cell(scene: GameScene[Any]) -> str:
    grid = scene.view.options.grid
    row, column = divmod(scene.advice.index(max(scene.advice)), grid.width)
    return str(grid.name((column, row)))


def _host(driver: Driver) -> str:
    """Starts a server as the window does, and joins it."""
    folder = driver.shell.store.folder
    with closing(HostedServer(folder, "127.0.0.1", 0, discovery=False)) as server:
        _until(driver, lambda: server.poll() and server.state != "starting")
        assert server.own_address, server.failure
        with closing(Client(server.own_address, "Гость", folder)) as client:
            _until(driver, lambda: client.poll() and client.status.state in ("connected", "failed"))
            assert client.status.state == "connected", client.status
    _until(driver, lambda: server.poll() and server.state != "ready")
    assert server.state == "stopped", server.failure
    return client.name


def _import_everything() -> list[str]:
    """Also what the game imports only to look for servers, to reach one by TLS, or to read old files."""
    names = [found.name for found in pkgutil.walk_packages(game.__path__, "game.")]
    names = ["game", *(name for name in names if not name.endswith(".__main__"))]
    for name in (*names, "zeroconf", "truststore", "encodings.idna", "encodings.gb18030", "encodings.cp1251"):
        importlib.import_module(name)
    return sorted(names)
