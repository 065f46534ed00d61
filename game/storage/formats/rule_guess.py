"""Which rule a game was played under, by its file's words or else by its moves."""

import re
from contextlib import suppress

from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.grid import AXES, Cell, Grid
from game.core.match import ENDINGS, Match
from game.core.record import Record
from game.rules.catalogue import BadMove, new_record, read_options
from game.rules.in_a_row import GOMOKU, VARIANTS, RowPosition, Rule
from game.rules.in_a_row.openings import OPENINGS
from game.storage.formats.transcript import FOULS, USUAL_SIDE, Imported, Notice

_NAMES: dict[Rule, str] = {
    "renju": r"renju|\brif\b|yamaguchi|soosyrv|taraguchi|tarannikov|sakata|连珠|有禁|р[эе]ндзю|^4$",
    "freestyle": r"free|无禁|^0$",
    "standard": r"standard|exact|playok|kurnik|^1$",
}


def rule_named(text: str) -> Rule | None:
    return next((rule for rule, names in _NAMES.items() if re.search(names, text.lower())), None)


def read_rule(text: str, notices: list[Notice]) -> Rule | None:
    """What a file gives as its rule."""
    rule = rule_named(text)
    if not rule and text.lower() not in ("", "gomoku"):
        notices.append(Notice("rule_unknown", text))
    return rule


def under_rule(record: Record, rule: Rule) -> Imported:
    """The same game of Gomoku under another rule. Raises `Refusal` if that does not allow its moves."""
    options = read_options(record.game, record.options)
    if OPENINGS[options.opening].deals and rule != options.rule:  # Another rule would deal other stones.
        raise Refusal("dealt_for_rule")
    options = replace(options, rule=rule)
    match, notices = Match(GOMOKU, options, record.seed), []
    for number, move in enumerate(record.moves, 1):
        try:
            if move.text not in ENDINGS or not match.outcome:
                match.play(move)
        except Refusal as refusal:
            if refusal.code not in FOULS or any(later.text not in ENDINGS for later in record.moves[number:]):
                raise BadMove(number, move.text, refusal) from refusal
            notices.append(Notice("foul_dropped", move.text))
    head = new_record(record.game, options, record.seed)
    changed = replace(record, options=head.options, rules_version=head.rules_version, undone=())
    return Imported(replace(changed, moves=tuple(match.moves)), tuple(notices))


def likeliest_rule(position: RowPosition, *words: str) -> Rule:
    """`words` may name one: a file's trailer, say, or its name."""
    fitting = [rule for rule in VARIANTS if _allows(rule, position)] or list(VARIANTS)
    named = [rule for text in words if len(text) > 1 and (rule := rule_named(text))]
    if (
        position.moves
        and "renju" in named
        and "renju" not in fitting
        and _allows("renju", position.before(len(position.moves) - 1))
    ):
        fitting.append("renju")  # It was lost by a forbidden move.
    usual: list[Rule] = ["renju"] if _opens_as_renju(position) else []
    if _passes_over_six(position):
        usual.append("standard")
    return next(rule for rule in (*named, *usual, *VARIANTS) if rule in fitting)


def _allows(rule: Rule, position: RowPosition) -> bool:
    with suppress(Refusal):
        GOMOKU.state_of(replace(position, options=replace(position.options, rule=rule)))
        return True
    return False


def _opens_as_renju(position: RowPosition) -> bool:
    """On its board: the centre, then within one point of it, then within two."""
    if (position.options.width, position.options.height) != (USUAL_SIDE, USUAL_SIDE):
        return False
    away = [max(abs(x - USUAL_SIDE // 2), abs(y - USUAL_SIDE // 2)) for x, y in position.moves]
    return len(away) > 5 and all(distance <= most for most, distance in enumerate(away[:3]))


def _passes_over_six(position: RowPosition) -> bool:
    """Whether a side could have made six in a row and played on, as nobody would in freestyle."""
    grid = position.options.grid
    board = bytearray(grid.width * grid.height)
    sixes: tuple[set[Cell], set[Cell]] = (set(), set())
    for cell, colour in position.history[:-1]:
        if any(not board[grid.offset(point)] for point in sixes[colour]):
            return True
        board[grid.offset(cell)] = colour + 1
        sixes[colour].update(_sixes_through(grid, board, cell))
    return False


def _sixes_through(grid: Grid, board: bytearray, cell: Cell) -> list[Cell]:
    """The empty points at the ends of this stone's rows that would join them into six or more."""
    found, stone = [], board[grid.offset(cell)]
    for dx, dy in AXES:
        run = grid.run(board, cell, (dx, dy))
        for point in ((run[0][0] - dx, run[0][1] - dy), (run[-1][0] + dx, run[-1][1] + dy)):
            if grid.holds(point) and not board[at := grid.offset(point)]:
                board[at] = stone
                if len(grid.run(board, point, (dx, dy))) > 5:
                    found.append(point)
                board[at] = 0
    return found
