"""A game of five in a row as other programs write it down, and the ways to and from a record."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from msgspec import structs

from game.ai.engine_list import engine_name
from game.core.colour import Colour, Stone
from game.core.errors import Refusal
from game.core.grid import Cell, Grid
from game.core.match import AGREED_DRAW, ENDINGS, RESIGN, Match
from game.core.record import Move, Player, Record
from game.core.rules import Outcome
from game.rules.catalogue import AnyMatch, BadMove, new_record, replay
from game.rules.in_a_row import GOMOKU, LARGEST_SIDE, PASSES, RowOptions, RowPosition, Rule, SetUp
from game.rules.study import Study

USUAL_SIDE = 15
LETTERS = 26
MOST_GAMES = 100_000
MOST_NODES = 500_000
"""Of a tree of variations."""
MOST_MOVES = LARGEST_SIDE**2 + 1
"""A reader may stop here: one of so many moves is bound to be refused."""
DRAW = Outcome(None, AGREED_DRAW)
STATED = "stated"
"""The reason of a win that a site has recorded without saying how it came about."""
FOULS = ("double_three", "double_four", "overline")

_NAME_LENGTH = 60


class Notice(NamedTuple):
    """Something that was left out or assumed."""

    code: str
    detail: str = ""


class Imported(NamedTuple):
    record: Record
    notices: tuple[Notice, ...] = ()


@dataclass
class Transcript:
    grid: Grid | None = None
    """None if the file names no board."""
    cells: list[Cell | None] = field(default_factory=list)
    """The sides' moves in turn; None is a pass."""
    rows_from_bottom: bool = False
    """Whether the cells still count their rows from the bottom of an unknown board."""
    first: int = 0
    rule: Rule | None = None
    names: tuple[str, str] = ("", "")
    result: Outcome | None = None
    """Its winner is a colour, not a seat. So are `first` and the order of `names`."""
    may_be_go: bool = False
    """Then only a final five shows that it is not."""
    may_be_cut: bool = False
    notices: list[Notice] = field(default_factory=list)
    set_up: SetUp | None = None
    """Stones that the sides cannot have played in turn."""
    is_study: bool = False
    """Whether its file has more than a game holds, such as comments."""
    opening: str = ""
    """For a writer: the opening rule, if the game had one."""
    event: str = ""
    hint: str = ""
    """Words of the file that may give away its rule."""

    def on_board(self, side: int | None) -> "Transcript":
        """On a board of this side, or else on the smallest usual one that holds the moves."""
        notices, cells, set_up = self.notices, self.cells, self.set_up
        stones = set_up.stones if set_up else ()
        if side is not None:
            width = side
        else:
            reaches = (max(cell) + 1 for cell in (*cells, *dict(stones)) if cell)
            reach = max((reach for reach in reaches if reach <= LARGEST_SIDE), default=0)
            side = next((usual for usual in (USUAL_SIDE, 19, 20) if reach <= usual), reach)
            width = min(side, LETTERS)
            if side != USUAL_SIDE:
                notices = [*notices, Notice("size_assumed", f"{width}×{side}")]
        if self.rows_from_bottom:
            cells = [cell and (cell[0], side - 1 - cell[1]) for cell in cells]
            stones = tuple(Stone((x, side - 1 - y), colour) for (x, y), colour in stones)
        set_up = set_up and SetUp(stones, set_up.turn)
        grid = board(width, side)
        return replace(self, grid=grid, cells=cells, set_up=set_up, rows_from_bottom=False, notices=notices)

    def options(self, rule: Rule) -> RowOptions:
        grid = self.played[0]
        if self.set_up and not all(grid.holds(stone.cell) for stone in self.set_up.stones):
            raise Refusal("set_up_off_board")
        return RowOptions(
            grid.width, grid.height, rule=rule, first=1 if self.first else 0, set_up=self.set_up
        )

    def as_study(self) -> Study:
        options = self.options(self.rule or "freestyle").plain
        gaps = (index for index, cell in enumerate(self.cells) if cell is None)
        passes = tuple(index - earlier for earlier, index in enumerate(gaps))
        study = Study.of(RowPosition(options, tuple(self.played[1]), set_up=self.set_up, passes=passes))
        study.rule_named, study.names = self.rule is not None, self.names
        return study

    def need_plain_start(self) -> None:
        """For a format that has only moves, of which the first is Black's."""
        if self.first or self.set_up:
            raise Refusal("white_first" if self.first else "has_set_up")
        if None in self.cells[: len(self.played[1])]:
            raise Refusal("has_pass")

    @property
    def played(self) -> tuple[Grid, list[Cell]]:
        """The board, and the stones without the passes."""
        assert self.grid is not None
        return self.grid, [cell for cell in self.cells if cell]

    def losses(self) -> list[Notice]:
        """What a format that holds neither rule nor result leaves out."""
        lost = {
            "rule_lost": self.rule != "freestyle",
            "opening_lost": self.opening,
            "passes_dropped": None in self.cells,
            "ending_lost": self.result is not None and self.result.reason in (*ENDINGS, PASSES),
        }
        return [Notice(code) for code, is_lost in lost.items() if is_lost]


def board(width: int, height: int) -> Grid:
    if min(width, height) < 5 or max(width, height) > LARGEST_SIDE:
        raise Refusal("bad_size", f"{width}×{height}")
    return Grid(width, height, rows_from_bottom=True)


def bad_move(index: int, text: str, code: str) -> BadMove:
    return BadMove(index + 1, one_line(text), Refusal(code))


def one_line(text: str) -> str:
    """A file's words, made safe for a screen and a terminal."""
    words = " ".join(text[: 8 * _NAME_LENGTH].split())
    return "".join(char for char in words if char.isprintable())[:_NAME_LENGTH].strip()


def to_record(game: Transcript) -> Imported:
    """Raises `Refusal`."""
    notices = list(game.notices)
    try:
        match = _first_legal_match(game, notices)
    except Refusal as refusal:
        if game.may_be_go:
            raise Refusal("go_game") from refusal
        raise
    if game.may_be_go and not match.state.line:
        raise Refusal("go_game")
    if game.may_be_cut and not match.outcome:
        notices.append(Notice("may_be_cut"))
    if result := game.result:
        if not match.outcome and result.reason == STATED:
            result = Outcome(result.winner, RESIGN)
            notices.append(Notice("ending_assumed"))
        if not match.outcome and result.reason in ENDINGS:
            match.play(Move(0 if result.winner is None else 1 - result.winner, result.reason))
        elif not match.outcome or match.outcome.winner != result.winner:
            notices.append(Notice("result_dropped"))
    players = tuple(Player(one_line(name)) for name in game.names)
    record = new_record(GOMOKU.game, match.options, 0, players)
    return Imported(structs.replace(record, moves=tuple(match.moves)), tuple(notices))


def _first_legal_match(game: Transcript, notices: list[Notice]) -> AnyMatch:
    cells = list(game.cells)
    while cells and cells[-1] is None:
        cells.pop()
    if not cells and not game.set_up:
        raise Refusal("no_moves")
    if len(cells) < len(game.cells):
        notices.append(Notice("passes_dropped"))
    try:
        return _play(game, cells, game.rule or "freestyle")
    except BadMove as refusal:
        if refusal.code in FOULS and refusal.number == len(cells):
            notices.append(Notice("foul_dropped", refusal.detail))
            return _play(game, cells[:-1], "renju")
        if game.rule or refusal.code != "game_over":
            raise
    # Play went on after a line, which may have been of six. Renju allows nothing that this rule does not.
    notices.append(Notice("rule_assumed"))
    return _play(game, cells, "standard")


def _play(game: Transcript, cells: list[Cell | None], rule: Rule) -> AnyMatch:
    grid, match = game.played[0], Match(GOMOKU, game.options(rule), 0)
    for index, cell in enumerate(cells):
        if cell is None:
            raise bad_move(index, "", "pass")
        name = grid.name(cell) if 0 <= cell[0] < 2 * LETTERS else "?"
        try:
            if not grid.holds(cell):
                raise Refusal("off_board")
            match.play(Move(match.state.to_move, name))
        except Refusal as refusal:
            raise bad_move(index, name, refusal.code) from refusal
    return match


def from_record(record: Record) -> Transcript:
    """Raises `Refusal` for any game but five in a row."""
    match = replay(record)
    options = match.options
    if not isinstance(options, RowOptions) or options.length != 5:
        raise Refusal("not_five_in_a_row")
    if not match.state.position.stones:
        raise Refusal("no_moves")
    position, result = match.state.position, match.outcome
    if result and result.winner is not None:
        result = Outcome(position.colour_of(result.winner), result.reason)
    players = (record.players[position.seat_of(colour)] for colour in Colour)
    black, white = (
        one_line(
            engine_name(player.level) or (f"Quadrille ({player.level})" if player.level else player.name)
        )
        for player in players
    )
    return Transcript(
        board(options.width, options.height),
        list(position.turns),
        first=options.first,
        rule=options.rule,
        names=(black, white),
        result=result,
        set_up=position.set_up,
        opening=options.opening if options.opening != "free" else "",
    )
