"""Gomoku's opening rules, and clocks on this machine."""

from collections.abc import Iterator
from types import SimpleNamespace
from unittest.mock import patch

from msgspec.structs import replace

from game.core.record import Move, Timing
from game.rules.catalogue import new_record
from game.rules.sea_battle import RUSSIAN, SEA_BATTLE, fleet_text, random_fleet
from game.scenes.games.in_a_row.scene import RowScene
from tools.driver import Driver


def play(game: Driver, moves: str) -> None:
    scene = game.scene(RowScene)
    for move in moves.split(", "):
        scene.submit(move, scene.place.area)
    game.wait(0.6)


def tour(game: Driver) -> Iterator[str]:
    """Time stands still, so that no clock ticks between two pictures of one stop."""
    still = SimpleNamespace(monotonic=lambda: 0.0)
    with patch("game.table.local.time", still), patch("game.table.table.time", still):
        yield from _stops(game)


def _stops(game: Driver) -> Iterator[str]:
    game.start("gomoku", opponent="person", rule="renju", opening="taraguchi-10", clock=(1800, 20))
    play(game, "h8, white, i9, black, j8, black")
    yield "opening-zone"
    play(game, "i7")
    yield "opening-choice"
    game.key("f1")
    game.wait(0.3)
    yield "opening-help"
    game.key("escape")
    game.start("gomoku", opening="soosyrv-8")
    play(game, "h8, h9, h6, black, h7")
    yield "opening-count"
    play(game, "offer 3, black, g7, i9")
    game.click(game.scene(RowScene).place.centre((8, 8)))
    game.wait(0.3)
    yield "opening-offers"
    play(game, "g5, g7, pass")
    yield "opening-pass"
    record = new_record(SEA_BATTLE.game, RUSSIAN, 1)
    fleets = tuple(Move(seat, fleet_text(RUSSIAN, random_fleet(RUSSIAN, seat))) for seat in (0, 1))
    game.kind("sea-battle").start(replace(record, moves=fleets, clock=Timing(600)))
    game.wait(0.5)
    yield "sea-battle-clocks"
