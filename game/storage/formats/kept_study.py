"""A study as the library keeps it: its SGF, and a bookmark that is enough to draw it in a list."""

from contextlib import suppress

import msgspec

from game.core.tree import Node
from game.rules.in_a_row import GOMOKU, RowPosition, RowView
from game.rules.study import Study
from game.storage.files import BAD_DATA
from game.storage.formats import sgf_tree
from game.storage.studies import Studies, StudyEntry


class _Bookmark(msgspec.Struct):
    path: tuple[int, ...]
    """Which variation leads to where the study was left, at each step from the root."""
    position: RowPosition


def save(studies: Studies, study_id: str | None, study: Study, node: Node) -> StudyEntry:
    moves = sum(step.stone is not None for step in study.root.walk())
    return studies.save(
        study_id, GOMOKU.game, study.title, moves, bookmark(study, node), sgf_tree.write(study)
    )


def load(studies: Studies, entry: StudyEntry) -> tuple[Study, Node]:
    """With the node at which it was left. Raises `Refusal`."""
    study = sgf_tree.parse(studies.load(entry.id))
    study.title, node = entry.name, study.root
    with suppress(IndexError, *BAD_DATA):
        for index in msgspec.json.decode(entry.bookmark, type=_Bookmark).path:
            node = node.children[index]
    return study, node


def bookmark(study: Study, node: Node) -> bytes:
    path = tuple(step.parent.children.index(step) for step in node.path() if step.parent)
    return msgspec.json.encode(_Bookmark(path, study.position(node)))


def view_left(entry: StudyEntry) -> RowView | None:
    """None if the bookmark is damaged."""
    try:
        return msgspec.json.decode(entry.bookmark, type=_Bookmark).position.as_view()
    except BAD_DATA:
        return None
