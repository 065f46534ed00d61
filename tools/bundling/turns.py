"""A few turns of whatever game is on the screen, for the bundle's self-check."""

from collections.abc import Callable
from typing import Any

import pygame

from game.ai.contract import COMPILING
from game.core.rng import Rng
from game.rules.catalogue import rules_for
from game.rules.fleet_puzzle import FLEET_PUZZLE
from game.rules.lines_duel import LINES_DUEL
from game.rules.sea_battle import SEA_BATTLE
from game.scenes.games.lines_together.scene import TogetherScene
from game.scenes.play.game_scene import GameScene
from game.table.table import Request
from tools.driver import Driver
from tools.together_bot import any_step

TURNS = 3
_PATIENCE = 600


def until(driver: Driver, done: Callable[[], object]) -> None:
    def look() -> object:
        pygame.event.clear()  # A window that takes no events is declared hung.
        pygame.time.wait(10)
        return done()

    driver.until(look, _PATIENCE)


class Turns:
    def __init__(self, driver: Driver) -> None:
        self._driver, self._rng = driver, Rng(1)
        self.scene: GameScene[Any] = driver.scene(GameScene)  # type: ignore[type-abstract]
        self.said_compiling = False

    def play(self, hinted: bool = False) -> list[int]:
        """At random, or else as the hints say. Returns how many moves each seat has added."""
        scene, before = self.scene, self._moves()
        if scene.game == LINES_DUEL.game:  # It counts down first, and its rival does not wait for a turn.
            self._wait(lambda: self._moves()[1] > before[1])
        self._wait_for_turn()
        while scene.game == SEA_BATTLE.game and not scene.view.fields[scene.snapshot.seat].placed:
            self._move_at_random()
        for _ in range(TURNS):
            if scene.snapshot.outcome:
                break
            if scene.game == FLEET_PUZZLE.game or (hinted and Request.HINT in scene.snapshot.offered):
                self._follow_hint()
            else:
                self._move_at_random()
        return [now - then for now, then in zip(self._moves(), before, strict=True)]

    def _moves(self) -> list[int]:
        record = self.scene.record()
        assert record is not None
        return [sum(move.seat == seat for move in record.moves) for seat in range(len(record.players))]

    def _wait(self, done: Callable[[], object]) -> None:
        def look() -> object:
            self.said_compiling |= self.scene.delay.code == COMPILING
            assert not self.scene.stalled, self._driver.texts
            return done()

        until(self._driver, look)

    def _wait_for_turn(self) -> None:
        scene = self.scene
        self._wait(lambda: (scene.snapshot.my_turn or scene.snapshot.outcome) and not scene.table.waiting)

    def _move(self, send: Callable[[], None]) -> None:
        revision = self.scene.snapshot.revision
        send()
        self._wait(lambda: self.scene.snapshot.revision > revision)
        self._wait_for_turn()

    def _submit(self, text: str) -> None:
        self._move(lambda: self.scene.submit(text, self._driver.ui.bounds))

    def _move_at_random(self) -> None:
        scene = self.scene
        assert scene.game
        self._submit(rules_for(scene.game).random_move(scene.view, scene.snapshot.seat or 0, self._rng))

    def _follow_hint(self) -> None:
        scene = self.scene
        self._driver.key("h")
        self._wait(lambda: scene.advice)
        if scene.game == FLEET_PUZZLE.game:
            self._move(lambda: self._driver.key("h"))  # A second Hint marks what the first deduced.
        elif scene.game == SEA_BATTLE.game:
            grid = scene.view.options.grid
            row, column = divmod(scene.advice.index(max(scene.advice)), grid.width)
            self._submit(grid.name((column, row)))
        else:
            self._submit(scene.advice)


def walk_together(driver: Driver) -> list[int]:
    """Lines Together, until the player and a computer teammate have both left their places."""
    scene, rng = driver.scene(TogetherScene), Rng(1)  # type: ignore[type-abstract]
    until(driver, lambda: len(scene.view.agents) == 2)
    cells, steps = [agent.cell for agent in scene.view.agents], [0, 0]

    def both_have_walked() -> bool:
        for agent in scene.view.agents:
            steps[agent.seat] += agent.cell != cells[agent.seat]
            cells[agent.seat] = agent.cell
        if steps[0] < TURNS and not scene.team.pending:
            scene.team.submit(any_step(scene.view, 0, rng))
        return min(steps) >= TURNS

    until(driver, both_have_walked)
    return steps
