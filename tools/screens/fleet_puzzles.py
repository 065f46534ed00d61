"""A fleet puzzle from its set-up to its replay."""

from collections.abc import Iterator

from game.ai.contract import Control, Question
from game.ai.fleet_puzzle import Deduction, hint
from game.ai.fleet_puzzle.generator import generate
from game.rules.catalogue import new_record
from game.rules.fleet_puzzle import FLEET_PUZZLE, move_text
from game.scenes.games.fleet_puzzle.scene import PuzzleScene
from game.table.host import Host
from tools.driver import Driver


def _next_step(host: Host) -> Deduction:
    return hint(Question(host.match.view(0), "hint", 0), Control())


def _play(host: Host) -> None:
    step, seconds = _next_step(host), 7 * len(host.match.moves)
    host.play(0, move_text(host.match.options.grid, step.mark, list(step.cells), seconds))


def tour(game: Driver) -> Iterator[str]:
    game.open_mode("sea-battle", "puzzles")
    yield "fleet-puzzle"
    game.key("f1")
    game.send(dt=0.5)
    yield "fleet-puzzle-help"
    game.key("escape")
    game.open("#new")
    yield "fleet-puzzle-setup"
    host = Host(new_record(FLEET_PUZZLE.game, generate(10, "hard", 2), 2))
    while not (step := _next_step(host)).reason.startswith(("tried", "starves")):
        _play(host)
    game.kind(FLEET_PUZZLE.game).start(host.record)
    game.scene(PuzzleScene).advice = step
    game.wait(1, step=0.5)
    yield "fleet-puzzle-hint"
    while not host.match.outcome:
        _play(host)
    host.undo((0,))
    game.kind(FLEET_PUZZLE.game).start(host.record)
    game.send(dt=0.5)
    game.key("ctrl+y")
    game.wait(2, step=0.4)
    yield "fleet-puzzle-result"
    game.open("#replay")
    game.key("space", "page down", "page down")
    yield "fleet-puzzle-replay"
