"""Every game by its name, and the way from a record to a match."""

import math
import time
from typing import Any, ClassVar

import msgspec

from game.core.errors import Refusal
from game.core.match import Match
from game.core.record import Player, Record
from game.core.rules import AnyRules
from game.rules.fleet_puzzle import FLEET_PUZZLE
from game.rules.in_a_row import GOMOKU, TIC_TAC_TOE
from game.rules.lines import LINES
from game.rules.lines_duel import LINES_DUEL
from game.rules.lines_together import LINES_TOGETHER
from game.rules.sea_battle import SEA_BATTLE

_ALL: tuple[AnyRules, ...] = (
    LINES,
    GOMOKU,
    TIC_TAC_TOE,
    SEA_BATTLE,
    LINES_TOGETHER,
    LINES_DUEL,
    FLEET_PUZZLE,
)
RULES = {rules.game: rules for rules in _ALL}

DEFAULT_GAME = GOMOKU.game
"""For a room whose game is not named."""
FIRST_GAMES = dict.fromkeys(("lines", "gomoku", "tic-tac-toe", "sea-battle", "lines-together"), 1)
"""The games and rules versions of release 1, whose programs cannot say what they have. It never changes."""

_LONG_GAME = 100
_KNOWN_GAMES = 3

AnyMatch = Match[Any, Any, Any]


class BadMove(Refusal):
    """A record holds a move that the rules refuse."""

    def __init__(self, number: int, text: str, cause: Refusal) -> None:
        super().__init__(cause.code, text[:20])
        self.number = number


def rules_for(game: str) -> AnyRules:
    if game not in RULES:
        raise Refusal("unknown_game", game[:40])
    return RULES[game]


def is_duel(game: str) -> bool:
    """Whether it is a game of turns for two, which gets clocks, offers and rematches on a server."""
    rules = rules_for(game)
    return rules.seats == 2 and not rules.real_time


def has_rooms(game: str) -> bool:
    return is_duel(game) or rules_for(game).real_time


def read_options(game: str, options: dict[str, Any]) -> Any:
    try:
        return msgspec.convert(options, rules_for(game).options_type)
    except msgspec.ValidationError as error:
        raise Refusal("bad_options", str(error)) from error


def version_for(game: str, options: dict[str, Any]) -> int:
    return rules_for(game).version_for(read_options(game, options))


def write_options(game: str, options: msgspec.Struct) -> dict[str, Any]:
    """Options as records and messages hold them. An added option is left out while it is at its default."""
    rules = rules_for(game)
    # Through JSON, so that a record equals itself after saving: tuples become lists.
    written, plain = msgspec.json.decode(msgspec.json.encode((options, rules.options_type())))
    return {k: v for k, v in written.items() if k not in rules.added_options or v != plain.get(k)}


def new_record(
    game: str,
    options: msgspec.Struct,
    seed: int,
    players: tuple[Player, ...] = (),
    take_back_limit: int | None = None,
) -> Record:
    rules = rules_for(game)
    return Record(
        game=game,
        rules_version=rules.version_for(options),
        options=write_options(game, options),
        seed=seed,
        players=players or (Player(),) * rules.seats,
        take_back_limit=take_back_limit,
    )


def _start(record: Record) -> AnyMatch:
    newest, version = rules_for(record.game), record.rules_version
    if version > newest.version:
        raise Refusal("newer_rules")
    if version < 1:
        raise Refusal("no_such_rules", str(version)[:20])
    rules, options = newest.as_of(version), read_options(record.game, record.options)
    if rules.version_for(options) > version:
        raise Refusal("bad_options", f"not in version {version} of the rules")
    if len(record.players) != rules.seats or len(record.series) not in (0, rules.seats):
        raise Refusal("bad_players")
    if record.clock and not is_duel(record.game):
        raise Refusal("bad_options", "a clock")
    return Match(rules, options, record.seed)


class Replay:
    """Applies a record's moves a few at a time, so that a window can go on drawing.

    The last few games that were replayed or played here are remembered. Whoever replays a long one of them
    starts from there, so the screens and the library may each call `replay` at no cost.
    """

    _known: ClassVar[dict[tuple[object, ...], AnyMatch]] = {}

    def __init__(self, record: Record) -> None:
        """Raises `Refusal`, as `advance` does."""
        self.match = _start(record)
        self._line, self._played = record.moves + record.undone, len(record.moves)
        self._stopped = record.stopped_at == len(record.moves)
        self._record = record
        if (known := self._known.get(_beginning(record))) and len(known.moves) > _LONG_GAME:
            pairs = enumerate(zip(known.moves, self._line, strict=False))
            most = min(len(known.moves), len(self._line))
            self.match = known.branch(next((n for n, (old, new) in pairs if old != new), most))
        self._applied = len(self.match.moves)

    @property
    def progress(self) -> float:
        return self._applied / len(self._line) if self._line else 1.0

    def advance(self, seconds: float) -> bool:
        """Go on for about this long. Returns whether the match is whole."""
        before = self._applied
        try:
            self._apply(time.perf_counter() + seconds)
        finally:
            if self._applied > max(before, _LONG_GAME):
                self.remember(self._record, self.match.branch(self._applied))
        if whole := self._applied == len(self._line):
            self.finish()
        return whole

    def finish(self) -> AnyMatch:
        self._apply(math.inf)
        while len(self.match.moves) > self._played:
            self.match.undo()
        if self._stopped and not self.match.stopped:
            self.match.stop()
        return self.match

    def _apply(self, deadline: float) -> None:
        while self._applied < len(self._line):
            move = self._line[self._applied]
            try:
                self.match.play(move)
            except Refusal as refusal:
                raise BadMove(self._applied + 1, move.text, refusal) from refusal
            self._applied += 1
            if time.perf_counter() > deadline:
                break

    @classmethod
    def remember(cls, record: Record, match: AnyMatch) -> None:
        """Keep this match for later replays of the record. It is not copied, so it may be played on."""
        cls._known.pop(_beginning(record), None)
        cls._known[_beginning(record)] = match
        for key in list(cls._known)[:-_KNOWN_GAMES]:
            del cls._known[key]


def _beginning(record: Record) -> tuple[object, ...]:
    return record.game, record.rules_version, repr(record.options), record.seed


def replay(record: Record) -> AnyMatch:
    """Apply a record's moves, by the version of the rules that it names. Raises `Refusal` for any fault."""
    return Replay(record).finish()
