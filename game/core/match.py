"""One game's history: moves, undo and redo, for any rules."""

from typing import Generic

from game.core.errors import Refusal
from game.core.record import Move
from game.core.rules import OptionsT, Outcome, Rules, StateT, ViewT

RESIGN = "resign"
TIMEOUT = "timeout"
LEAVE = "leave"
AGREED_DRAW = "draw"
ENDINGS = (RESIGN, TIMEOUT, LEAVE, AGREED_DRAW)
"""Moves that end any two-seat game, in or out of turn. Each is also its outcome's reason."""


class Match(Generic[OptionsT, StateT, ViewT]):
    def __init__(self, rules: Rules[OptionsT, StateT, ViewT], options: OptionsT, seed: int) -> None:
        self.rules = rules
        self.options = options
        self.moves: list[Move] = []
        self.undone: list[Move] = []
        self._states = [rules.start(options, seed)]

    @property
    def state(self) -> StateT:
        return self._states[-1]

    @property
    def outcome(self) -> Outcome | None:
        if self.moves and (last := self.moves[-1]).text in ENDINGS:
            return Outcome(None if last.text == AGREED_DRAW else 1 - last.seat, last.text)
        return self.rules.outcome(self.state)

    @property
    def to_act(self) -> tuple[int, ...]:
        return () if self.outcome else self.rules.to_act(self.state)

    def view(self, seat: int | None) -> ViewT:
        return self.rules.view(self.state, seat, self.outcome is not None)

    def play(self, move: Move) -> None:
        self._advance(move)
        self.undone.clear()

    def undo(self) -> Move:
        if not self.moves:
            raise Refusal("nothing_to_undo")
        self._states.pop()
        self.undone.insert(0, self.moves.pop())
        return self.undone[0]

    def redo(self) -> Move:
        if not self.undone:
            raise Refusal("nothing_to_redo")
        self._advance(self.undone[0])
        return self.undone.pop(0)

    def forget_history(self) -> None:
        """Keep the moves but not the earlier states, for a long game that has no undo."""
        del self._states[:-1]

    def _advance(self, move: Move) -> None:
        if self.outcome:
            raise Refusal("game_over")
        if move.text in ENDINGS and self.rules.seats == 2 and move.seat in (0, 1):
            state = self.state
        elif move.seat in self.to_act:
            state = self.rules.apply(self.state, move.seat, move.text)
        else:
            raise Refusal("not_your_turn")
        self._states.append(state)
        self.moves.append(move)
