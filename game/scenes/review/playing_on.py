"""A new game that starts from a position of a review."""

from msgspec.structs import replace

from game.core.record import Move, Player, Record
from game.rules.catalogue import new_record
from game.rules.in_a_row import RowView
from game.scenes.in_a_row.kind import RowKind
from game.scenes.play.local_game import LocalGame
from game.scenes.play.opponent import level_or_first
from game.scenes.shell.shell import Shell


def record_of(game: str, view: RowView, seed: int = 0, players: tuple[Player, ...] = ()) -> Record:
    options = view.options
    moves = tuple(Move(options.seat_of_move(n), options.grid.name(cell)) for n, cell in enumerate(view.moves))
    return replace(new_record(game, options, seed, players), moves=moves)


def play_on(shell: Shell, kind: RowKind, view: RowView, seat: int, players: tuple[Player, ...]) -> None:
    """The player takes a seat against the game's computer or, if it had none, the one last set up."""
    levels = (player.level for player in players if player.level in kind.levels)
    level = next(levels, None) or level_or_first(kind.levels, kind.setup(shell).choices.level)
    pair = (Player(), Player(level=level))
    record = record_of(kind.name, view, shell.next_seed(), pair[::-1] if seat else pair)

    def start() -> None:
        shell.ui.audio.play("start")
        LocalGame(shell, replace(record, used_undo=True, used_hint=True, given=len(record.moves))).start()

    shell.leave(start)
