"""What a player did in one game, as named figures. Medals are made of their sums and their peaks.

The names are stored with each result, so they never change.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec.structs import replace

from game.ai.cast import Rival, rival_for
from game.core.colour import Colour
from game.core.record import Record
from game.rules.catalogue import AnyMatch
from game.rules.in_a_row import RowOptions, RowState
from game.rules.lines.options import CHALLENGE, CUSTOM, mode_of
from game.rules.lines.turn import LinesState
from game.rules.sea_battle.battle import SeaBattleState

Feats = dict[str, int]

LONGEST_LINE = "longest line"
HELPED_LINE = "longest line with help"


class Part(NamedTuple):
    """One seat's part in a game that is over."""

    record: Record
    match: AnyMatch
    seat: int

    @property
    def level(self) -> str | None:
        return next((player.level for player in self.record.players if player.level), None)

    @property
    def remote(self) -> bool:
        return any(player.remote for player in self.record.players)

    @property
    def won(self) -> bool:
        """On the board, and not against somebody at the same screen."""
        outcome = self.match.rules.outcome(self.match.state)
        alone = self.match.rules.seats == 1
        return bool(outcome and outcome.winner == self.seat and (alone or self.level or self.remote))


def feats_of(part: Part, helped: bool) -> Feats:
    game, outcome = part.record.game, part.match.outcome
    feats = _BY_GAME[game](part, part.match.state) if game in _BY_GAME else {}
    if helped:
        return {HELPED_LINE: feats[LONGEST_LINE]} if feats.get(LONGEST_LINE) else {}
    duel = part.match.rules.seats == 2
    # A game that was given up at once is no feat.
    if len(part.match.moves) >= 5:
        feats |= {"games": 1, f"played {game}": 1}
        friend = part.remote and not part.level
        feats["network wins"] = bool(duel and friend and outcome and outcome.winner == part.seat)
        feats["at one screen"] = duel and not (part.remote or part.level)
    if part.won and part.level:
        feats |= {f"wins {game}": 1, f"beat {game} {part.level}": 1}
    return {name: int(figure) for name, figure in feats.items() if figure}


def puzzle_feats(game: str, helped: bool) -> Feats:
    return {} if helped else {f"puzzles {game}": 1}


def _lines(part: Part, state: LinesState) -> Feats:
    options, highs = state.options, state.highs
    if options.start:
        return {"puzzles lines": part.won}
    # A board that was laid out, or rules of the player's own, would make these easy.
    if (mode := mode_of(replace(options, move_limit=None))) in (CUSTOM, CHALLENGE):
        return {}
    return {
        f"score {mode}": state.score,
        "score blind": state.score * (mode == "classic" and options.preview == "none"),
        "lines cleared": state.lines,
        LONGEST_LINE: highs.length,
        "crossing": highs.crossing,
        "combo": highs.combo,
        "blasts": highs.blasts,
    }


def _together(part: Part, world: Any) -> Feats:
    return {"together score": world.lines.score, "team score": world.lines.score * (len(world.agents) > 1)}


def _at_least(rival: Rival | None, weakest: Rival) -> bool:
    return rival in list(Rival)[list(Rival).index(weakest) :]


def _gomoku(part: Part, state: RowState) -> Feats:
    if not part.won or state.set_up:
        return {}
    colour, rival = state.position.colour_of(part.seat), rival_for(part.record.game, part.level or "")
    return {
        "fox with white": _at_least(rival, Rival.FOX) and colour == Colour.WHITE,
        "renju with black": state.options.has_fouls(colour),
        "quick win": _at_least(rival, Rival.FROG) and len(state.moves) <= 20,
        "long win": len(state.moves),
    }


def _tic_tac_toe(part: Part, state: RowState) -> Feats:
    small = replace(state.options, first=0) == RowOptions(3, 3, 3)
    drawn = state.outcome is not None and state.outcome.winner is None
    return {
        "held the master": small and drawn and part.level == "master",
        "sheet wins": part.won and state.options.length >= 5,
    }


def _sea_battle(part: Part, state: SeaBattleState) -> Feats:
    if not part.won or "custom" in part.match.rules.variant(state.options):
        return {}
    own, other = state.fields[part.seat], state.fields[1 - part.seat]
    return {
        "no ship lost": not own.sunk,
        "last ship": len(own.sunk) == len(own.fleet) - 1,
        "few shots": len(other.shots) <= 45,
        "salvo wins": state.options.salvo,
    }


def _fleet_puzzle(part: Part, state: Any) -> Feats:
    return {"puzzles fleet-puzzle": part.won, "hard fleet": part.won and part.match.options.grade == "hard"}


_BY_GAME: dict[str, Callable[[Part, Any], Feats]] = {
    "lines": _lines,
    "lines-together": _together,
    "gomoku": _gomoku,
    "tic-tac-toe": _tic_tac_toe,
    "sea-battle": _sea_battle,
    "fleet-puzzle": _fleet_puzzle,
}
