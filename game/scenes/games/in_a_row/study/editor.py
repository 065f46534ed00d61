"""Changing a study. Every change can be undone, and what is not allowed raises `Refusal`."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from game.core.colour import Colour, Stone, in_turn
from game.core.errors import Refusal
from game.core.grid import Cell, column_name
from game.core.tree import Node
from game.rules.in_a_row import VARIANTS, Rule
from game.rules.study import Study
from game.scenes.games.in_a_row.study.walk import Walk

LETTER, FIGURE = "A", "1"
"""As a label to put: the first letter, or number, that the position does not have yet."""


class _Step(NamedTuple):
    do: Callable[[], object]
    undo: Callable[[], object]


class _Change(NamedTuple):
    steps: list[_Step]
    before: Node
    after: Node


class Editor(Walk):
    def __init__(self, study: Study, node: Node | None = None) -> None:
        if study.options.first and not VARIANTS[study.options.rule].fouls:
            # Should the rule become renju, its fouls must be Black's.
            study.root.turn = Colour.WHITE if study.root.turn is None else study.root.turn
            study.options = replace(study.options, first=0)
        super().__init__(study, node)
        self.done: list[_Change] = []
        self.undone: list[_Change] = []
        self._steps: list[_Step] = []
        self._writing: tuple[Node, int] | None = None
        """The node whose comment made the last change, and the revision after it."""

    def undo(self) -> None:
        if not self.done:
            raise Refusal("no_change")
        self.undone.append(change := self.done.pop())
        for step in reversed(change.steps):
            step.undo()
        self._changed(change.before)

    def redo(self) -> None:
        if not self.undone:
            raise Refusal("nothing_undone")
        self.done.append(change := self.undone.pop())
        for step in change.steps:
            step.do()
        self._changed(change.after)

    def play(self, cell: Cell) -> None:
        view = self.view
        if known := self.child_at(cell):
            self.go(known)
            return
        if not view.options.grid.holds(cell):
            raise Refusal("off_board")
        if cell in view.stones:
            raise Refusal("occupied")
        if view.line:
            raise Refusal("game_over")
        if foul := dict(view.forbidden).get(cell):
            raise Refusal(foul)
        with self._change():
            self.node = self._add(self.node, Node(Stone(cell, view.turn)))

    def add_line(self, cells: Sequence[Cell]) -> None:
        """The moves must be legal from here. The board goes to the first of them."""
        line = root = Node()
        for stone in in_turn(cells, self.view.turn):
            line = line.play(stone)
        self.graft(root)
        self.play(cells[0])

    def graft(self, root: Node) -> None:
        """Copies here the moves that follow another tree's root, but for those that are here already."""
        with self._change():
            waiting = [(self.node, root)]
            while waiting:
                own, other = waiting.pop()
                for child in other.children:
                    known = next((node for node in own.children if node.stone == child.stone), None)
                    waiting.append((known or self._add(own, Node(child.stone)), child))

    def delete(self) -> None:
        """This move and all that follow it."""
        if (parent := self.node.parent) is None:
            raise Refusal("at_start")
        with self._change():
            self._remove(self.node)
            self.node = parent

    @property
    def on_main_line(self) -> bool:
        return all(node.parent.children[0] is node for node in self.node.path() if node.parent)

    def promote(self) -> None:
        if self.on_main_line:
            raise Refusal("is_main_line")
        with self._change():
            for node in self.node.path():
                if (parent := node.parent) and parent.children[0] is not node:
                    self._remove(node)
                    self._add(parent, node, 0)

    def comment(self, text: str) -> None:
        """Typing on in one comment is one change."""
        goes_on, revision = self._writing == (self.node, self.revision), self.revision
        with self._change():
            self._set(self.node, "comment", text)
        if self.revision != revision:
            if goes_on:
                steps = self.done.pop().steps
                self.done[-1].steps.extend(steps)
            self._writing = self.node, self.revision

    def label(self, cell: Cell, label: str | None) -> None:
        """None erases it."""
        labels = {at: text for at, text in self.node.labels.items() if at != cell}
        if label in (LETTER, FIGURE):
            names = (column_name(n).upper() if label == LETTER else str(n + 1) for n in count())
            label = next(name for name in names if name not in labels.values())
        with self._change():
            self._set(self.node, "labels", labels | ({cell: label} if label else {}))

    def set_up(self, stones: dict[Cell, Colour | None]) -> None:
        """Puts stones down, and erases those that are None."""
        if all(self.view.stones.get(cell) == colour for cell, colour in stones.items()):
            return
        with self._change():
            node = self._node_to_set_up()
            before = self.study.position(node.parent).stones if node.parent else {}
            edits = {**node.set_up, **stones}
            self._set(
                node, "set_up", {at: colour for at, colour in edits.items() if before.get(at) != colour}
            )

    def give_turn(self, colour: Colour) -> None:
        """After a move it is a pass, so that the stones keep their numbers."""
        node = self.node
        if colour == self.view.turn:
            return
        with self._change():
            if node.parent and node.passed is not None and not (node.children or node.comment or node.labels):
                self.node = node.parent
                self._remove(node)
            elif self.view.moves:
                known = next((child for child in node.children if child.passed == colour.other), None)
                self.node = known or self._add(node, Node(passed=colour.other))
            else:
                self._set(self._node_to_set_up(), "turn", colour)

    def set_rule(self, rule: Rule) -> None:
        with self._change():
            self._set(self.study, "options", replace(self.study.options, rule=rule))
            self._set(self.study, "rule_named", True)

    def resize(self, side: int) -> None:
        """The stones keep their places about the centre."""
        options, root = self.study.options, self.study.root
        resized = replace(options, width=side, height=side)
        dx, dy = side // 2 - options.width // 2, side // 2 - options.height // 2
        used = {
            cell for node in root.walk() for cell in (*(node.stone or ())[:1], *node.set_up, *node.labels)
        }
        if not all(resized.grid.holds((x + dx, y + dy)) for x, y in used):
            raise Refusal("does_not_fit")
        with self._change():
            self._do(
                partial(root.move_points, lambda cell: (cell[0] + dx, cell[1] + dy)),
                partial(root.move_points, lambda cell: (cell[0] - dx, cell[1] - dy)),
            )
            self._set(self.study, "options", resized)

    def turn(self) -> None:
        def turn_back() -> None:
            self.study.mirror()
            self.study.turn()
            self.study.mirror()

        with self._change():
            self._do(self.study.turn, turn_back)

    def mirror(self) -> None:
        with self._change():
            self._do(self.study.mirror, self.study.mirror)

    def _node_to_set_up(self) -> Node:
        """A move, or a position that moves follow, stays as it is: the set-up is a new step after it."""
        if self.node.is_move or self.node.children:
            self.node = self._add(self.node, Node())
        return self.node

    @contextmanager
    def _change(self) -> Iterator[None]:
        before, self._steps = self.node, []
        yield
        if self._steps:
            self.done.append(_Change(self._steps, before, self.node))
            self.undone.clear()
            self.revision += 1
        self.go(self.node)

    def _changed(self, node: Node) -> None:
        self.revision += 1
        self.go(node)

    def _do(self, do: Callable[[], object], undo: Callable[[], object]) -> None:
        do()
        self._steps.append(_Step(do, undo))

    def _set(self, owner: Node | Study, name: str, value: object) -> None:
        if (old := getattr(owner, name)) != value:
            self._do(partial(setattr, owner, name, value), partial(setattr, owner, name, old))

    def _add(self, parent: Node, child: Node, index: int | None = None) -> Node:
        self._do(partial(parent.add, child, index), child.delete)
        return child

    def _remove(self, node: Node) -> None:
        assert node.parent is not None
        self._do(node.delete, partial(node.parent.add, node, node.parent.children.index(node)))
