"""A tree of moves with comments and labels. Nothing here recurses, as a line may be of any length."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from game.core.colour import Colour, Stone
from game.core.grid import Cell

TRIANGLE, CIRCLE, SQUARE, CROSS = MARKS = ("△", "○", "□", "×")
"""The labels that stand for shapes."""

_NOTHING: Mapping[Any, Any] = {}
"""Shared by the nodes, to keep them small. So a node's mappings are replaced, never changed."""


class Node:
    """First its set-up changes the board, then its stone is played or a side passes. Each is optional."""

    __slots__ = ("children", "comment", "labels", "parent", "passed", "set_up", "stone", "turn")

    def __init__(self, stone: Stone | None = None, passed: Colour | None = None) -> None:
        self.stone, self.passed = stone, passed
        self.set_up: Mapping[Cell, Colour | None] = _NOTHING
        """None erases a stone."""
        self.turn: Colour | None = None
        """Who is to move after the set-up, if it says."""
        self.comment = ""
        self.labels: Mapping[Cell, str] = _NOTHING
        self.parent: Node | None = None
        self.children: list[Node] = []
        """The first is the main line."""

    @property
    def is_move(self) -> bool:
        return self.stone is not None or self.passed is not None

    def add(self, child: "Node", index: int | None = None) -> "Node":
        """Makes it the last variation, or puts it back where `delete` or `promote` found it."""
        if child.parent:
            child.delete()
        child.parent = self
        self.children.insert(len(self.children) if index is None else index, child)
        return child

    def play(self, stone: Stone) -> "Node":
        """The child with this move, which is added if it is new."""
        known = (child for child in self.children if child.stone == stone and not child.set_up)
        return next(known, None) or self.add(Node(stone))

    def delete(self) -> int:
        """Takes it off the tree with all that follows it. Returns its place among its siblings."""
        assert self.parent is not None
        index = self.parent.children.index(self)
        del self.parent.children[index]
        self.parent = None
        return index

    def promote(self) -> list[tuple["Node", int]]:
        """Makes the line to it the main line. Returns the nodes that moved, with the places they had."""
        moved = []
        for node in self.path():
            if node.parent and (index := node.parent.children.index(node)):
                node.parent.add(node, 0)
                moved.append((node, index))
        return moved

    def path(self) -> list["Node"]:
        """From the root to this node."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    def main_line(self) -> list["Node"]:
        """This node, its first child, and so on."""
        nodes = [self]
        while children := nodes[-1].children:
            nodes.append(children[0])
        return nodes

    def walk(self) -> Iterator["Node"]:
        """This node and all that follow it, each before its children."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += node.children[::-1]

    def move_points(self, to: Callable[[Cell], Cell]) -> None:
        """Moves every stone and label, here and in all that follows."""
        moved: dict[Stone, Stone] = {}
        for node in self.walk():
            if stone := node.stone:
                if stone not in moved:
                    moved[stone] = Stone(to(stone.cell), stone.colour)
                node.stone = moved[stone]
            if node.set_up:
                node.set_up = {to(cell): colour for cell, colour in node.set_up.items()}
            if node.labels:
                node.labels = {to(cell): label for cell, label in node.labels.items()}
