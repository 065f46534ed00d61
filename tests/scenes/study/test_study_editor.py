import random

import pytest

from game.core.colour import Colour
from game.core.errors import Refusal
from game.rules.catalogue import replay
from game.rules.in_a_row import RowOptions
from game.rules.study import Study
from game.scenes.games.in_a_row.review.playing_on import record_of
from game.scenes.games.in_a_row.stones import Stones
from game.scenes.games.in_a_row.study import wording
from game.scenes.games.in_a_row.study.editor import LETTER, Editor
from game.scenes.games.in_a_row.study.text_diagram import diagram_rows
from game.scenes.games.in_a_row.study.tree_layout import Layout
from game.scenes.games.in_a_row.study.walk import playable
from game.storage.formats import sgf_tree
from game.ui import i18n

CELL = RowOptions().grid.parse


def played(moves, **options):
    editor = Editor(Study(RowOptions(**options)))
    for move in moves.split():
        editor.play(CELL(move))
    return editor


def change_at_random(editor, rng):
    cell, colour = (rng.randrange(3, 8), rng.randrange(3, 8)), rng.choice(list(Colour))
    rng.choice(
        [
            *[lambda: editor.play(cell)] * 8,
            *[lambda: editor.go(rng.choice([*editor.study.root.walk()]))] * 2,
            lambda: editor.set_up({cell: rng.choice([colour, None])}),
            lambda: editor.label(cell, rng.choice([LETTER, "△", None])),
            lambda: editor.comment(rng.choice(["", "a]\\", "花\n月"])),
            lambda: editor.give_turn(colour),
            lambda: editor.set_rule(rng.choice(["renju", "standard"])),
            lambda: editor.resize(rng.randrange(9, 14)),
            *(editor.delete, editor.promote, editor.turn, editor.mirror, editor.undo, editor.redo),
        ]
    )()


@pytest.mark.parametrize("seed", range(8))
def test_any_changes_are_saved_as_they_are_shown_and_can_all_be_undone(seed):
    editor, rng = played("", width=11, height=9, first=seed % 2), random.Random(seed)
    start = sgf_tree.write(editor.study)
    for _ in range(150):
        try:
            change_at_random(editor, rng)
        except Refusal:
            continue
        if not editor.is_over:
            game = replay(record_of("gomoku", playable(editor.position))).view(None)
            assert (game.stones, game.turn) == (editor.view.stones, editor.view.turn)
    end, study = sgf_tree.write(editor.study), editor.study
    read = sgf_tree.parse(end)
    assert [*map(read.position, read.root.walk())] == [*map(study.position, study.root.walk())]
    changes = len(editor.done)
    for _ in range(changes):
        editor.undo()
    assert sgf_tree.write(study) == start != end
    for _ in range(changes):
        editor.redo()
    assert sgf_tree.write(study) == end


def test_a_set_up_leaves_the_moves_as_they_were_and_the_turn_keeps_their_numbers():
    editor = played("h8 i9 j10")
    editor.give_turn(Colour.BLACK)
    assert (len(editor.view.moves), editor.view.turn) == (3, Colour.BLACK)
    editor.give_turn(Colour.WHITE)
    editor.step(-1)
    editor.set_up({CELL("h8"): None, CELL("a1"): Colour.WHITE})
    assert sgf_tree.write(editor.study).endswith(";B[hh];W[ig]\n(;B[jf])\n(;AE[hh]AW[ao]))\n")


def test_the_rule_decides_what_is_forbidden_and_what_has_won():
    editor = played("g8 a1 h8 a3 i9 a5 i10 a7", rule="renju")
    with pytest.raises(Refusal, match="double_three"):
        editor.play(CELL("i8"))
    editor.set_up({CELL(f"{column}2"): Colour.BLACK for column in "cdefgh"})
    assert not editor.is_over
    editor.set_rule("freestyle")
    assert len(editor.view.line) == 6


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        ("h8 a1 i8 a3 j8", "Black made an open three."),
        ("h8 a1 i8 a3 j8 a7", "White left an open three on the board."),
        ("h8 a1 i8 a3 j8 k8", "White blocked an open three. Black to move."),
        ("h8 k9 i8 k10 j8 k8", "White blocked an open three and made an open three."),
        ("a15 a1 h8 a2 i8 a3 j8 a4", "White made a four."),
        ("h8 a1 i8 a3 j8 a7 k8 l8", "No move stops an open four."),
        ("h8 e8 g8 a1 f8 a3 i7 o1 i6 o3 i8 j8", "White blocked a four, but still faces an open three."),
    ],
)
def test_the_owl_says_what_a_move_did(moves, words):
    i18n.set_language("en")
    assert wording.remark(Stones(), played(moves))[0] == words


def test_a_text_diagram_is_cut_to_the_stones():
    editor = played("a1 b2")
    editor.label(CELL("c1"), "X")
    assert diagram_rows(editor.position, editor.node.labels, numbered=True) == [
        " 4 .  .  .  .  .",
        " 3 .  .  .  .  .",
        " 2 .  O2 .  .  .",
        " 1 X1 .  x  .  .",
        "   a  b  c  d  e",
    ]


def test_no_two_moves_share_a_place_and_a_large_tree_unfolds_only_the_way_to_the_present_one():
    editor, rng = played(""), random.Random(1)
    for count in (200, 800):
        for _ in range(count):
            editor.step(-rng.choice([0, 0, 0, 1, 6]))
            editor.play(rng.choice(editor.view.free))
        layout = Layout(editor.study.root, editor.node)
        places = {(at, b.row): node for b in layout.branches for at, node in enumerate(b.nodes, b.column)}
        assert len(places) == sum(len(branch.nodes) for branch in layout.branches)
        assert places[layout.place] is editor.node
        assert all(set(node.children) <= set(places.values()) for node in editor.node.path())
        assert (len(places) == len([*editor.study.root.walk()])) is (count == 200)


def test_the_owl_names_a_renju_opening():
    i18n.set_language("en")
    assert wording.remark(Stones(), played("h8 i9 i7", rule="renju"))[0] == "I7 Bay Moon. White to move."
