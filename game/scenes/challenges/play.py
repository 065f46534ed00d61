"""The one way to play a challenge."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.challenges.challenge import Challenge
from game.challenges.table import ChallengeTable
from game.rules.fleet_puzzle import FLEET_PUZZLE
from game.rules.lines import LINES
from game.rules.sea_battle import SEA_BATTLE
from game.scenes.challenges.boards import BattleChallenge, FleetChallenge, LinesChallenge, RowChallenge
from game.scenes.challenges.scene import ChallengeScene, Ways
from game.scenes.games.in_a_row.kind import RowKind
from game.scenes.shell.shell import Shell

_SCENES: dict[str, Callable[..., ChallengeScene[Any]]] = {
    LINES.game: LinesChallenge,
    SEA_BATTLE.game: BattleChallenge,
    FLEET_PUZZLE.game: FleetChallenge,
}


def play(
    shell: Shell,
    challenge: Challenge,
    caption: Callable[[], str],
    back: str,
    onward: Callable[[], Callable[[], None] | None] = lambda: None,
    afresh: bool = False,
    screen: Callable[..., ChallengeScene[Any]] | None = None,
) -> None:
    """Over the present screen, or in place of another challenge. An unfinished try goes on.

    `screen` makes the scene, in place of the game's usual one. The other arguments are those of `Ways`.
    """
    if isinstance(shell.scene, ChallengeScene):
        shell.pop()  # It gives up its computer player first.
    shell.ui.audio.play("start")
    kind, library = shell.games[challenge.game], shell.store.library
    table = ChallengeTable(challenge, library, shell.progress, shell.workers, shell.next_seed(), afresh)
    make = partial(RowChallenge, look=kind.look) if isinstance(kind, RowKind) else _SCENES[kind.name]
    scene = (screen or make)(shell, kind, table)
    retry = partial(play, shell, challenge, caption, back, onward, True, screen)
    scene.ways = Ways(caption, back, retry, onward)
    shell.push(scene)
