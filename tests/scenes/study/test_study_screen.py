import sys

import pygame
import pytest
from PIL import Image

from game.core.colour import Colour
from game.core.grid import Grid
from game.scenes.games.in_a_row.puzzles.scene import PuzzleScene
from game.scenes.games.in_a_row.study.analysis import Analysis
from game.scenes.games.in_a_row.study.scene import StudyScene
from game.scenes.library.scene import LibraryScene
from game.storage.formats import read_games, sgf_tree
from game.ui import clipboard
from tools.screens.study import put

CELL = Grid(15, 15, True).parse


@pytest.fixture
def idle(monkeypatch):
    """For a test that needs no worker."""
    monkeypatch.setattr(Analysis, "_ask", lambda analysis: None)


def study(game, sgf):
    tree = sgf_tree.parse(sgf)
    game.shell.games["gomoku"].study(tree, tree.root.main_line()[-1])
    game.wait(0.5, step=0.5)
    return game.scene(StudyScene).desk


def test_a_problem_with_a_line_and_a_comment_is_there_after_a_kill(launch, idle):
    game = launch()
    game.open("#study gomoku")
    game.open("Set up")
    game.click((414, 421))
    game.click((414, 421))  # A double click puts one stone.
    place = game.scene(StudyScene).place
    game.open("#tool 1")
    game.press(place.centre(CELL("c3")))
    for cell in ("d3", "e3"):
        game.hover(place.centre(CELL(cell)))
    game.release(place.centre(CELL("e3")))
    put(game, "d3", button=3)
    game.open("White")
    game.open("Renju")
    game.open("Done")
    put(game, "i9 j9")
    game.key("left")
    put(game, "g7")
    game.write("Too slow")
    game.key("shift+return")
    game.write("by far")
    game.key("return", "ctrl+p")
    assert game.shows("Study · Renju · 15×15") and game.shows("Best moves for White".upper())

    again = launch()
    again.shell.push(LibraryScene(again.shell))
    again.wait(0.5, step=0.5)
    again.open("Studies")
    again.key("f2")
    again.type("Trap")
    again.key("return", "delete")
    assert again.shows("0 studies")
    again.key("ctrl+z", "return")
    editor = again.scene(StudyScene).desk.editor
    assert again.shows("Trap · Renju") and {"Too slow", "by far"} <= set(again.texts)
    stones = {"h8": 0, "c3": 1, "e3": 1, "i9": 1, "g7": 0}
    assert editor.view.stones == {CELL(name): colour for name, colour in stones.items()}
    assert editor.on_main_line and len(editor.node.parent.children) == 2


def test_the_engine_s_moves_are_never_those_of_another_position(launch):
    game = launch()
    desk = study(game, "(;B[hh];W[aa];B[ih];W[ac];B[jh];W[ae])")
    game.until(lambda: game.shows("Win in 2"), patience=300)
    assert game.shows("BEST MOVES FOR BLACK") and {"100%", "g8", "k8"} <= set(game.texts)
    put(game, "g8")
    assert game.shows("BEST MOVES FOR WHITE") and not {"100%", "Win in 2"} & set(game.texts)
    game.until(lambda: desk.analysis.lines)
    assert desk.black_chance >= 0.99
    game.key("space", "left")
    assert game.shows("The analysis is stopped.") and desk.analysis.lines == ()

    desk = study(game, "(;AB[hh][ih][jg][jf]AW[aa][ao][oa])")
    game.key("ctrl+f")
    proof = desk.proof
    game.until(lambda: not proof.waiting, patience=300)
    assert game.shows("Black can force a win in 3 moves.")
    put(game, "o1")
    assert game.shows("The proof goes on at the green point.")
    game.key("right")
    game.until(lambda: not proof.waiting)
    assert len(proof.choices) > 1
    put(game, "o1")
    game.until(lambda: not proof.waiting)
    game.key("end")
    assert game.shows("Victory: Black") and CELL("o1") in proof.view.moves
    game.open("Add to the study")
    game.key("end")
    assert desk.editor.view.stones[desk.editor.view.line[0]] == Colour.BLACK


def test_studying_a_running_game_or_puzzle_counts_as_a_hint(launch, idle):
    game = launch("gomoku", setup={"opponent": "person"})
    playing = game.shell.scene
    game.click(playing.place.centre(CELL("h8")))
    game.open("#study")
    assert game.scene(StudyScene).desk.editor.view.moves == (CELL("h8"),) and playing.record().used_hint
    put(game, "i9")
    game.key("escape")
    assert len(game.scene(type(playing)).view.moves) == 1
    game.key("escape")
    game.open("#puzzles gomoku")
    puzzle = game.scene(PuzzleScene).solving
    game.key("ctrl+t")
    assert puzzle.helped and game.scene(StudyScene).desk.editor.view.stones == puzzle.view.stones


def test_a_replay_opens_at_its_move_with_the_rest_to_follow(launch, idle):
    game = launch()
    game.shell.games["gomoku"].replay(read_games(b"h8 i9 j10 k11")[0]().record, autoplay=False)
    game.wait(0.5, step=0.5)
    game.key("left")
    game.open("Study")
    editor = game.scene(StudyScene).desk.editor
    assert len(editor.view.moves) == 3 and editor.node.children[0].stone.cell == CELL("k11")
    game.open("Play on")
    game.open("Two players")
    game.open("Play")
    assert len(game.shell.scene.view.moves) == 3 and game.shell.store.library.studies.entries() == []


def save(game, choice, name):
    game.open("#share")
    game.open(f"#format {choice}")
    game.open("Save…")
    game.type(name)
    game.key("return")
    game.until(lambda: not game.shell.overlays)


def test_a_study_is_shared_as_a_diagram_a_tree_and_an_animation(launch, idle, tmp_path):
    game = launch()
    game.shell.change(folder=str(tmp_path))
    desk = study(game, "(;RU[Renju];B[hh](;W[ig]C[Why?])(;W[aa]))")
    game.key("ctrl+c")
    assert clipboard.paste().splitlines()[:5:2] == ["Why?", "11 .  .  .  .  .  .", " 9 .  .  .  O2 .  ."]
    assert clipboard.paste().endswith("X Black · O White · Renju · Black to move\nh8 i9")
    save(game, "sgf", "tree")
    assert (tmp_path / "tree.sgf").read_text() == sgf_tree.write(desk.editor.study)
    save(game, "gif", "line")
    with Image.open(tmp_path / "line.gif") as gif:
        shades = []
        for frame in range(gif.n_frames):
            gif.seek(frame)
            shades.append([gif.convert("RGB").getpixel(at)[2] // 64 for at in ((296, 296), (316, 246))])
    assert shades == [[1, 1], [0, 1], [0, 3]]  # The blue of wood, of Black and of White.


@pytest.mark.skipif(sys.platform != "linux", reason="stands in for xclip")
def test_a_picture_goes_to_the_clipboard_program_or_the_player_hears_which_is_missing(
    launch, idle, tmp_path, monkeypatch
):
    game = launch()
    study(game, "(;B[hh])")
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    game.key("ctrl+e")
    game.wait(0.5, step=0.5)
    game.open("Copy")
    assert game.shows("needs the program xclip")
    (tmp_path / "xclip").write_text(f"#!/bin/sh\n/bin/cat > '{tmp_path}/copied.png'")
    (tmp_path / "xclip").chmod(0o755)
    game.open("Copy")
    picture = pygame.image.load(tmp_path / "copied.png")
    assert picture.width == 1440 and max(picture.get_at((744, 744))[:3]) < 90


def test_any_game_with_a_replay_is_exported_as_an_animation(launch, tmp_path):
    game = launch("tic-tac-toe", setup={"opponent": "person"})
    game.shell.change(folder=str(tmp_path))
    for cell in ((0, 0), (1, 1)):
        game.click(game.shell.scene.place.centre(cell))
    game.key("ctrl+e")
    game.wait(0.5, step=0.5)
    game.open("Animation")
    game.open("Save…")
    game.type("game")
    game.key("return")
    game.until(lambda: not game.shell.overlays)
    with Image.open(tmp_path / "game.gif") as gif:
        assert gif.n_frames == 3
