"""Sea Battle from its set-up to its end."""

from collections.abc import Iterator

from game.ai.contract import Control, Question
from game.ai.sea_battle import hint
from game.core.record import Player
from game.rules.catalogue import new_record
from game.rules.sea_battle import RUSSIAN, SALVO, SEA_BATTLE, SeaBattleOptions, parse_fleet
from game.scenes.games.sea_battle.scene import BattleScene
from game.table.host import Host
from game.ui.i18n import _
from tools.driver import Driver

_OWN = "b2-e2 h1-h3 a5-a7 d5-e5 h6-i6 e8-e9 j3 h9 b10 j10"
_ENEMY = "g5-g8 c3-e3 a8-c8 i1-j1 a5-b5 e10-f10 a1 j4 j7 i10"
_EXCHANGE = "h2 a3 c3 d3 e3 e6 c2 d2 d1 i5 h1 h2 h3 f6 a1 b7 a5 a6 c7 d9 h9 c9 a8 b8 i1 a5 g5 g6 g7"
"""Leaves fires on both fields, and the player to sink the battleship."""
_LAST_SHOTS = "c8 j1 b5 e10 f10 j4 j7 i10"
_AGAINST_COMPUTER = (Player(), Player(level="admiral"))
_SALVO_FLEET = "c5-g5 h1-h4 a8-c8 j7-j9 b6-c6"
_LARGEST = SeaBattleOptions(size=15, ships=(6, 5, 4, 4, 3, 3, 3, 2, 2, 2, 2, 1, 1, 1, 1, 1))


def _resume(game: Driver, players: tuple[Player, ...], own: str = "", shots: str = "") -> BattleScene:
    """The computer has placed its fleet and never gets a turn, so the worker is not started."""
    host = Host(new_record(SEA_BATTLE.game, RUSSIAN, 1, players))
    host.play(1, _ENEMY)
    for move in [own, *shots.split()] if own else ():
        host.play(host.match.to_act[0], move)
    game.kind("sea-battle").start(host.record)
    game.wait(0.8, step=0.4)
    return game.scene(BattleScene)


def _fire(game: Driver, names: str) -> None:
    for name in names.split():
        game.click(game.scene(BattleScene).places[1].centre(RUSSIAN.grid.parse(name)))


def tour(game: Driver) -> Iterator[str]:
    game.open("#options sea-battle")
    yield "sea-battle-setup"
    game.open("#more")
    yield "sea-battle-custom"
    yield from _placing(game)
    scene = _resume(game, _AGAINST_COMPUTER, _OWN, _EXCHANGE)
    scene.advice = hint(Question(scene.view, "admiral", 1), Control())
    game.ui.redraw()
    game.send()
    yield "sea-battle-hint"
    _fire(game, "g8")
    game.wait(0.2)
    yield "sea-battle-shell"
    game.wait(0.4)
    yield "sea-battle-sinking"
    _fire(game, _LAST_SHOTS)
    game.until(lambda: scene.result_due)
    game.wait(0.5)
    yield "sea-battle-result"
    _resume(game, (Player(), Player()), _OWN, "h2")
    yield "sea-battle-two-players"
    game.start("sea-battle", opponent="person", rules="custom", custom=_LARGEST)
    game.send(dt=0.5)
    yield "sea-battle-curtain"
    game.open("#lift")
    yield "sea-battle-largest-placing"
    game.open("#start")
    game.send(dt=0.5)
    game.open("#lift")
    game.open("#start")
    yield "sea-battle-largest"
    yield from _salvo(game)


def _salvo(game: Driver) -> Iterator[str]:
    host = Host(new_record(SEA_BATTLE.game, SALVO, 1, _AGAINST_COMPUTER))
    for move in (_SALVO_FLEET, _SALVO_FLEET, "c3 e5 g7 h2 b8", "a1 b6 d7 f9 h3"):
        host.play(host.match.to_act[0], move)
    game.kind("sea-battle").start(host.record)
    game.wait(0.8, step=0.4)
    _fire(game, "e4 e6 d5")
    yield "salvo-marking"
    _fire(game, "f5 i8")
    yield "salvo-ready"
    host.play(0, "e4 e6 d5 f5 i8")
    host.end(1, "resign")
    game.kind("sea-battle").review(host.record)
    game.until(lambda: game.shows(_("Key shots").upper()))
    game.key("k", "k")
    yield "salvo-debrief"


def _placing(game: Driver) -> Iterator[str]:
    placing = _resume(game, _AGAINST_COMPUTER).placing
    assert placing
    placing.editor.lay_out(parse_fleet(RUSSIAN, _OWN)[:-2])
    game.hover("#dock 1")
    yield "sea-battle-placing"
    game.press(placing.place.centre((1, 1)))
    game.hover(placing.place.centre((3, 3)))
    yield "sea-battle-bad-spot"
    game.release(placing.place.centre((3, 3)))
