import re

from msgspec.structs import replace

from game.rules.in_a_row import RowOptions
from game.scenes.exchange.export import picture
from game.scenes.games.in_a_row.review.scene import ReviewScene
from game.scenes.games.in_a_row.scene import RowScene
from game.scenes.menus import commands
from tools.screens.coach import open_review, put
from tools.screens.in_a_row import play

CLASSIC = RowOptions(3, 3, 3)


def analysed(game):
    scene = game.scene(ReviewScene)
    game.until(lambda: not scene.analysing)
    game.wait(2, step=1)
    return scene


def judged(game, cell):
    put(game, cell)
    game.until(lambda: game.scene(ReviewScene).coach.job is None, patience=120)
    game.wait(1, step=1)


def numbers_on(game, scene):
    """The numbered stones, in order."""
    place = scene.place
    found = {label.text: label.rect.center for label in game.ui.labels if place.area.contains(label.rect)}
    return [place.grid.name(place.cell_at(found[text])) for text in sorted(found, key=int)]


def test_a_loser_is_shown_the_losing_move_and_tries_again(launch):
    game = launch("gomoku", setup={"opponent": "person"})
    game.shell.change(replay_numbers=False)
    play(game, "h8 i8 g9 i7 j8 i9 g7 i6 h6 i5")
    game.wait(1.5, step=0.5)
    game.open("Review")
    scene = game.scene(ReviewScene)
    game.until(lambda: game.shows("Move 7 lost the game"), patience=240)
    game.click("Stop")
    game.wait(1, step=1)
    assert game.shows("White can force a win in 2 moves.") and game.shows("Analysis stopped")
    assert set(numbers_on(game, scene)) in ({"i6", "i10", "i5"}, {"i6", "i10", "i11"}, {"i5", "i6", "i11"})

    game.click("Find a better move")
    judged(game, "h8")
    assert game.shows("That place is taken.")
    judged(game, "k9")
    assert game.shows("k9 loses") and len(numbers_on(game, scene)) == 3
    game.open("Show me")
    assert re.search(r"i(6|10) holds", " ".join(game.texts))
    game.open("#play try")
    game.click("Play")
    again = game.scene(RowScene)
    assert again.view.moves[:6] == scene.review.moves[:6] and len(again.view.moves) == 7
    assert again.snapshot.mine == (0,) and again.record().used_undo


def test_a_missed_win_is_marked_found_by_keyboard_and_becomes_a_puzzle(launch):
    game = launch()
    game.shell.change(replay_numbers=False)
    open_review(game, "tic-tac-toe", CLASSIC, "b2 b1 b3 a1 c1 a3 a2 c2 c3", "easy")
    scene = analysed(game)
    assert list(scene.review.marks.values()) == [(2, "losing"), (3, "missed")]
    assert game.shows("Move 3 missed a win") and game.shows("There was a forced win in 3 moves.")
    assert numbers_on(game, scene) == []
    assert game.shows("1 missed win has joined your puzzles.")
    assert [puzzle.moves for puzzle in game.shell.store.puzzles.own_puzzles()] == ["b2 b1"]

    game.key("return", "up", "up", "return")
    assert game.shows("b3 is not it")
    game.key("left", "return")
    game.until(lambda: game.shows("a3 wins"))
    game.key("escape")
    assert game.shows("Move 3 missed a win")
    game.key("escape")
    assert game.shows("Play with friends")


def test_the_graph_is_clicked_and_the_analysis_stops_and_goes_on(launch):
    game = launch()
    scene = open_review(game, "tic-tac-toe", CLASSIC, "a1 b2 c3 a3 c1 c2 b1", "easy")
    game.click("Stop")
    game.wait(0.3)
    assert scene.coach.job is None and scene.review.share_done < 1
    game.click((889, 170))
    assert game.shows("The start") and game.shows("This position has not been analysed yet.")
    game.click("Continue")
    analysed(game)
    assert game.shows("The start") and game.shows("About even")
    assert not any("force" in text for text in game.texts)
    game.click((1060, 170))
    assert game.shows("Move 4 lost the game")
    game.send()
    game.wait(2, step=1)
    assert not game.ui.dirty

    game.key("end")
    game.click("Play from here")
    assert game.shows("The game is over.")


def test_a_game_without_moves_has_a_review(launch):
    game = launch()
    open_review(game, "tic-tac-toe", CLASSIC, "", "easy")
    analysed(game)
    assert game.shows("No mistakes were found.")


def test_help_and_the_exported_picture_follow_the_review(launch, tmp_path):
    game = launch()
    game.shell.change(folder=str(tmp_path))
    record = open_review(game, "tic-tac-toe", CLASSIC, "b2 a1 c3", "easy").record()
    game.key("home", "right")
    commands.keys(game.shell)
    game.wait(0.3)
    assert game.shows("One move back or on") and not game.shows("Redo")
    game.key("escape", "ctrl+e")
    game.open("Picture")
    game.open("Save…")
    game.type("board")
    game.key("return")
    assert (tmp_path / "board.png").read_bytes() == picture(
        game.shell, replace(record, moves=record.moves[:1])
    )


def test_a_win_from_a_given_position_is_no_win_over_a_level(launch):
    game = launch()
    open_review(game, "tic-tac-toe", CLASSIC, "a1 b1 a2 b2", "master")
    analysed(game)
    game.key("end")
    game.open("Play from here")
    game.click("Play")
    game.shell.scene.table.submit("a3")
    assert game.shell.store.library.tally("tic-tac-toe") == (1, 0, 0)
