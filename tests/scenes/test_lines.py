import pygame
import pytest

from game.rules.lines import GRID, find_path
from game.scenes.games.lines import scores
from game.ui import theme
from game.ui.portraits import PLAYER_PORTRAITS
from tools.sample_games import any_move, balls, free_cells
from tools.screens.lines import building_move, play_until


def centre(game, cell):
    return game.shell.scene.place.centre(cell)


def move(game, start, goal):
    game.click(centre(game, start))
    game.click(centre(game, goal))


def drawn_board(game):
    """The colour of each cell's ball, read from the pixels beside its symbol."""
    game.send(pygame.Event(pygame.WINDOWLEAVE))
    place, colours = game.shell.scene.place, []
    palette = [(41, 58, 92), *map(game.ui.rgb, theme.BALLS)]
    for x, y in GRID.cells():
        pixel = game.colour_at(place.centre((x - 0.24, y + 0.04)))
        colours.append(
            min(range(8), key=lambda i: sum((a - b) ** 2 for a, b in zip(pixel, palette[i], strict=True)))
        )
    return bytes(colours)


def finish(game):
    play_until(game, lambda scene: scene.view.score, building_move)
    play_until(game, lambda scene: scene.snapshot.outcome, any_move)
    game.wait(2.5)


def test_a_ball_goes_where_the_player_clicks(launch):
    game = launch("lines", seed=3)
    assert drawn_board(game)[7] == 1
    game.click((648, 118))
    game.click((116, 422))
    game.wait(1.2)
    board = drawn_board(game)
    assert (board[7], board[36]) == (0, 1)
    assert len(balls(board)) == 6
    assert "75 free cells" in game.texts
    assert {"select", "roll", "appear"} <= set(game.sounds)


def test_the_way_is_shown_before_the_click(launch):
    game = launch("lines", seed=3)
    game.click(centre(game, (7, 0)))
    before = game.colour_at(centre(game, (7, 2)))
    game.hover(centre(game, (7, 4)))
    assert before[0] < 80 < 200 < game.colour_at(centre(game, (7, 2)))[0]


def test_a_blocked_ball_says_so_and_keeps_the_turn(launch):
    game = launch("lines")

    def blocked(scene):
        board = scene.view.board
        return next(
            ((b, c) for b in balls(board) for c in free_cells(board) if not find_path(board, b, c)), None
        )

    play_until(game, blocked, any_move)
    scene = game.shell.scene
    before = scene.view
    move(game, *blocked(scene))
    assert game.shows("No way through: the path is blocked.")
    assert scene.view == before


def test_the_keyboard_alone_moves_a_ball(launch):
    game = launch("lines", seed=3)
    game.key("right", "right", "right", "up", "up", "up", "up", "return", "left", "space")
    game.wait(1.2)
    assert game.shell.scene.record().moves == ((0, "h1-g1"),)


@pytest.mark.parametrize("interruption", ["undo", "resize", "move", "new"])
def test_the_board_is_right_after_an_interrupted_animation(launch, interruption):
    game = launch("lines", seed=3)
    start = game.shell.scene.view.board
    move(game, (7, 0), (0, 4))
    assert game.shell.scene.busy
    if interruption == "undo":
        game.key("ctrl+z")
        assert game.shell.scene.view.board == start
    elif interruption == "resize":
        game.resize((800, 560))
    elif interruption == "move":
        move(game, (0, 4), (0, 0))
        assert game.shell.scene.view.moves == 2
    else:
        game.click("New game")
        game.click("Play")
        assert game.shell.scene.view.moves == 0
    game.wait(1.5)
    assert drawn_board(game) == game.shell.scene.view.board


def test_undo_and_redo_bring_the_same_balls(launch):
    game = launch("lines", seed=3)
    move(game, (7, 0), (0, 4))
    game.wait(1.2)
    after = drawn_board(game)
    game.click("#undo")
    game.click("#redo")
    game.wait(1.2)
    assert drawn_board(game) == after


@pytest.mark.parametrize("calm", [False, True])
def test_a_line_scores_and_bursts_unless_motion_is_reduced(launch, calm):
    game = launch("lines")
    game.shell.change(reduce_motion=calm)
    play_until(game, lambda scene: scene.view.score, building_move)
    game.until(lambda: game.shows("+10"))
    assert game.shell.scene.board.effects._shards.moving != calm
    game.wait(2.5)
    assert "10" in game.texts


@pytest.mark.parametrize("calm", [False, True])
def test_the_physics_is_loaded_while_the_player_thinks_unless_motion_is_reduced(launch, calm):
    game = launch("lines")
    game.shell.change(reduce_motion=calm)
    game.wait(2)
    assert (game.shell.scene.board.effects._balls._space is None) == calm


def test_a_finished_game_enters_its_top_ten_under_the_typed_name(launch):
    game = launch("lines", setup={"preview": "colours"})
    finish(game)
    assert game.shows("Game over: the board is full")
    assert game.shell.scene.board.effects.tumbling
    game.write("Tim ")
    game.type("Мария 林")
    assert game.shell.settings.music_on
    library = game.shell.store.library
    [entry] = library.top_ten("lines", "colours")
    assert (entry.name, entry.points, entry.used_undo) == ("Tim Мария 林", game.shell.scene.view.score, False)
    assert library.top_ten("lines", "cells") == []
    game.key("escape")
    assert game.shows(f"Best {entry.points}")


def test_a_player_s_row_has_their_face_until_a_guest_types_over_the_name(launch, monkeypatch):
    game, faces = launch(), set()
    players = game.shell.store.players
    players.switch(players.add("Mia", PLAYER_PORTRAITS[1]).id)
    monkeypatch.setattr(scores, "draw_portrait", lambda ui, who, *place: faces.add(who))
    game.start("lines")
    finish(game)
    assert PLAYER_PORTRAITS[1] in faces
    game.write("Tim")
    [entry] = game.shell.store.library.top_ten("lines", "cells")
    assert (entry.name, players.current.name) == ("Tim", "Mia")
    faces.clear()
    game.key("return")
    assert faces and PLAYER_PORTRAITS[1] not in faces


def test_a_score_made_with_undo_is_marked(launch):
    game = launch("lines")
    move(game, *any_move(game.shell.scene.view.board))
    game.key("ctrl+z")
    finish(game)
    assert game.shows("with undo")
