"""A study as SGF: every variation, with its set-up stones, comments and labels."""

import re
from collections import defaultdict

from game.core.colour import Colour, Stone
from game.core.errors import Refusal
from game.core.grid import Cell, Grid
from game.core.tree import MARKS, Node
from game.rules.in_a_row import RowOptions
from game.rules.study import Study
from game.storage.formats import sgf_syntax as syntax
from game.storage.formats.rule_guess import rule_named
from game.storage.formats.transcript import Transcript, bad_move, one_line

_TOKEN = re.compile(rf"{syntax.PROPERTY}|(\S)", re.DOTALL)
_COLOURS = {"B": Colour.BLACK, "W": Colour.WHITE}
_SET_UP = {"AB": Colour.BLACK, "AW": Colour.WHITE, "AE": None}
_SHAPES = dict(zip(("TR", "CR", "SQ", "MA"), MARKS, strict=True))
_OF_A_NODE = {*_COLOURS, *_SET_UP, *_SHAPES, "PL", "LB", "C", "N"}
_KEPT_FACTS = ("AN", "BR", "BT", "CP", "DT", "EV", "GC", "ON", "OT", "PC", "RE", "RO", "SO", "TM", "WR", "WT")
_FACTS = {*_KEPT_FACTS, "SZ", "RU", "GN", "PB", "PW"}
_NAMES = {value: name for name, value in (_SET_UP | _SHAPES).items()}


def parse(text: str, side: int | None = None) -> Study:
    """One game of a file, or what `write` gave. Its moves need not be legal. Raises `Refusal`."""
    reader = _Reader()
    reader.read(text)
    facts, root = reader.facts, reader.root
    grid = reader.grid or Transcript(cells=list(reader.used)).on_board(side).played[0]
    if not all(map(grid.holds, reader.used | reader.labelled)):
        _fit(root, grid)
    rule = rule_named(facts.get("RU", ""))
    start = next((n for n in root.main_line() if n.stone or n.set_up or n.turn is not None), root)
    white_first = start.stone and start.stone.colour and not start.set_up
    return Study(
        RowOptions(grid.width, grid.height, rule=rule or "freestyle", first=1 if white_first else 0),
        root,
        rule is not None,
        one_line(facts.get("GN", "")),
        (one_line(facts.get("PB", "")), one_line(facts.get("PW", ""))),
        {name: facts[name] for name in _KEPT_FACTS if facts.get(name)},
    )


class _Reader:
    def __init__(self) -> None:
        self.root = Node()
        self.facts: dict[str, str] = {}
        self.grid: Grid | None = None
        self.used: set[Cell] = set()
        self.labelled: set[Cell] = set()
        self._stones: dict[tuple[str, str], Stone] = {}

    def read(self, text: str) -> None:
        node, branches = self.root, list[Node]()
        is_new = False  # A node is made only once it has something to hold, as files have empty ones.
        opening = len(text) - len(text.lstrip("( \t\n"))
        for token in _TOKEN.finditer(text):
            name, values, sign = token.groups()
            if sign == ";":
                is_new = token.start() > opening
            elif sign == "(":
                branches.append(node)
                is_new = len(branches) > 1
            elif sign == ")" and branches:
                node, is_new = branches.pop(), True
            elif sign:
                if sign != ")":
                    raise Refusal("file_damaged")
            elif (name := syntax.short_name(name)) in _OF_A_NODE:
                if is_new:
                    node, is_new = node.add(Node()), False
                node = self._move(node, name, values) if name in _COLOURS else self._note(node, name, values)
            elif name in _FACTS and name not in self.facts:
                self.facts[name] = _text(syntax.each(values, 1)[0])
                self.grid = syntax.size_of(one_line(self.facts.get("SZ", "")))
        if branches:
            raise Refusal("file_damaged")

    def _move(self, node: Node, name: str, values: str) -> Node:
        """Some files have all their moves in one node, or one in the root."""
        known = self._stones.get((name, values))
        for value in ("",) if known else syntax.each(values):
            if node is self.root or node.is_move:
                node = node.add(Node())
            if known:
                node.stone = known
            elif syntax.is_pass(point := value.strip(), self.grid):
                node.passed = _COLOURS[name]
            elif syntax.POINT.fullmatch(point):
                node.stone = self._stones[name, f"[{value}]"] = Stone(syntax.cell_of(point), _COLOURS[name])
                self.used.add(node.stone.cell)
            else:
                raise bad_move(_moves_before(node), point, "malformed_move")
        return node

    def _note(self, node: Node, name: str, values: str) -> Node:
        listed = syntax.each(values)
        if name in ("C", "N"):
            node.comment = "\n".join(filter(None, (node.comment, *map(_text, listed))))
        elif name == "PL":
            if not node.stone:
                node.turn = _COLOURS.get(listed[0].strip().upper())
        elif name in _SET_UP:
            areas = [syntax.cells_of(value) for value in listed if value.strip()]
            if not all(areas):
                raise Refusal("file_damaged")
            node.set_up = {**node.set_up, **{cell: _SET_UP[name] for area in areas for cell in area}}
            self.used.update(node.set_up)
        elif name == "LB":
            pairs = (value.partition(":")[::2] for value in listed)
            labels = {syntax.cell_of(at): _text(text) for at, text in pairs if syntax.POINT.fullmatch(at)}
            node.labels = {**node.labels, **{cell: text for cell, text in labels.items() if text}}
        else:
            shapes = {cell: _SHAPES[name] for value in listed for cell in syntax.cells_of(value)}
            node.labels = {**shapes, **node.labels}
        self.labelled.update(node.labels)
        return node


def _text(value: str) -> str:
    return syntax.unescape(value).strip()


def _moves_before(node: Node) -> int:
    return sum(step.stone is not None for step in node.path()[:-1])


def _fit(root: Node, grid: Grid) -> None:
    """A label off the board is dropped, and a stone is refused."""
    for node in root.walk():
        if node.stone and not grid.holds(node.stone.cell):
            raise bad_move(_moves_before(node), grid.name(node.stone.cell), "off_board")
        if not all(map(grid.holds, node.set_up)):
            raise Refusal("set_up_off_board")
        if node.labels:
            node.labels = {cell: label for cell, label in node.labels.items() if grid.holds(cell)}


def write(study: Study) -> str:
    """A rule that is only a guess is left out."""
    facts = study.facts | {"GN": study.title, "PB": study.names[0], "PW": study.names[1]}
    facts["RU"] = study.options.rule.title() if study.rule_named else ""
    parts = ["(;", syntax.root_text(study.options.grid, facts)]
    waiting: list[Node | str] = [")\n", study.root]
    while waiting:
        if isinstance(node := waiting.pop(), str):
            parts.append(node)
            continue
        parts.append(_node_text(node))
        if len(node.children) == 1:
            waiting += (node.children[0], ";")
        else:
            for child in reversed(node.children):
                waiting += (")", child, "\n(;")
    return "".join(parts)


def _node_text(node: Node) -> str:
    text = ""
    if node.stone:
        text = f"{'BW'[node.stone.colour]}[{syntax.point_of(node.stone.cell)}]"
    elif node.passed is not None:
        text = f"{'BW'[node.passed]}[]"
    if node.turn is not None:
        text = f"PL[{'BW'[node.turn]}]{text}"
    if node.set_up or node.labels:
        lists: dict[str, str] = defaultdict(str)
        for cell, colour in node.set_up.items():
            lists[_NAMES[colour]] += f"[{syntax.point_of(cell)}]"
        for cell, label in node.labels.items():
            words = "" if label in MARKS else f":{syntax.escape(label)}"
            lists[_NAMES.get(label, "LB")] += f"[{syntax.point_of(cell)}{words}]"
        text += "".join(name + values for name, values in lists.items())
    return f"{text}C[{syntax.escape(node.comment)}]" if node.comment else text
