"""A toy game, which shows what a new game has to bring. `python -m tests.nim` is Quadrille with it listed."""

import sys

from msgspec import Struct

from game.core.errors import Refusal
from game.core.rules import Outcome, Rules
from game.rules.catalogue import RULES


class NimOptions(Struct, frozen=True, forbid_unknown_fields=True):
    heap: int = 10
    most: int = 3


class Heap(Struct, frozen=True):
    options: NimOptions
    left: int
    turn: int = 0


class Nim(Rules):
    """Players take matches from a heap in turn, and whoever takes the last one wins."""

    game = "nim"
    version = 2
    seats = 2
    options_type = NimOptions
    added_options = {"most": 2}  # noqa: RUF012
    view_type = Heap

    def start(self, options, seed):
        return Heap(options, options.heap)

    def to_act(self, state):
        return (state.turn,) if state.left else ()

    def legal_moves(self, view, seat):
        return [str(count + 1) for count in range(min(view.left, view.options.most))]

    def apply(self, state, seat, move):
        if move not in self.legal_moves(state, seat):
            raise Refusal("malformed_move")
        return Heap(state.options, state.left - int(move), 1 - seat)

    def view(self, state, seat, over):
        return state

    def outcome(self, state):
        return None if state.left else Outcome(1 - state.turn, "last_match")


if __name__ == "__main__":
    RULES["nim"] = Nim()
    from game.cli import main

    sys.exit(main())
