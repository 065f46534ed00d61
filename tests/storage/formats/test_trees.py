import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sgfmill import sgf_grammar

from game.core.colour import Colour, Stone
from game.core.errors import Refusal
from game.core.tree import CIRCLE, MARKS, Node
from game.rules.in_a_row import RowOptions
from game.rules.study import Study
from game.storage.formats import renlib, sgf_tree

BLACK, WHITE = Colour
LIBRARY = (
    b"\xffRenLib\xff\x03\x00"
    + b"\xff" * 10
    + b"\x00\x08Title\x08Body\0\0"  # A root without a move.
    + b"\x78\x00"  # h8
    + (b"\x68\x89\x00\x01" + "花月是黑棋必胜的开局".encode("gbk") + b"\0\0A\0")  # h9, which has a sibling.
    + b"\x69\x40"  # i9, a leaf.
    + b"\x01\x50"  # a15, marked.
)


def shape(study):
    nodes = study.root.walk()
    return [(n.stone, n.passed, n.set_up, n.turn, n.comment, n.labels, len(n.children)) for n in nodes]


def lines(study):
    leaves = (node for node in study.root.walk() if not node.children)
    return ["".join(map(study.options.grid.name, study.position(leaf).moves)) for leaf in leaves]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(;B[hh](;W[ig](;B[jf])(;B[aa]))(;W[bb]))", ["h8i9j10", "h8i9a15", "h8b14"]),
        ("(;(;B[hh])(;B[aa]))", ["h8", "a15"]),
        ("(;GM[5];;B[hh]W[ig]5A[aa]B[jf];)", ["h8i9j10"]),
        ("(B[hh]C[a \\] (b;](W[ig])(W[aa]LB[zz:off]))", ["h8i9", "h8a15"]),
        ("(;SZ[20];B[tt])", ["t1"]),
        ("(;B[hh]" + "(;" * 3000 + "W[ig]" + ")" * 3001, ["h8i9"]),
    ],
    ids=range(6),
)
def test_every_variation_is_read(text, expected):
    assert lines(sgf_tree.parse(text)) == expected


def test_a_comment_belongs_to_its_own_node():
    study = sgf_tree.parse("(;C[root]DT[2024];C[first]B[hh]TR[aa:ba];W[ig]N[name]C[second])")
    assert [node.comment for node in study.root.walk()] == ["root", "first", "name\nsecond"]
    assert study.root.children[0].labels == {(0, 0): "△", (1, 0): "△"}
    assert (study.facts, study.rule_named) == ({"DT": "2024"}, False)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("(;SZ[15];B[hh](;W[aa])(;W[pp]))", "off_board"),
        ("(;SZ[15]AB[pp])", "set_up_off_board"),
        ("(;B[hh](;W[aa])(;W[h8]))", "malformed_move"),
        ("(;B[hh](;W[aa])(;W ig]))", "file_damaged"),
        ("(;B[hh](;W[aa])", "file_damaged"),
    ],
)
def test_a_fault_in_any_variation_is_refused(text, code):
    with pytest.raises(Refusal) as caught:
        sgf_tree.parse(text)
    assert caught.value.code == code


CELLS = st.tuples(st.integers(0, 19), st.integers(0, 19))
COLOURS = st.sampled_from(Colour)
WORDS = st.text("a]\\[(;):я棋\n", max_size=5).map(str.strip)


@st.composite
def studies(draw):
    study = Study(RowOptions(20, 21, rule="renju"), title="a]", names=("b\\", "棋"), facts={"RE": "B+R"})
    nodes = [study.root]
    study.root.turn = draw(COLOURS)
    for _ in range(draw(st.integers(0, 6))):
        move = draw(st.builds(Stone, CELLS, COLOURS) | COLOURS | st.none())
        node = Node(move) if isinstance(move, Stone) else Node(passed=move)
        if move is None:
            node.set_up = draw(st.dictionaries(CELLS, COLOURS | st.none(), min_size=1, max_size=3))
            node.turn = draw(COLOURS | st.none())
        node.comment = draw(WORDS)
        node.labels = draw(st.dictionaries(CELLS, WORDS.filter(bool) | st.sampled_from(MARKS), max_size=2))
        nodes.append(draw(st.sampled_from(nodes)).add(node))
    return study


@settings(derandomize=True, deadline=None, max_examples=40)
@given(studies())
def test_a_study_survives_sgf(study):
    back = sgf_tree.parse(text := sgf_tree.write(study))
    assert vars(back) | {"root": shape(back)} == vars(study) | {"root": shape(study)}
    assert len(sgf_grammar.parse_sgf_game(text.encode()).sequence) >= 1


def test_a_renlib_library():
    study = renlib.parse(LIBRARY)
    first = study.root.children[0]
    assert lines(study) == ["h8h9i9", "h8a15"]
    assert [node.stone.colour for node in first.walk()] == [BLACK, WHITE, BLACK, WHITE]
    assert (study.root.comment, first.children[0].comment) == ("Title\nBody", "花月是黑棋必胜的开局")
    assert first.labels == {(7, 6): "A", (0, 0): CIRCLE}


def test_a_library_cut_off_anywhere_is_refused():
    for length in range(8, len(LIBRARY)):
        with pytest.raises(Refusal, match="file_damaged"):
            renlib.parse(LIBRARY[:length])
