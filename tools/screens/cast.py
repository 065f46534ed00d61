"""The rivals: chosen, talking, beaten, and in the library."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.core.record import Move, Player, Record
from game.rules.catalogue import new_record
from game.rules.in_a_row import RowOptions
from game.rules.sea_battle import SALVO, fleet_text, random_fleet
from game.scenes.games.in_a_row.scene import RowScene
from tools.driver import Driver


def gomoku_against(level: str, moves: str, seed: int = 1) -> Record:
    record = new_record("gomoku", RowOptions(), seed, (Player(), Player(level=level)))
    return replace(record, moves=tuple(Move(index % 2, text) for index, text in enumerate(moves.split())))


def beat(game: Driver, level: str) -> None:
    """Win a game of Gomoku with one click."""
    game.kind("gomoku").start(gomoku_against(level, "h8 a1 i8 a3 j8 a5 k8 a7", seed=int(level)))
    game.wait(0.5)
    scene = game.scene(RowScene)
    game.click(scene.place.centre(scene.view.options.grid.parse("l8")))
    game.wait(2)


def tour(game: Driver) -> Iterator[str]:
    game.kind("gomoku").start(gomoku_against("7", "h8 h9"))
    game.wait(0.6)
    yield "rival-greets"
    beat(game, "1")
    beat(game, "3")
    game.wait(12, step=0.5)
    yield "rival-beaten"
    game.open("#home")
    game.open("#options gomoku")
    game.open("#level 5")
    yield "rival-choice"
    game.key("escape")
    game.wait(0.5)
    yield "rival-suggested"
    record = new_record("sea-battle", SALVO, 1, (Player(), Player(level="admiral")))
    fleets = (Move(seat, fleet_text(SALVO, random_fleet(SALVO, seat))) for seat in (0, 1))
    game.kind("sea-battle").start(replace(record, moves=tuple(fleets)))
    game.wait(0.6)
    yield "rival-at-sea"
