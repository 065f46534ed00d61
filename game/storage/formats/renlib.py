"""RenLib's libraries: a header, then each node as a point and flags, before its children."""

from game.core.colour import Colour, Stone
from game.core.errors import Refusal
from game.core.tree import CIRCLE, Node
from game.rules.in_a_row import RowOptions
from game.rules.study import Study
from game.storage.formats.charsets import decode
from game.storage.formats.transcript import MOST_NODES

SUFFIX = ".lib"
SIGNATURE = b"\xffRenLib\xff"

_HEADER = 20
_SIBLING, _LEAF, _OLD_COMMENT, _MARK, _COMMENT, _NO_MOVE, _MORE_FLAGS = 0x80, 0x40, 0x20, 0x10, 8, 2, 1
_LABEL = 0x100
_STONES = [{16 * y + x + 1: Stone((x, y), colour) for x in range(15) for y in range(15)} for colour in Colour]


def parse(data: bytes, main_line_only: bool = False) -> Study:
    """It names no rule, and RenLib is for renju. Raises `Refusal`."""
    study = Study(RowOptions(rule="renju"), rule_named=False)
    texts: list[tuple[Node, int, bytes]] = []
    branches: list[tuple[Node, int]] = []
    parent, turn, at = study.root, 0, _HEADER
    for count in range(MOST_NODES + 1):
        point, flags, at = _node_at(data, at)
        if flags & _SIBLING:
            branches.append((parent, turn))
        if flags & _NO_MOVE or not (point or count):
            node = parent.add(Node()) if count else parent
        elif point and point not in _STONES[turn]:
            raise Refusal("file_damaged")
        else:
            node = parent.add(Node(_STONES[turn][point]) if point else Node(passed=Colour(turn)))
            turn = 1 - turn
        for kind, present in ((_COMMENT, _COMMENT | _OLD_COMMENT), (_LABEL, _LABEL)):
            if flags & present:
                text, at = _text_at(data, at)
                texts.append((node, kind, text))
        if flags & _MARK:
            _label(node, CIRCLE)
        if not flags & _LEAF:
            parent = node
        elif branches and not main_line_only:
            parent, turn = branches.pop()
        else:
            _attach(texts)
            return study
    raise Refusal("too_many_games")


def _node_at(data: bytes, at: int) -> tuple[int, int, int]:
    """Its point, its flags, and where it ends."""
    try:
        if data[at + 1] & _MORE_FLAGS:
            return data[at], data[at + 1] | data[at + 3] << 8, at + 4
        return data[at], data[at + 1], at + 2
    except IndexError:
        raise Refusal("file_damaged") from None


def _text_at(data: bytes, at: int) -> tuple[bytes, int]:
    """A text ends in NUL, and is padded to an even length."""
    if (end := data.find(0, at)) < 0:
        raise Refusal("file_damaged")
    return data[at:end], end + 2 - (end - at) % 2


def _attach(texts: list[tuple[Node, int, bytes]]) -> None:
    """The texts are decoded as one, since a label alone is too short to show its encoding."""
    plain = (text.replace(b"\x08", b"\n").replace(b"\t", b" ") for _, _, text in texts)
    for (node, kind, _), text in zip(texts, decode(b"   \t".join(plain)).split("\t"), strict=False):
        if kind == _COMMENT:
            node.comment = text.strip()
        else:
            _label(node, text.strip())


def _label(node: Node, label: str) -> None:
    """RenLib shows a move's label on its point before it is played."""
    if label and node.stone and node.parent:
        node.parent.labels = {**node.parent.labels, node.stone.cell: label}
