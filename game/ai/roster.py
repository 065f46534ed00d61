"""Which games have a computer player, and its levels from weakest to strongest."""

from typing import NamedTuple


class Computer(NamedTuple):
    module: str
    levels: tuple[str, ...]
    warms_up: bool = False
    remembers: bool = False
    """Whether it is shown the opponent's earlier games."""


COMPUTERS: dict[str, Computer] = {}
