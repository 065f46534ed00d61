"""A study of Gomoku: a tree of moves on a board, under a rule."""

from dataclasses import dataclass, field

from msgspec import structs

from game.core.colour import Colour, Stone
from game.core.grid import Cell
from game.core.tree import Node
from game.rules.in_a_row import RowOptions, RowPosition, SetUp


@dataclass(eq=False)
class Study:
    options: RowOptions = field(default_factory=RowOptions)
    root: Node = field(default_factory=Node)
    rule_named: bool = True
    """False while the rule is only a guess, for a file that names none."""
    title: str = ""
    names: tuple[str, str] = ("", "")
    """Black's and White's."""
    facts: dict[str, str] = field(default_factory=dict)
    """What else its file said of the game, such as the date and result, under SGF's names."""

    @classmethod
    def of(cls, position: RowPosition) -> "Study":
        """A study whose only line leads to this position."""
        study = cls(position.options.plain)
        node, turn = study.root, Colour(position.options.first)
        if position.set_up:
            node.set_up = dict(position.set_up.stones)
            node.turn = turn = position.set_up.turn
        for index, stone in enumerate([*position.history, None]):
            for _ in range(position.passes.count(index)):
                node, turn = node.add(Node(passed=turn)), turn.other
            if stone:
                node, turn = node.add(Node(stone)), turn.other
        return study

    def position(self, node: Node) -> RowPosition:
        """Stones from before the last set-up count as set up. A side that moves twice implies a pass."""
        stones: dict[Cell, Colour] = {}
        moves: list[Cell] = []
        passes: list[int] = []
        set_up, turn = None, Colour(self.options.first)
        for step in node.path():
            edits = step.set_up
            if step.stone and step.stone.cell in stones:  # Files hold such slips; the new stone stays.
                edits = {**edits, step.stone.cell: None}
            if edits or step.turn is not None:
                stones = {cell: colour for cell, colour in {**stones, **edits}.items() if colour is not None}
                turn = turn if step.turn is None else step.turn
                set_up, moves, passes = SetUp(tuple(map(Stone._make, stones.items())), turn), [], []
            mover = step.stone.colour if step.stone else step.passed
            if mover is None:
                continue
            if mover != turn:
                passes.append(len(moves))
            if step.stone:
                stones[step.stone.cell] = mover
                moves.append(step.stone.cell)
            else:
                passes.append(len(moves))
            turn = mover.other
        return RowPosition(self.options, tuple(moves), set_up=set_up, passes=tuple(passes))

    def turn(self) -> None:
        """By a quarter, clockwise."""
        width, height = self.options.width, self.options.height
        self.root.move_points(lambda cell: (height - 1 - cell[1], cell[0]))
        self.options = structs.replace(self.options, width=height, height=width)

    def mirror(self) -> None:
        """From left to right."""
        self.root.move_points(lambda cell: (self.options.width - 1 - cell[0], cell[1]))
