"""The players' dialog, two at one screen, the moment, and the pages of results and medals."""

import pytest
from msgspec.structs import replace

from game.core.record import Player
from game.progress.events import Finished
from game.progress.medals import MEDALS
from game.scenes.exchange.opening import open_file
from game.scenes.games.in_a_row.scene import RowScene
from game.scenes.players.medal_words import WORDS
from game.storage.record_file import write_record
from tools.sample_games import YOU, in_a_row, keep, lines
from tools.screens.computer import stand_in

FOUR = replace(in_a_row("h8 a1 h9 a2 h10 a3 h11 a4", (YOU, Player(level="2"))), seed=9)


def play(game, names):
    scene = game.scene(RowScene)
    for name in names.split():
        game.click(scene.place.centre(scene.view.options.grid.parse(name)))


def add(game, name):
    game.open("#players")
    game.open("Add a player")
    game.write(name)
    game.key("return")


def stars(game, count):
    game.shell.progress.finish(Finished.puzzle("gomoku", "one", False, "journey/1/1", count))


def test_a_new_player_starts_afresh_and_the_first_finds_everything_again(launch):
    game = launch()
    keep(game.shell.store.library, FOUR)
    stars(game, 3)
    add(game, "Оля")
    assert game.shows("0 Оля") and not game.shows("Continue")
    assert launch().shows("0 Оля")
    game.open("#players")
    game.open("Player")
    assert game.shows("3 Player") and game.shows("Continue")


def test_a_name_must_tell_players_apart(launch):
    game = launch()
    add(game, " ")
    assert game.shows("Type a name first.")
    game.write("Tim")
    game.key("return")
    add(game, "tim")
    assert game.shows("Another player has this name.") and len(game.shell.store.players.present) == 2


def test_renaming_a_portrait_and_removing_lose_nothing(launch):
    game = launch()
    add(game, "Tim")
    stars(game, 2)
    game.open("#players")
    game.open("#edit 1")
    game.write("Tom")
    game.open("#portrait wizard")
    game.open("Done")
    assert (game.shell.settings.name, game.shell.progress.player.portrait) == ("Tom", "wizard")
    game.open("#edit 1")
    game.open("Remove")
    game.key("return")
    assert game.shell.settings.name == "Tom"
    game.open("Remove")
    game.open("#answer 1")
    assert game.shell.progress.player.id == "first"
    game.open("Bring back")
    game.open("Tom")
    assert game.shows("2 Tom")


@pytest.mark.parametrize("name", ["gomoku", "tic-tac-toe", "sea-battle"])
def test_two_at_one_screen_are_chosen_by_name(launch, name):
    game = launch()
    game.open(f"#options {name}")
    game.open("Two players")
    assert game.shows("Guest")
    game.open("#add 1")
    game.write("Оля")
    game.key("return")
    game.open("#seat 0 right")
    game.open("#play")
    assert game.shell.scene.snapshot.players == (Player("Оля"), Player("Player"))


def test_the_moment_follows_the_winning_line_and_swallows_no_click(launch):
    game = launch()
    with stand_in():
        game.kind("gomoku").start(FOUR)
        game.wait(0.5)
        play(game, "h12")
        game.wait(0.5)
        assert not game.shows("FOR THE FIRST TIME")
        game.wait(2)
        assert game.shows("BEATEN FOR THE FIRST TIME Hare Gomoku") and game.scene(RowScene).result_due
        game.open("#home")
    game.wait(0.8)
    assert game.shows("NEW MEDAL First five") and game.shows("Your games")
    assert game.sounds.count("medal") == game.sounds.count("level-up") == 1
    game.wait(4)
    assert not game.shows("MEDAL First five")


@pytest.mark.parametrize("reduce_motion", [False, True])
def test_stars_land_one_by_one_unless_motion_is_reduced(launch, reduce_motion):
    game = launch()
    game.shell.change(reduce_motion=reduce_motion)
    stars(game, 3)
    game.wait(0.3)
    third = (game.label("3 stars").rect.x - 42, 58)
    early = game.colour_at(third)
    game.wait(1.6)
    assert (game.colour_at(third) == early) is reduce_motion and game.colour_at(third)[0] == 255
    assert [sound for sound in game.sounds if "star-" in sound] == ["star-1", "star-2", "star-3"]


def test_a_game_from_a_file_earns_nothing(launch, tmp_path):
    game = launch()
    with stand_in():
        for record in (lines(60), FOUR):
            write_record(tmp_path / "theirs.quadrille", record)
            open_file(game.shell, tmp_path / "theirs.quadrille")
        game.wait(0.5)
        play(game, "h12")
    game.shell.go_home()
    game.until(lambda: game.shell.catch_up.done)
    library = game.shell.store.library
    assert library.finished("gomoku", 1) and not library.top_tens("lines")
    assert not game.shell.progress.history().results


def test_stored_games_give_results_and_medals(launch):
    game = launch()
    keep(game.shell.store.library, lines(60, finish=True))
    game = launch()
    assert not game.shell.catch_up.done  # The first frame does not wait for it.
    game.until(lambda: game.shows("FOR YOUR EARLIER GAMES 1 medal"))
    game.open("#players")
    game.open("Medals")
    assert game.shows(f"1 / {len(MEDALS)}") and game.shows("Score 500 in Classic 192 / 500")
    game.open("Results")
    assert game.shows("1 Games played 192 Best result 192 Average 6 Longest line")
    game.hover("#dot 0")
    assert game.shows("192 · 20")
    assert WORDS.keys() == MEDALS.keys()


def test_home_names_the_holder_of_a_best_score_that_is_not_the_players(launch):
    game = launch()
    library, players = game.shell.store.library, game.shell.store.players
    library.add_score("one", "lines", "cells", "Ann", 182, False, False)
    players.rename(players.current.id, "Ann")
    tom = players.add("Tom")
    assert game.kind("lines").summary(library) == "Best 182"
    players.switch(tom.id)
    assert game.kind("lines").summary(library) == "Best 182 · Ann"
