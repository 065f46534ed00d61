from game.core.colour import Colour, Stone
from game.core.tree import Node
from game.rules.in_a_row import RowOptions, RowPosition, SetUp
from game.rules.study import Study

BLACK, WHITE = Colour


def test_a_line_is_promoted_deleted_and_put_back():
    root = Node()
    main, side = root.play(Stone((7, 7), BLACK)), root.play(Stone((0, 0), BLACK))
    first, second = side.play(Stone((1, 1), WHITE)), side.play(Stone((2, 2), WHITE))
    assert root.play(Stone((7, 7), BLACK)) is main
    assert list(root.walk()) == [root, main, side, first, second]
    assert second.promote() == [(side, 1), (second, 1)]
    assert root.main_line() == second.path() == [root, side, second]
    index = side.delete()
    assert list(root.walk()) == [root, main]
    root.add(side, index)
    assert list(root.walk()) == [root, side, second, first, main]


def test_a_position_survives_becoming_a_study():
    set_up = SetUp((Stone((0, 0), BLACK), Stone((1, 0), BLACK)), WHITE)
    position = RowPosition(RowOptions(), ((7, 7), (8, 8)), set_up=set_up, passes=(1, 2))
    study = Study.of(position)
    assert study.position(study.root.main_line()[-1]) == position


def test_stones_are_erased_and_a_side_may_move_twice():
    study = Study()
    twice = study.root.play(Stone((7, 7), BLACK)).play(Stone((8, 8), BLACK))
    assert study.position(twice).stones == {(7, 7): BLACK, (8, 8): BLACK}
    edit = twice.add(Node())
    edit.set_up, edit.turn = {(7, 7): None, (0, 0): WHITE}, BLACK
    assert study.position(edit).stones == {(8, 8): BLACK, (0, 0): WHITE}
    assert study.position(edit).turn == BLACK


def test_a_long_line_turns_and_mirrors_with_its_labels():
    study = Study(RowOptions(20, 15))
    node = study.root
    for _ in range(5000):
        node = node.add(Node(passed=BLACK))
    node = node.play(Stone((0, 0), WHITE))
    node.labels = {(19, 0): "A"}
    study.turn()
    assert (study.options.width, node.stone.cell, node.labels) == (15, (14, 0), {(14, 19): "A"})
    study.mirror()
    assert study.position(node).stones == {(0, 0): WHITE}
