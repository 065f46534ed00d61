"""RenjuNet's XML: a database of rules, players, tournaments and games, or one game cut out of it."""

import codecs
import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.parsers import expat

from game.core.errors import Refusal
from game.core.rules import Outcome
from game.storage.formats import move_text
from game.storage.formats.charsets import decode, encoding_of
from game.storage.formats.rule_guess import rule_named
from game.storage.formats.transcript import DRAW, STATED, Transcript, one_line

SUFFIX = ".rif"
SIZE_LIMIT = 200_000_000
MOST_GAMES = 1_000_000

_SLICE = 1 << 17
_HEAD = 1 << 20
"""Enough to reach the players' names, which show the encoding."""
_OPENING = re.compile(r"[\s`]*+(?:xml\s*+)?(?=<).*?(?=<(?:database|games?)[\s>])", re.DOTALL)
_NOT_XML = re.compile(r"[\0-\x08\x0b\x0c\x0e-\x1f]|&(?!(?:amp|lt|gt|quot|apos|#x?[0-9a-fA-F]+);)")
"""People type anything into the database's notes."""
_RESULTS = {"1": Outcome(0, STATED), "0": Outcome(1, STATED), "0.5": DRAW}


class Game(NamedTuple):
    """Its rule, players and tournament are ids."""

    moves: str
    rule: str
    black: str
    white: str
    tournament: str
    result: str


def holds_games(data: bytes) -> bool:
    return b"<" in data[:64] and _OPENING.match(decode(data[:4096])) is not None


class Database:
    def __init__(self) -> None:
        self.games: list[Game | None] = []
        """None stands for the rest of a file that is damaged."""
        self._names: dict[str, dict[str, str]] = {"rule": {}, "player": {}, "tournament": {}}
        self._ids: dict[str, str] = {}
        self._game: dict[str, str] = {}
        self._text: list[str] = []
        self._moves = ""

    def read(self, data: bytes) -> Iterator[float]:
        """Yields the share that is done, every few milliseconds. Raises `Refusal`."""
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler, parser.buffer_text = self._text.append, True
        decoder = codecs.getincrementaldecoder(encoding_of(data[:_HEAD]))("replace")
        rest = ""
        try:
            # Under a root of our own, several games may follow each other and no entity can be declared.
            parser.Parse("<file>")
            for at in range(0, len(data), _SLICE):
                text = rest + decoder.decode(data[at : at + _SLICE])
                if not at:
                    text = _OPENING.sub("", text.lstrip("\ufeff"), 1)
                end = text.rfind(">") + 1 or len(text)
                parser.Parse(_NOT_XML.sub(lambda bad: "&amp;" if bad[0] == "&" else " ", text[:end]))
                rest = text[end:]
                if len(self.games) > MOST_GAMES:
                    raise Refusal("too_many_games")
                yield at / len(data)
            parser.Parse(f"{rest.strip(chr(0x1A))}</file>", True)
        except expat.ExpatError:
            self.games.append(None)
        if not self.games:
            raise Refusal("no_moves")

    def _start(self, tag: str, fields: dict[str, str]) -> None:
        self._text.clear()
        if tag == "game":
            self._game, self._moves = fields, ""
        elif tag in self._names and "id" in fields:
            self._names[tag][fields["id"]] = one_line(f"{fields.get('name', '')} {fields.get('surname', '')}")

    def _end(self, tag: str) -> None:
        if tag == "move":
            self._moves += "".join(self._text)
        elif tag == "game":
            fields = (
                self._game.get(name, "") for name in ("rule", "black", "white", "tournament", "bresult")
            )
            self.games.append(Game(self._moves, *[self._ids.setdefault(id_, id_) for id_ in fields]))

    def names(self, game: Game | None) -> tuple[str, str]:
        players = self._names["player"]
        return (players.get(game.black, ""), players.get(game.white, "")) if game else ("", "")

    def parse(self, game: Game | None) -> Transcript:
        if game is None:
            raise Refusal("file_damaged")
        read = move_text.parse(game.moves)
        read.names, read.result, read.hint = self.names(game), _RESULTS.get(game.result.strip()), "renju"
        read.event = self._names["tournament"].get(game.tournament, "")
        if rule := self._names["rule"].get(game.rule):
            # Its rules are openings of renju, but for those of Gomoku, which it plays to exactly five.
            is_gomoku = re.search("gomoku|swap ?2", rule.lower())
            read.rule = (rule_named(rule) or "standard") if is_gomoku else "renju"
        return read
