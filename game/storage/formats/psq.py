"""Piskvork's format: a header, a line "x,y,milliseconds" for each move, two names and a closing number.

The header is "Piskvorky 15x15, 11:11, 1": the board, each player's level as a computer, and who moved first.
"""

import re
from itertools import islice

from game.core.errors import Refusal
from game.core.match import LEAVE, TIMEOUT
from game.core.rules import Outcome
from game.storage.formats.transcript import MOST_GAMES, MOST_MOVES, Notice, Transcript, bad_move, board

SUFFIX = ".psq"

_NO_NAME = "?"
_PERSON = "homo-"
"""Piskvork would run any other name as an engine."""
_SECOND_STARTS = re.compile(r":\s*+[0-9]++\s*+,\s*+1\b")
_HEADER = re.compile(r"piskvorky\s+([0-9]{1,4})\s*[x×]\s*([0-9]{1,4})\s*(?:,|$)", re.IGNORECASE)
_NEXT_GAME = re.compile(r"\n(?=piskvorky +[0-9]+x[0-9]+,)", re.IGNORECASE)
_LINE = re.compile(r"\S[^\n]*")
_MOVE = re.compile(r"(-?[0-9]{1,4})\s*+,\s*+(-?[0-9]{1,4})(?:\s*+,\s*+(-?[0-9]++))?")
_NUMBERS = re.compile(r"[-0-9][-0-9\s,;.]*+$|-?[0-9]++\s*+,|[^,]*+,\s*+[0-9]++\s*+,")
"""What is, or once was, a move rather than a name."""
_VERDICT = re.compile(r"[0-9],[A-Za-z]{3}[^,]*")
_UNFINISHED, _FINISHED = "0", "-1"
_LOSSES = {"15": TIMEOUT, "-2": LEAVE}
"""The side to move ran out of time, or its engine failed."""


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
    if trailer == ["15"]:  # Piskvork writes it only after the names.
        raise bad_move(len(game.cells), trailer[0], "cut_off")
    game.may_be_cut = not trailer
    names = []
    for line in trailer:
        if line in _LOSSES:
            game.result = Outcome(1 - len(game.cells) % 2, _LOSSES[line])
        if line in (_UNFINISHED, _FINISHED, *_LOSSES) or _VERDICT.fullmatch(line):
            break
        name = line[len(_PERSON) :] if line.lower().startswith(_PERSON) else line
        if name == line and _NUMBERS.match(line):
            code = "cut_off" if len(trailer) == 1 else "malformed_move"
            raise bad_move(len(game.cells), trailer[0], code)
        names.append("" if name in (_NO_NAME, "1", "2") else name)
    if any((move := _MOVE.fullmatch(line)) and move[3] for line in trailer):
        raise bad_move(len(game.cells), trailer[0], "malformed_move")
    if len(names) == 2:
        game.names = (names[1], names[0]) if _SECOND_STARTS.search(head) else (names[0], names[1])
    game.hint = " ".join(filter(_VERDICT.fullmatch, trailer))
    return game


def write(game: Transcript) -> tuple[str, list[Notice]]:
    game.need_plain_start()
    grid, cells = game.played
    lines = [f"Piskvorky {grid.width}x{grid.height}, 0:0, 0", *(f"{x + 1},{y + 1},0" for x, y in cells)]
    lines += (_PERSON + (name or str(seat)) for seat, name in enumerate(game.names, 1))
    closing, losses = _FINISHED if game.result else _UNFINISHED, game.losses()
    for number, reason in _LOSSES.items():
        if game.result == Outcome(1 - len(cells) % 2, reason):
            closing = number
            losses.remove(Notice("ending_lost"))
    return "\n".join([*lines, closing, ""]), losses
