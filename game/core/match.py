"""One game's history: moves, undo and redo, for any rules."""

from copy import copy
from typing import Generic, Self

from game.core.errors import Refusal
from game.core.record import Move
from game.core.rules import OptionsT, Outcome, Rules, StateT, ViewT

RESIGN = "resign"
TIMEOUT = "timeout"
LEAVE = "leave"
AGREED_DRAW = "draw"
ENDINGS = (RESIGN, TIMEOUT, LEAVE, AGREED_DRAW)
"""Moves that end any two-seat game, in or out of turn. Each is also its outcome's reason."""
STOPPED = "stopped"
"""The reason of a game for one that its player has ended early."""
_KEPT_STATES = 2000
"""A longer game keeps only every so many, and works out those between."""


class Match(Generic[OptionsT, StateT, ViewT]):
    def __init__(self, rules: Rules[OptionsT, StateT, ViewT], options: OptionsT, seed: int) -> None:
        self.rules = rules
        self.options = options
        self.moves: list[Move] = []
        self.undone: list[Move] = []
        self.stopped = False
        self._reach(rules.start(options, seed))
        self._kept = [self._state]
        self._stride = 1

    @property
    def state(self) -> StateT:
        return self._state

    @property
    def outcome(self) -> Outcome | None:
        if self.moves and (last := self.moves[-1]).text in ENDINGS:
            return Outcome(None if last.text == AGREED_DRAW else 1 - last.seat, last.text)
        return Outcome(None, STOPPED) if self.stopped else self._outcome

    @property
    def to_act(self) -> tuple[int, ...]:
        return () if self.outcome else self._to_act

    def view(self, seat: int | None) -> ViewT:
        return self.rules.view(self.state, seat, self.outcome is not None)

    def state_at(self, count: int) -> StateT:
        """The state after so many of the moves."""
        if count == len(self.moves):
            return self._state
        index = min(count // self._stride, len(self._kept) - 1)
        state = self._kept[index]
        for move in self.moves[index * self._stride : count]:
            state = self.rules.apply(state, move.seat, move.text)
        return state

    def branch(self, count: int) -> Self:
        """A match of its own, with the first so many moves of this one."""
        other = copy(self)
        other._reach(self.state_at(count))
        other._kept = self._kept[: count // self._stride + 1]
        other.moves, other.undone, other.stopped = self.moves[:count], [], False
        return other

    def play(self, move: Move) -> None:
        self._advance(move)
        self.undone.clear()

    def stop(self) -> None:
        """End a game for one where it stands."""
        if self.outcome or self.rules.seats != 1:
            raise Refusal("game_over" if self.outcome else "not_offered")
        self.stopped = True
        self.undone.clear()

    def undo(self) -> Move:
        if not self.moves:
            raise Refusal("nothing_to_undo")
        self._reach(self.state_at(len(self.moves) - 1))
        self.stopped = False
        self.undone.insert(0, self.moves.pop())
        del self._kept[len(self.moves) // self._stride + 1 :]
        return self.undone[0]

    def redo(self) -> Move:
        if not self.undone:
            raise Refusal("nothing_to_redo")
        self._advance(self.undone[0])
        return self.undone.pop(0)

    def forget_history(self) -> None:
        """Keep the moves but not the earlier states, for a long game that has no undo."""
        del self._kept[1:]

    def _reach(self, state: StateT) -> None:
        """A host asks dozens of times a move whether the game is over, and whose turn it is."""
        self._state, self._outcome, self._to_act = state, self.rules.outcome(state), self.rules.to_act(state)

    def _advance(self, move: Move) -> None:
        if self.outcome:
            raise Refusal("game_over")
        if move.text in ENDINGS and self.rules.seats == 2 and move.seat in (0, 1):
            state = self.state
        elif move.seat in self.to_act:
            state = self.rules.apply(self.state, move.seat, move.text)
        else:
            raise Refusal("not_your_turn")
        self._reach(state)
        self.moves.append(move)
        if len(self.moves) == len(self._kept) * self._stride:
            self._kept.append(state)
            if len(self._kept) > _KEPT_STATES:
                self._kept, self._stride = self._kept[::2], 2 * self._stride
