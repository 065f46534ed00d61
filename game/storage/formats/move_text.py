"""Moves as players type them, one game a line: h8i9j10, or 1. H8 i9, 2. J10."""

import re
import unicodedata
from itertools import dropwhile, islice

from game.core.errors import Refusal
from game.core.rules import Outcome
from game.storage.formats.transcript import (
    DRAW,
    LETTERS,
    MOST_GAMES,
    MOST_MOVES,
    USUAL_SIDE,
    Notice,
    Transcript,
    bad_move,
)

SUFFIX = ".txt"

LONGEST_GAME = 40 * MOST_MOVES
"""In characters."""
_LINE = re.compile(r"[^\s#][^\n]*|(#)[^\n]*")
_NUMBER = r"([0-9]{1,3})(?:\s*+[.):]|\s)\s*+"
_GAP = re.compile(r"""(?:[\s,;.:、。"'“”«»`_/\\|>→⇒·•+~()\[\]–—-]|\*(?!$))*+""")
_MOVE = re.compile(rf"(?:{_NUMBER})?(?:([a-z])([0-9]{{1,2}})(?![0-9])|pass)")
_NUMBERED = re.compile(_NUMBER)
_FEW_MOVES = re.compile(r"[a-z][0-9]{1,2}(?:[\s,;]+[a-z][0-9]{1,2})?[,;]?")
_OPEN_NUMBER = re.compile(r"\s[0-9]+[.):]$")
_SECOND_OF_PAIR = re.compile(r"[a-z][0-9]{1,2}(?:[\s,;.]*$|[\s,;]+[0-9])")
_POINT = re.compile(r"[a-z][0-9]+")
_HEADING = re.compile(r"(?!.*[^\W\d_][0-9])(?!.*://)(?=.*(?:[^\W\d_]{3}|[\u4e00-\u9fff]))|[\W_]++$")
"""Words with no point among them, or a table's ruling."""
_WORD = re.compile(r"[^\s,;]*")
RESULTS = {"1-0": Outcome(0, "line"), "0-1": Outcome(1, "line"), "1/2-1/2": DRAW, "*": None}


def plain(text: str) -> str:
    """Lower case, and with the full-width letters, digits and commas of Chinese keyboards made narrow."""
    return unicodedata.normalize("NFKC", text.replace("½", "1/2").replace("–", "-")).lower()


def _skip_gap(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at


def split(text: str) -> list[str]:
    """Each game's text; nothing if this is not move text."""
    found = list(islice(_LINE.finditer(text), MOST_GAMES + 1))
    lines = [line[0].replace("|", " ").strip() or "-" for line in found if not line[1]]
    lines = list(dropwhile(lambda line: _HEADING.match(line[:200]) and plain(line) != "pass", lines))
    openings = (plain(line[:40]) for line in lines[:3])
    if not any(_MOVE.match(opening, _skip_gap(opening, 0)) for opening in openings):
        return []
    if len(found) > MOST_GAMES:
        raise Refusal("too_many_games")
    if _is_a_column(lines):
        return [" ".join(lines)]
    games: list[list[str]] = []
    for line in lines:
        numbered = _NUMBERED.match(line)
        goes_on = int(numbered[1]) > 1 if numbered else bool(games) and _is_wrapped(games[-1], line)
        if games and (goes_on or line in RESULTS):
            games[-1].append(line)
        else:
            games.append([line])
    return [" ".join(game) for game in games]


def _is_wrapped(game: list[str], line: str) -> bool:
    """Whether a line that starts with no number goes on with the game above it."""
    if game[-1].endswith((",", "，")):
        return True
    mid_turn = _OPEN_NUMBER.search(game[-1][-6:]) or _SECOND_OF_PAIR.match(plain(line[:40]))
    return bool(mid_turn and _NUMBERED.match(game[0]))


def _is_a_column(lines: list[str]) -> bool:
    """One game with a move, or a pair of them, on each line."""
    if len(lines) > MOST_MOVES or not all(_FEW_MOVES.fullmatch(plain(line[:40])) for line in lines):
        return False
    points = [_POINT.findall(plain(line[:40])) for line in lines]
    # Short games of their own would start alike.
    return all(len(pair) == 1 for pair in points) or len({pair[0] for pair in points}) == len(points)


def parse(text: str) -> Transcript:
    game = Transcript(rows_from_bottom=True)
    if len(text) > LONGEST_GAME:
        raise Refusal("game_too_long")
    text = plain(text)
    at = _skip_gap(text, 0)
    while at < len(text):
        index = len(game.cells)
        if not (move := _MOVE.match(text, at)):
            if text[at:] not in RESULTS:
                word = _WORD.match(text, at)
                raise bad_move(index, word[0] if word else "", "malformed_move")
            game.result = RESULTS[text[at:]]
            break
        if move[1] and int(move[1]) not in (index + 1, index / 2 + 1):  # Each move's, or each pair's.
            raise bad_move(index, move[0], "misnumbered")
        game.cells.append((ord(move[2]) - ord("a"), int(move[3]) - 1) if move[2] else None)
        at = _skip_gap(text, move.end())
    return game


def write(game: Transcript) -> tuple[str, list[Notice]]:
    grid, cells = game.played
    if grid.width > LETTERS:
        raise Refusal("too_wide")
    game.need_plain_start()
    losses = game.losses()
    if (grid.width, grid.height) != (USUAL_SIDE, USUAL_SIDE):
        losses.append(Notice("size_lost", f"{grid.width}×{grid.height}"))
    return "".join(map(grid.name, cells)) + "\n", losses
