"""A forced win to step through. Its tree grows as it is explored, and every line in it is proved."""

from functools import partial

from game.ai.study.analyst import ProofRequest, Solution, Try
from game.core.colour import Stone, in_turn
from game.core.errors import Refusal
from game.core.grid import Cell
from game.core.tree import Node
from game.rules.in_a_row import RowPosition
from game.rules.study import Study
from game.scenes.games.in_a_row.jobs import Jobs
from game.scenes.games.in_a_row.study.walk import Walk


class Proof(Walk):
    def __init__(self, position: RowPosition, jobs: Jobs) -> None:
        study = Study(position.options)
        study.root.set_up, study.root.turn = position.stones, position.turn
        super().__init__(study)
        self.attacker, self._jobs = position.turn, jobs
        self.within: dict[Node, int] = {}
        """How many moves the attacker needs at most, after each node."""
        self._asked: Node | None = None
        self._explored: set[Node] = set()

    @property
    def found(self) -> bool:
        return self.study.root in self.within

    @property
    def attacking(self) -> bool:
        return self.view.turn == self.attacker

    @property
    def failed(self) -> bool:
        return self._jobs.failed and self._asked is self.node

    @property
    def waiting(self) -> bool:
        """Whether more may yet be found about this position."""
        return not (self.node in self._explored or self.is_over or self.failed)

    @property
    def choices(self) -> list[Node]:
        """The attacker's move, or the defender's tries with the longest first."""
        return sorted(self.node.children, key=lambda child: -self.within.get(child, 0))

    def play(self, cell: Cell) -> None:
        """The defender may try any move. Raises `Refusal`."""
        if known := self.child_at(cell):
            self.go(known)
        elif self.is_over:
            raise Refusal("game_over")
        elif self.attacking:
            raise Refusal("off_the_proof")
        elif cell not in self.view.free:
            raise Refusal(dict(self.view.forbidden).get(cell, "occupied"))
        else:
            self.go(self._add(self.node, Stone(cell, self.view.turn), self.within[self.node]))

    def follow(self) -> None:
        """Asks what is not known yet of this position."""
        node = self.node
        if self.waiting and node is not self._asked:
            self._asked, request = node, ProofRequest(self.position, self.within.get(node, 0))
            if self.attacking:
                self._jobs.ask("find_win", request, partial(self._won, node))
            else:
                self._jobs.ask("list_tries", request, partial(self._tried, node))

    def _won(self, node: Node, solution: Solution | None) -> None:
        self._explored.add(node)
        if solution:
            self.within[node] = solution.length
            for index, stone in enumerate(in_turn(solution.line, self.attacker)):
                if stone.colour == self.attacker:
                    self._explored.add(node)
                node = self._add(node, stone, solution.length - 1 - index // 2)

    def _tried(self, node: Node, tries: list[Try]) -> None:
        self._explored.add(node)
        for move, length in tries:
            self._add(node, Stone(move, self.attacker.other), length)

    def _add(self, parent: Node, stone: Stone, within: int) -> Node:
        node = parent.play(stone)
        self.within.setdefault(node, within)
        self.revision += 1
        return node
