"""Which games have a computer player, and its levels from weakest to strongest."""

from typing import NamedTuple


class Computer(NamedTuple):
    module: str
    levels: tuple[str, ...]
    warms_up: bool = False
    remembers: bool = False
    """Whether it is shown the opponent's earlier games."""


COMPUTERS: dict[str, Computer] = {
    "lines": Computer("game.ai.lines.player", ("hint",)),
    "gomoku": Computer("game.ai.gomoku.player", tuple("12345678"), warms_up=True),
    "tic-tac-toe": Computer(
        "game.ai.tic_tac_toe.player", ("easy", "scanner", "strong", "master"), warms_up=True
    ),
    "sea-battle": Computer(
        "game.ai.sea_battle", ("cabin-boy", "cadet", "captain", "admiral"), remembers=True
    ),
}


def levels_of(game: str) -> tuple[str, ...]:
    return COMPUTERS[game].levels if game in COMPUTERS else ()
