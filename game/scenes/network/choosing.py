"""What a room is to play: the player's usual game, or one picked on the set-up screen."""

from collections.abc import Callable

from msgspec import Struct

from game.net.client import Setup, TimeControl, setup_of
from game.scenes.shell.kind import GameKind, RoomPurpose
from game.scenes.shell.shell import Shell


def room_setup(shell: Shell, kind: GameKind, options: Struct) -> Setup:
    clock = shell.settings.room_clock if kind.timed else None
    return setup_of(kind.name, options, TimeControl(*clock) if clock else None)


def usual_setup(shell: Shell) -> Setup:
    """The game for two that was last set up for a room."""
    kind = _usual_kind(shell)
    return room_setup(shell, kind, kind.usual_options())


def choose_setup(
    shell: Shell, heading: str, label: str, use: Callable[[Setup], None], game: str = ""
) -> None:
    def chosen(kind: GameKind, options: Struct) -> None:
        shell.pop()
        use(room_setup(shell, kind, options))

    (shell.games[game] if game else _usual_kind(shell)).set_up_room(RoomPurpose(heading, label, chosen))


def _usual_kind(shell: Shell) -> GameKind:
    kinds = [kind for kind in shell.games.values() if kind.networked_for_two]
    return next((kind for kind in kinds if kind.name == shell.settings.room_game), kinds[0])
