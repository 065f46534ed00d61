"""What the rooms of the `server` benchmark play: every game that has rooms, in each of its variants."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import cycle, islice, product
from typing import Any, NamedTuple

from msgspec import inspect, structs

from game.core.errors import Refusal
from game.core.match import Match
from game.core.record import Move, Record
from game.core.rng import Rng
from game.core.rules import AnyRules
from game.net import messages as wire
from game.rules.catalogue import RULES, has_rooms, is_duel, new_record, read_options, write_options
from game.rules.in_a_row import GOMOKU, TIC_TAC_TOE, RowOptions, RowView
from game.rules.lines_together import LINES_TOGETHER, TICKS_A_SECOND
from game.rules.sea_battle import SEA_BATTLE
from game.table.team_host import STEPS_A_SECOND, TeamHost

TEAM = 2
"""Agents in a room of Lines Together."""
_SHARES = {GOMOKU.game: 50, SEA_BATTLE.game: 20, TIC_TAC_TOE.game: 14, LINES_TOGETHER.game: 2}
_OTHER_SHARE = 14
_BOARDS = {TIC_TAC_TOE.game: (RowOptions(3, 3, 3), RowOptions(19, 19, 5))}
"""For a game whose default options are not what people play."""
_CLOCK = wire.TimeControl(600, 3)
_SCRIPTS = 3
"""Prepared games of each variant."""
_FIRST_MOVES = 30


class Plan(NamedTuple):
    setup: wire.Setup
    scripts: tuple[tuple[Move, ...], ...]
    """Whole games. If `dealt`, they only show how long a game is."""
    dealt: bool
    """Whether the server's seed shapes the game, so that moves must be chosen as it goes."""


def mix(rooms: int) -> list[wire.Setup]:
    """Each game has its share of any number of rooms, and its variants take turns."""
    setups = {game: cycle(_setups(rules)) for game, rules in RULES.items() if has_rooms(game)}
    counts = dict.fromkeys(setups, 0)
    chosen = []
    for _ in range(rooms):
        game = min(counts, key=lambda game: counts[game] / _SHARES.get(game, _OTHER_SHARE))
        counts[game] += 1
        chosen.append(next(setups[game]))
    return chosen


def _setups(rules: AnyRules) -> list[wire.Setup]:
    clocks = (None, _CLOCK) if is_duel(rules.game) else (None,)
    variants = [write_options(rules.game, options) for options in dict.fromkeys(_variants(rules))]
    return [wire.Setup(rules.game, options, clock) for options in variants for clock in clocks]


def _variants(rules: AnyRules) -> Iterator[Any]:
    """All that the rules accept of the options that are switches or choices."""
    choices: dict[str, tuple[object, ...]] = {}
    for field in getattr(inspect.type_info(rules.options_type), "fields", ()):
        if isinstance(field.type, inspect.LiteralType):
            choices[field.name] = field.type.values
        elif isinstance(field.type, inspect.BoolType):
            choices[field.name] = (field.default, not field.default)
    for board, values in product(_BOARDS.get(rules.game, [rules.options_type()]), product(*choices.values())):
        with suppress(Refusal):
            options = rules.room_options(structs.replace(board, **dict(zip(choices, values, strict=True))))
            rules.start(options, 0)
            yield options


def plan_for(setup: wire.Setup) -> Plan:
    return Plan(setup, *_prepared(setup.game, read_options(setup.game, setup.options)))


@cache
def _prepared(game: str, options: Any) -> tuple[tuple[tuple[Move, ...], ...], bool]:
    rules, scripts = RULES[game], []
    for seed in range(_SCRIPTS):
        match, chance = Match(rules, options, seed), Rng(seed)
        while match.to_act:
            seat = match.to_act[len(match.moves) % len(match.to_act)]
            match.play(Move(seat, choose(rules, match.view(seat), seat, chance)))
        scripts.append(tuple(match.moves))
    first = rules.start(options, 0)
    return tuple(scripts), any(rules.start(options, seed) != first for seed in range(1, _SCRIPTS))


def choose(rules: AnyRules, view: Any, seat: int, chance: Rng) -> str:
    """A cheap move. Stones go beside others, as in real games: renju's fouls cost most in a crowd."""
    if isinstance(view, RowView) and view.moves and not view.step:
        for _ in range(_FIRST_MOVES):
            x, y = chance.choice(view.moves)
            cell = (x + chance.below(3) - 1, y + chance.below(3) - 1)
            if view.options.grid.holds(cell) and cell not in (*view.moves, *dict(view.forbidden)):
                return view.options.grid.name(cell)
    if isinstance(view, RowView) or rules.secret:
        return rules.random_move(view, seat, chance)
    return chance.choice(list(islice(rules.legal_moves(view, seat), _FIRST_MOVES)))


def team_game(setup: wire.Setup, stage: float) -> Record:
    """A game of Lines Together, played for this share of its length."""
    whole = _whole_team_game(read_options(setup.game, setup.options))
    return structs.replace(whole, moves=whole.moves[: TEAM + int(stage * (len(whole.moves) - TEAM - 1))])


@cache
def _whole_team_game(options: Any) -> Record:
    host, chance = TeamHost(new_record(LINES_TOGETHER.game, options, 1)), Rng(1)
    for _ in range(TEAM):
        host.join("", 0)
    while not host.world.ended:
        for seat in range(TEAM):
            host.order(seat, 0, LINES_TOGETHER.random_move(host.view(seat), seat, chance))
        host.run(host.world.tick + TICKS_A_SECOND // STEPS_A_SECOND + 1)
    return host.record
