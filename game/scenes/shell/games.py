"""The arcade's games by name. Those without a card at Home are loaded when first asked for."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from game.scenes.shell.kind import GameKind

MakeKind = Callable[[Any], GameKind]
"""It takes the shell."""


class OffHome(NamedTuple):
    """A game that has no card of its own."""

    name: str
    load: Callable[[], MakeKind]


class Games(Mapping[str, GameKind]):
    def __init__(self, shell: object, games: Iterable[MakeKind | OffHome]) -> None:
        self._shell = shell
        made = (game if isinstance(game, OffHome) else game(shell) for game in games)
        self._games = {game.name: game for game in made}
        self.at_home = {name: game for name, game in self._games.items() if isinstance(game, GameKind)}

    def __getitem__(self, name: str) -> GameKind:
        if isinstance(game := self._games[name], OffHome):
            game = self._games[name] = game.load()(self._shell)
        return game

    def __contains__(self, name: object) -> bool:
        return name in self._games

    def __iter__(self) -> Iterator[str]:
        return iter(self._games)

    def __len__(self) -> int:
        return len(self._games)
