"""Smart Game Format: (;GM[4]SZ[15];B[hh];W[ig]).

sgfmill only escapes text. It does not read: its parser takes 8 s to list 30,000 games, against 0.7 s here,
and even its tokeniser drops moves that players' files hold: b[hh] in small letters, a game that starts
without a semicolon, and all that follows a no-break space.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, zip_longest
from string import ascii_letters

from game.core.colour import Colour, Stone
from game.core.errors import Refusal
from game.core.grid import Cell, Grid
from game.core.match import LEAVE, RESIGN, TIMEOUT
from game.core.rules import Outcome
from game.rules.in_a_row import RowOptions, RowPosition, SetUp
from game.storage.formats import sgf_syntax as syntax
from game.storage.formats import sgf_tree
from game.storage.formats.rule_guess import read_rule
from game.storage.formats.sgf_syntax import POINT, PROPERTY, VALUE, VALUES, cell_of
from game.storage.formats.transcript import (
    DRAW,
    MOST_GAMES,
    MOST_MOVES,
    USUAL_SIDE,
    Notice,
    Transcript,
    bad_move,
    one_line,
)

SUFFIX = ".sgf"

_MOST_LINES = 500_000
"""Of play, in a whole file."""
_MOST_PROPERTIES = 50_000
"""Along one main line."""

_START = re.compile(r"\(\s*+(?:;|[A-Z]{1,2}\[)")
_DESCENT = re.compile(rf"(?:[^)\[]++|{VALUE})*+", re.DOTALL)
_ASCENT = re.compile(r"\)[\s)]*+")
_PROPERTY = re.compile(rf"[\s(;]*+{PROPERTY}", re.DOTALL)
_END = re.compile(r"[\s(;]*+\)")
_STRAY_MOVE = re.compile(r";\s*+[BW]\s*+\[")

_FACTS = ("GM", "SZ", "RU", "PB", "PW", "RE", "PL", "EV", "KM", "HA", "TB", "TW")
_NOTES = ("C", "LB", "TR", "CR", "SQ", "MA")
_COLOURS = {"B": 0, "W": 1}
_ENDINGS = {"R": RESIGN, "T": TIMEOUT, "F": LEAVE}
_GO_RULES = re.compile(r"japan|chin|korea|tromp|zealand|\b(aga|nz|goe|ing|jp|cn)\b")


def split(text: str) -> list[str]:
    """Each game's text; nothing if this is not SGF."""
    games: list[str] = []
    at = lines = 0
    while start := _START.search(text, at):
        if _STRAY_MOVE.search(text, at, start.start()):
            raise Refusal("file_damaged")
        at, depth = start.start(), 0
        while True:
            descent = _DESCENT.match(text, at)
            assert descent is not None
            if not (ascent := _ASCENT.match(text, descent.end())):
                return [*games, text[start.start() :] + "\0"]  # Cut off; the games before it are whole.
            depth += VALUES.sub("", descent[0]).count("(") - ascent[0].count(")")
            at, lines = ascent.end(), lines + 1
            if lines > _MOST_LINES or len(games) >= MOST_GAMES:
                raise Refusal("too_many_games")
            if depth <= 0:
                break
        games.append(text[start.start() : at])
    if games and _STRAY_MOVE.search(text, at):
        raise Refusal("file_damaged")
    if games and text.endswith("("):
        games.append("(\0")
    return games


def parse(text: str) -> Transcript:
    if text.endswith("\0"):
        raise _cut_off(text)
    game = Transcript()
    facts: dict[str, str] = {}
    moves: list[tuple[int, str]] = []
    set_up: list[tuple[str, str, int]] = []
    for name, values in _main_line(text, game.notices):
        if name in _COLOURS:
            moves += ((_COLOURS[name], point) for point in _each(values, MOST_MOVES - len(moves)))
        elif name in ("AB", "AW", "AE"):
            points = _each(values, MOST_MOVES - len(set_up))
            set_up += ((name, point, len(moves)) for point in points if point)
        elif name in _NOTES:
            game.is_study |= any(_each(values, 1))
        elif name in _FACTS and name not in facts:
            facts[name] = one_line(syntax.unescape(_each(values, 1)[0][:1000]))

    game.is_study |= bool(game.notices)  # The only notice by now is that it has variations.
    game.event = facts.get("EV", "")
    kind = facts.get("GM") or "1"
    if kind not in ("1", "4", "5"):  # Gomoku is 4, but its programs write all three.
        raise Refusal("other_game")
    game.rule = read_rule(facts.get("RU", ""), game.notices)
    game.names = (facts.get("PB", ""), facts.get("PW", ""))
    game.result = _result(facts.get("RE", "").upper())
    try:
        game.grid = syntax.size_of(facts.get("SZ", ""))
        game.may_be_go = kind == "1" and not game.rule and _looks_like_go(facts, game.grid, moves)
        _take_moves(game, set_up, moves, _COLOURS.get(facts.get("PL", "").upper()))
    except Refusal as refusal:
        if game.may_be_go:
            raise Refusal("go_game") from refusal
        raise
    return game


def _cut_off(text: str) -> Refusal:
    """Names the main line's last whole move, if it has one."""
    moves: list[str] = []
    with suppress(Refusal):
        for name, values in _main_line(text, []):
            if name in _COLOURS:
                moves += (f"{name}[{point}]" for point in _each(values, MOST_MOVES - len(moves)))
    return bad_move(len(moves) - 1, moves[-1], "cut_off_after") if moves else Refusal("file_damaged")


def _main_line(text: str, notices: list[Notice]) -> Iterator[tuple[str, str]]:
    """The first variation is the main one, so it is all that comes before the first closing bracket."""
    at = 0
    for _ in range(_MOST_PROPERTIES):
        if not (found := _PROPERTY.match(text, at)):
            break
        at = found.end()
        yield syntax.short_name(found[1]), found[2]
    else:
        raise Refusal("game_too_long")
    if not (end := _END.match(text, at)):
        raise Refusal("file_damaged")
    if text.find("(", end.end()) >= 0:
        notices.append(Notice("variations_dropped"))


def _each(values: str, limit: int) -> list[str]:
    return [value.strip() for value in syntax.each(values, limit)]


def _result(text: str) -> Outcome | None:
    if text in ("0", "D", "JIGO", "1/2-1/2", "½-½") or "DRAW" in text:
        return DRAW
    if text[:2] in ("B+", "W+"):
        return Outcome(_COLOURS[text[0]], _ENDINGS.get(text[2:3], "line"))
    return None


def _looks_like_go(facts: dict[str, str], grid: Grid | None, moves: list[tuple[int, str]]) -> bool:
    if _GO_RULES.search(facts.get("RU", "").lower()) or facts.keys() & {"TB", "TW"}:
        return True
    if re.search("[1-9]", facts.get("KM", "") + facts.get("HA", "")):
        return True
    if re.match(r"[BW]\+[0-9]*[.,][0-9]", facts.get("RE", "")):
        return True
    points = [point for _, point in moves if POINT.fullmatch(point) and point != "tt"]
    if grid is None:  # Go's board is 19 unless it is named.
        return any(max(point) >= ascii_letters[USUAL_SIDE] for point in points)
    # Gomoku starts with a huddle at the centre, and on the larger boards Go does not.
    huddled = all(abs(axis - grid.width // 2) <= 3 for point in points[:4] for axis in cell_of(point))
    centred = bool(points) and cell_of(points[0]) == (grid.width // 2, grid.height // 2)
    return grid.width == 9 or (grid.width in (13, 19) and not (huddled and centred))


def _set_up_stones(set_up: list[tuple[str, str, int]]) -> tuple[list[Cell], list[Cell]]:
    stones: tuple[list[Cell], list[Cell]] = ([], [])
    for name, point, moves_before in set_up:
        if name == "AE" or moves_before:
            raise Refusal("board_edited")
        side = stones[_COLOURS[name[1]]]
        side += (cells := syntax.cells_of(point))
        if not cells or len(side) > MOST_MOVES:
            raise Refusal("file_damaged")
    return stones


def _take_moves(
    game: Transcript, set_up: list[tuple[str, str, int]], moves: list[tuple[int, str]], to_play: int | None
) -> None:
    """Set-up stones become the first moves, if the sides could have played them in turn."""
    stones = _set_up_stones(set_up)
    lead = len(stones[0]) - len(stones[1])
    to_play = moves[0][0] if moves else to_play
    game.first = int(lead < 0) if lead else to_play or 0
    if abs(lead) > 1 or (lead and to_play == game.first):
        placed = {cell: colour for colour in Colour for cell in stones[colour]}
        turn = Colour(lead > 0 if to_play is None else to_play)
        game.first, game.set_up, game.is_study = 0, SetUp(tuple(map(Stone._make, placed.items())), turn), True
    elif set_up:
        game.notices.append(Notice("set_up_as_moves"))
        game.cells += filter(None, chain(*zip_longest(stones[game.first], stones[1 - game.first])))
    turns = RowPosition(RowOptions(first=1 if game.first else 0), set_up=game.set_up)
    for colour, point in moves:
        index = len(game.cells)
        is_pass = syntax.is_pass(point, game.grid)
        if not is_pass and not POINT.fullmatch(point):
            raise bad_move(index, point, "malformed_move")
        if not is_pass and colour != turns.colour_of_move(index):
            raise bad_move(index, point, "out_of_turn")
        game.cells.append(None if is_pass else cell_of(point))


def write(game: Transcript) -> tuple[str, list[Notice]]:
    study = game.as_study()
    study.facts["RE"] = _result_text(game.result) if game.result else ""
    study.facts["ON"] = game.opening.title()
    return sgf_tree.write(study), [Notice("opening_lost")] * bool(game.opening)


def _result_text(result: Outcome) -> str:
    if result.winner is None:
        return "0"
    letters = {ending: letter for letter, ending in _ENDINGS.items()}
    return f"{'BW'[result.winner]}+{letters.get(result.reason, '')}"
