"""Transcripts as game sites give them: [Black "ann"] and other tags, then moves and choices of colour."""

import re
from dataclasses import replace

from game.core.colour import Colour, Stone
from game.core.errors import Refusal
from game.core.rules import Outcome
from game.rules.in_a_row import SetUp
from game.storage.formats import move_text
from game.storage.formats.rule_guess import read_rule
from game.storage.formats.sgf_syntax import size_of
from game.storage.formats.transcript import MOST_GAMES, STATED, Transcript, bad_move, one_line

_POINT = r"[a-z][0-9]{1,2}"
_TAG = re.compile(r'\[ *+(\w++) *+["“]((?:[^"”\\\n]|\\.)*+)["”] *+\]')
_PLAIN_TAG = re.compile(
    r"^ *+(black|white|result|rules?|size|board|event|date|site|round) *+[:：]"
    rf"(?! *+(?:{_POINT}[ ,;]*+)++(?:$|black|white))(.*+)$",
    re.IGNORECASE | re.MULTILINE,
)
_COLOURS = {"black": 0, "white": 1, "黑": 0, "白": 1}
_SPOKEN = re.compile(rf"(?<![a-z]){_POINT}[\s,;.0-9-]*+(?:black|white|swap|黑|白)", re.IGNORECASE)
_LABELLED = re.compile(rf"[\W0-9]*+(?:black|white|黑|白)\W*+{_POINT}", re.IGNORECASE)
_TOKEN = re.compile(
    rf"(1-0|0-1|1/2-1/2|\*)$|([0-9]{{1,3}})[.):]*+|({_POINT}(?![0-9])|black|white|swap|黑|白|--)|[^\s,;:]++"
)
_COMMENT = re.compile(r"\{[^{}]*+\}")
_STONE = re.compile(_POINT)


def split(text: str) -> list[str]:
    """Each game's text; nothing if it has neither tags nor colours."""
    lines = [line for line in text.split("\n", 40 * MOST_GAMES) if line.strip() and line[0] != "#"]
    if not any(map(_is_tag, lines[:3])):
        if not _SPOKEN.search(head := "\n".join(lines[:9])[:400]):
            return []
        return [text] if _LABELLED.match(head) else move_text.split(text)
    games: list[list[str]] = [[]]
    has_moves = False
    for line in lines:
        if (is_tag := _is_tag(line)) and has_moves and not line.lower().startswith("result"):
            games.append([])
        has_moves = not is_tag and bool(games[-1])
        if is_tag or games[-1]:  # A title above the tags is left out.
            games[-1].append(line)
    if len(games) > MOST_GAMES:
        raise Refusal("too_many_games")
    return ["\n".join(game) for game in games]


def _is_tag(line: str) -> bool:
    return bool(_TAG.match(line.lstrip()) or _PLAIN_TAG.match(line))


def parse(text: str) -> Transcript:
    if len(text) > move_text.LONGEST_GAME:
        raise Refusal("game_too_long")
    pairs = (*_TAG.findall(text), *_PLAIN_TAG.findall(text))
    tags = {name.lower(): one_line(re.sub(r"\\(.)", r"\1", value)) for name, value in pairs}
    body = move_text.plain(_COMMENT.sub(" ", _PLAIN_TAG.sub("", _TAG.sub("", text)))).strip()
    game = _read_colours(body) if _SPOKEN.search(body) else move_text.parse(body)
    black, white = (tags.get(side, "").strip("?") for side in ("black", "white"))
    game.names = black, white
    game.result = game.result or move_text.RESULTS.get(move_text.plain(tags.get("result", "")))
    if game.result and game.result.winner is not None:
        game.result = Outcome(game.result.winner, STATED)
    game.rule = read_rule(tags.get("rule") or tags.get("rules") or tags.get("variant", ""), game.notices)
    game.event, game.hint = tags.get("event", "").strip("?"), game.hint or tags.get("site", "")
    size = tags.get("size") or tags.get("board") or tags.get("boardsize")
    if grid := size_of(size or tags.get("gametype", "").partition(",")[2]):
        game = replace(game.on_board(grid.height), grid=grid)
    return game


def _read_colours(body: str) -> Transcript:
    """Moves among which colours are named. A swap changes who has the stones, and not the stones."""
    words: list[str] = []
    result, stones = "", 0
    countings = {0, 1, 2}
    for token in _TOKEN.finditer(body):
        ending, number, word = token.groups()
        if word:
            words.append(word)
            stones += bool(_STONE.fullmatch(word))
        elif ending:
            result = ending
        elif not number:
            raise bad_move(stones, token[0], "malformed_move")
        else:  # Numbers may count pairs of turns, moves or pairs of moves, but all alike.
            counts = (len(words) / 2, stones, stones / 2)
            if not (countings := {way for way in countings if counts[way] == int(number) - 1}):
                raise bad_move(stones, token[0], "misnumbered")
    if words[0] in _COLOURS:
        return _labelled(words, result)
    points = list(filter(_STONE.fullmatch, words))
    # In renju the fifth moves on offer are listed, and then the one that was kept.
    kept = next((at for at in range(6, min(15, len(points))) if points[at] in points[4:at]), None)
    if is_renju := words[1] == "--" and kept is not None:
        del points[4:kept]
    game = move_text.parse(" ".join([*points, result]))
    game.hint = "renju" * is_renju
    return game


def _labelled(words: list[str], result: str) -> Transcript:
    """A colour stands before each move, or before each side's stones in a position."""
    colours, points, colour = [], [], 0
    for word in words:
        if word in _COLOURS:
            colour = _COLOURS[word]
        else:
            colours.append(colour)
            points.append(word)
    game = move_text.parse(" ".join([*points, result]))
    wrong = next((at for at, colour in enumerate(colours) if colour != at % 2), None)
    if wrong is None:
        return game
    if len(words) - len(points) > 2:
        raise bad_move(wrong, points[wrong], "out_of_turn")
    stones = tuple(Stone(cell, Colour(c)) for cell, c in zip(game.cells, colours, strict=False) if cell)
    turn = Colour(colours.count(0) > colours.count(1))
    return replace(game, cells=[], set_up=SetUp(stones, turn), is_study=True)
