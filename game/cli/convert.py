"""`quadrille convert`: a file's games in another format, without a screen."""

import os
import sys
from pathlib import Path

from game.core.errors import Refusal
from game.rules.in_a_row import Rule
from game.scenes.exchange.wording import notice_text, reason
from game.storage.formats import LARGEST_FILE, Notice, Pending, read_file, read_games, sgf_tree, write_game
from game.storage.formats.reading import FileGame


def convert(
    path: Path,
    to: str,
    only: int | None,
    side: int | None,
    rule: Rule | None = None,
    variations: bool = False,
) -> int:
    """Prints the games that can be converted. The exit status is 1 if any could not."""
    try:
        return _convert(path, to, only, side, rule, variations)
    except BrokenPipeError:  # The reader, such as head, has had enough.
        status = 0
    except OSError as error:
        _tell(path, f"The result cannot be written: {error.strerror}.")
        status = 1
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or Python fails again as it exits.
    return status


def _tell(where: object, text: str) -> None:
    print(f"{where}: {text}", file=sys.stderr)


def _text(game: Pending, to: str, variations: bool) -> tuple[str, list[Notice]]:
    if variations and isinstance(game, FileGame) and (study := game.study()):
        return sgf_tree.write(study), []
    record, notices = game()
    text, losses = write_game(record, to)
    return text, [*notices, *losses]


def _convert(
    path: Path, to: str, only: int | None, side: int | None, rule: Rule | None, variations: bool
) -> int:
    try:
        if str(path) == "-":
            games = read_games(sys.stdin.buffer.read(LARGEST_FILE + 1), side, rule=rule)
        else:
            games = read_file(path, side, rule=rule)
    except Refusal as refusal:
        _tell(path, reason(refusal))
        return 1
    if only is not None and not 1 <= only <= len(games):
        _tell(path, f"There is no game {only}: the file holds {len(games)}.")
        return 1
    if only is None and to == "psq" and len(games) > 1:
        _tell(path, f"PSQ holds one game, and the file has {len(games)} games. Pick one with --game N.")
        return 1
    status = 0
    for number in [only] if only else range(1, len(games) + 1):
        where = f"{path}, game {number}" if len(games) > 1 else path
        try:
            text, notices = _text(games[number - 1], to, variations)
        except Refusal as refusal:
            _tell(where, reason(refusal))
            status = 1
            continue
        sys.stdout.buffer.write(text.encode())
        if notices:
            _tell(where, notice_text(notices))
    sys.stdout.buffer.flush()
    return status
