"""Piskvork's format: a header, a line "x,y,milliseconds" for each move, and a trailer."""

import re
from itertools import islice

from game.core.errors import Refusal
from game.storage.formats.transcript import MOST_GAMES, MOST_MOVES, Notice, Transcript, bad_move, board

SUFFIX = ".psq"

_NO_NAME = "?"
_HEADER = re.compile(r"piskvorky\s+([0-9]{1,4})\s*[x×]\s*([0-9]{1,4})\s*(?:,|$)", re.IGNORECASE)
_NEXT_GAME = re.compile(r"\n(?=piskvorky +[0-9]+x[0-9]+,)", re.IGNORECASE)
_LINE = re.compile(r"\S[^\n]*")
_MOVE = re.compile(r"(-?[0-9]{1,4})\s*+,\s*+(-?[0-9]{1,4})(?:\s*+,\s*+(-?[0-9]++))?")
_NUMBERS = re.compile(r"[-0-9][-0-9\s,;.]*+$|-?[0-9]++\s*+,|[^,]*+,\s*+[0-9]++\s*+,")
"""What is, or once was, a move rather than a name."""
_VERDICT = re.compile(r"[0-9],[A-Za-z]{3}[^,]*")
_CLOSING = ("-1", "0")


def split(text: str) -> list[str]:
    """Each game's text; nothing if this is not PSQ."""
    if text[:9].lower() != "piskvorky":
        return []
    games = _NEXT_GAME.split(text, MOST_GAMES)
    if len(games) > MOST_GAMES:
        raise Refusal("too_many_games")
    return games


def parse(text: str) -> Transcript:
    head, *lines = (line[0].strip() for line in islice(_LINE.finditer(text), 2 * MOST_MOVES))
    if not (header := _HEADER.match(head)):
        raise Refusal("file_damaged")
    game = Transcript(board(int(header[1]), int(header[2])))
    timed = []
    for line in lines:
        if not (move := _MOVE.fullmatch(line)):
            break
        game.cells.append((int(move[1]) - 1, int(move[2]) - 1))
        timed.append(move[3] is not None)
    trailer = lines[len(game.cells) :]
    if not trailer and len(timed) > 1 and all(timed[:-1]) and not timed[-1]:
        raise bad_move(len(timed) - 1, lines[-1], "cut_off")  # 10,1 may be what is left of 10,12.
    game.may_be_cut = not trailer
    names = []
    for line in trailer:
        if line in _CLOSING or _VERDICT.fullmatch(line):
            break
        if _NUMBERS.match(line):
            code = "cut_off" if len(trailer) == 1 else "malformed_move"
            raise bad_move(len(game.cells), trailer[0], code)
        names.append("" if line == _NO_NAME else line)
    if any((move := _MOVE.fullmatch(line)) and move[3] for line in trailer):
        raise bad_move(len(game.cells), trailer[0], "malformed_move")
    if len(names) == 2:
        game.names = (names[0], names[1])
    return game


def write(game: Transcript) -> tuple[str, list[Notice]]:
    if game.first:
        raise Refusal("white_first")
    grid, cells = game.played
    lines = [f"Piskvorky {grid.width}x{grid.height}, {grid.width // 2 + 1}:{grid.height // 2 + 1}, 0"]
    lines += (f"{x + 1},{y + 1},0" for x, y in cells)
    if any(game.names):
        lines += map(_name_line, game.names)
    return "\n".join([*lines, "-1", ""]), game.losses()


def _name_line(name: str) -> str:
    """Nothing can be escaped here, so a name that would pass for another kind of line is changed."""
    if _NUMBERS.match(name) or _HEADER.match(name):
        return f'"{name.replace(",", " ")}"'
    return name or _NO_NAME
