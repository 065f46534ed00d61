"""Finds a file's format and lists its games, each of which is read only when it is asked for."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.record import Record
from game.rules.in_a_row import GOMOKU, Rule
from game.rules.study import Study
from game.storage import record_file
from game.storage.formats import move_text, pasted, psq, renjunet, renlib, sgf, sgf_tree, tagged
from game.storage.formats.charsets import decode
from game.storage.formats.rule_guess import under_rule
from game.storage.formats.transcript import MOST_NODES, Imported, Notice, Transcript, to_record

_ONLY_IN_A_STUDY = ("board_edited", "out_of_turn", "pass")


@dataclass(frozen=True, slots=True)
class Reader:
    """What the games of one file share."""

    parse: Callable[[Any], Transcript]
    side: int | None
    rule: Rule | None
    """Chosen by the player, whatever the file says."""
    tree: Callable[[Any], Study] | None = None
    names: Callable[[Any], tuple[str, str]] | None = None
    """If there is a quicker way to them than `parse`."""


@dataclass(slots=True)
class FileGame:
    """Reading it raises `Refusal`, which leaves the file's other games readable."""

    reader: Reader
    source: Any

    def __call__(self, rule: Rule | None = None) -> Imported:
        """Its main line."""
        game = self.transcript()
        if chosen := rule or self.reader.rule:
            game.rule = chosen
            game.notices = [notice for notice in game.notices if notice.code != "rule_unknown"]
        return to_record(game)

    def transcript(self) -> Transcript:
        game = self.reader.parse(self.source)
        return game if game.grid else game.on_board(self.reader.side)

    @property
    def names(self) -> tuple[str, str]:
        with suppress(Refusal):
            return (
                self.reader.names(self.source) if self.reader.names else self.reader.parse(self.source).names
            )
        return "", ""

    def study(self) -> Study | None:
        """The whole of it, if it has variations, comments or stones that a game cannot hold."""
        try:
            game = self.transcript()
            if self.reader.tree and (game.may_be_go or not game.is_study):
                self()  # Refuses Go, and finds passes between moves.
        except Refusal as refusal:
            if refusal.code not in _ONLY_IN_A_STUDY or not self.reader.tree:
                raise
        else:
            if not game.is_study:
                return None
        study = self.reader.tree(self.source) if self.reader.tree else game.as_study()
        if self.reader.rule:
            study.options, study.rule_named = replace(study.options, rule=self.reader.rule), True
        return study


@dataclass(frozen=True, slots=True)
class OwnRecord:
    """A file of Quadrille's own."""

    record: Record
    rule: Rule | None

    def __call__(self) -> Imported:
        changes = (
            self.rule and self.record.game == GOMOKU.game and self.record.options.get("rule") != self.rule
        )
        return under_rule(self.record, self.rule) if self.rule and changes else Imported(self.record)


class Listing:
    """A file's games, which are found a slice at a time so that a window can go on drawing."""

    def __init__(self, data: bytes, side: int | None, check: bool, rule: Rule | None) -> None:
        self.games: list[FileGame] = []
        self.own: OwnRecord | None = None
        self._side, self._check, self._rule = side, check, rule
        self.steps = self._read(data)
        """The share that is done, after each slice. Raises `Refusal`."""

    def _read(self, data: bytes) -> Iterator[float]:
        if len(data) <= renjunet.SIZE_LIMIT and renjunet.holds_games(data):
            base = renjunet.Database()
            reader = Reader(base.parse, self._side, self._rule, names=base.names)
            for share in base.read(data):
                self.games += map(partial(FileGame, reader), base.games[len(self.games) :])
                yield share
            self.games += map(partial(FileGame, reader), base.games[len(self.games) :])
        elif len(data) > record_file.SIZE_LIMIT:
            raise Refusal("file_too_large")
        elif data.startswith(renlib.SIGNATURE):
            self._list([data], _library_line, renlib.parse)
        else:
            self._read_text(pasted.unwrap(decode(data).strip()))

    def _read_text(self, text: str) -> None:
        if not text:
            raise Refusal("file_empty")
        if text.startswith("{"):
            self.own = OwnRecord(record_file.decode_record(text.encode(), check=self._check), self._rule)
        elif "\0" in text:
            raise Refusal("not_a_record")
        elif games := psq.split(text):
            self._list(games, psq.parse)
        elif games := sgf.split(text):
            self._list(games, sgf.parse, self._sgf_tree)
        elif games := tagged.split(text := pasted.without_commands(text)):
            self._list(games, tagged.parse)
        elif games := move_text.split(text):
            self._list(games, move_text.parse)
        elif games := pasted.linked_games(text):
            self._list(games, tagged.parse)
        else:
            raise Refusal("not_a_record")

    def _list(
        self, games: list[Any], parse: Callable[[Any], Transcript], tree: Callable[[Any], Study] | None = None
    ) -> None:
        self.games = list(map(partial(FileGame, Reader(parse, self._side, self._rule, tree)), games))

    def _sgf_tree(self, text: str) -> Study:
        if text.count(";B[") + text.count(";W[") > MOST_NODES:
            raise Refusal("too_many_games")
        return sgf_tree.parse(text, self._side)


def _library_line(data: bytes) -> Transcript:
    study = renlib.parse(data, main_line_only=True)
    cells = [node.stone.cell if node.stone else None for node in study.root.main_line() if node.is_move]
    notices = [Notice("variations_dropped")]
    return Transcript(study.options.grid, cells, notices=notices, hint="renju", is_study=True)
