import sqlite3
import time
from contextlib import closing

import pygame
import pytest
from msgspec.structs import replace

from game.core.record import Move, Player
from game.rules.catalogue import new_record, replay
from game.rules.sea_battle import SeaBattleOptions
from game.scenes.exchange.export import picture
from game.scenes.exchange.opening import open_file
from game.scenes.library.reel import Reel
from game.scenes.library.replay import ReplayScene
from game.scenes.library.scene import LibraryScene
from game.storage.record_file import read_record, write_record
from tools.driver import key_events
from tools.sample_games import YOU, assortment, in_a_row, keep, lines

FIVE = "a1 a2 b1 b2 c1 c2 d1 d2 e1"
SMALL = SeaBattleOptions(size=6, ships=(3, 2))
FLEETS = ("a1-c1 a3-a4", "b2-b4 d1-e1")
CADET = (YOU, Player(level="cadet"))


def with_games(launch, records, **options):
    game = launch(**options)
    for record in records:
        keep(game.shell.store.library, record)
    game.open("#library")
    game.until(lambda: game.scene(LibraryScene).listing.complete)
    return game


def skirmish(fleets, shots, players):
    record = new_record("sea-battle", SMALL, 0, players)
    match = replay(replace(record, moves=(Move(0, fleets[0]), Move(1, fleets[1]))))
    for shot in shots.split():
        match.play(Move(match.to_act[0], shot))
    return replace(record, moves=tuple(match.moves))


def test_the_list_tells_each_game_and_filters(launch):
    game = with_games(launch, assortment())
    assert game.shows("Gomoku · You — Оля") and game.shows("7 moves · Network game")
    assert game.shows("Russian rules · 116 shots")
    assert {"8 games", "192 points", "A draw", "Unfinished"} <= set(game.texts)
    game.click("Lost")
    assert "1 game" in game.texts and "Gomoku · You — Walrus" in game.texts
    game.click("Won")
    assert "3 games" in game.texts
    game.click("Tic-tac-toe")
    assert "No such games." in game.texts
    game.key("return", "delete", "down", "ctrl+e")
    game.click("Results")
    game.until(lambda: game.shell.catch_up.done)
    assert game.shows("1 – 0 – 0 Frog") and game.shows("0 – 0 – 1 Walrus") and game.shows("1 – 0 – 0 People")
    game.click("Sea Battle")
    assert game.shows("59 shots Russian rules")


def test_an_older_game_is_continued_in_its_own_row(launch):
    game = with_games(launch, [in_a_row("h8 i9"), in_a_row("a1")])
    game.key("down", "return")
    game.wait(0.3)
    game.shell.scene.submit("j10", pygame.FRect())
    shelf = game.shell.store.library.shelf
    assert [shelf.entry(game_id).moves for game_id in shelf.ids(["gomoku"])] == [3, 1]


def test_a_held_delete_key_deletes_one_game(launch):
    game = with_games(launch, [in_a_row(moves) for moves in ("a1", "a1 b1", "a1 b1 c1")])
    down, up = key_events("delete")
    game.send(down, down, down, up)
    assert {"1 game deleted", "2 games"} <= set(game.texts)


def test_a_double_click_deletes_one_game(launch):
    game = with_games(launch, [in_a_row(moves) for moves in ("a1", "a1 b1", "a1 b1 c1")])
    game.click("#delete")
    game.click("#delete")
    assert {"1 game deleted", "2 games"} <= set(game.texts)


def test_deleting_is_undone_in_order_and_lasts_once_the_list_is_left(launch):
    game = with_games(launch, [in_a_row(moves) for moves in ("a1", "a1 b1", "a1 b1 c1")])
    game.key("delete", "backspace", "delete")
    assert {"3 games deleted", "0 games"} <= set(game.texts)
    game.key("ctrl+z")
    game.click("Undo")
    assert game.shell.scene.record().moves == ((0, "a1"), (1, "b1"))
    game.key("escape")
    other_window = launch()
    other_window.open("#library")
    assert "2 games" in other_window.texts and not other_window.shows("3 moves")


def test_a_deleted_game_is_brought_back_on_another_day(launch, monkeypatch):
    game = with_games(launch, [in_a_row("a1 b1")])
    game.key("delete", "escape")
    later = time.time() + 27.5 * 24 * 3600
    monkeypatch.setattr("time.time", lambda: later)
    game = launch()
    game.open("#library")
    game.open("Deleted")
    game.key("delete")
    assert {"1 game", "3 days left"} <= set(game.texts)
    game.open("Bring back")
    assert game.shell.scene.record() == in_a_row("a1 b1")
    game.open("Deleted")
    assert "A deleted game stays here for 30 days." in game.texts


def test_an_unreadable_game_is_reported_and_leaves_the_list(launch):
    game = launch()
    for moves in ("a1", FIVE):
        keep(game.shell.store.library, in_a_row(moves))
    with closing(sqlite3.connect(game.shell.store.folder / "library.sqlite3", isolation_level=None)) as file:
        file.execute("UPDATE games SET record = CAST(replace(record, 'b2', 'a1') AS BLOB) WHERE finished")
    game.open("#library")
    game.open("#replay")
    assert game.shows("A saved game cannot be read")
    game.key("return")
    assert "1 game" in game.texts


def test_the_replay_plays_steps_and_scrubs(launch):
    game = with_games(launch, [in_a_row(FIVE, (YOU, Player(level="3")))])
    game.key("return")
    game.wait(1.8, step=0.6)
    assert "2 / 9" in game.texts and game.colour_at((116, 732))[0] < 90  # The stone on a1.
    game.key("space", "right", "right", "left")
    game.wait(2, step=1)
    assert "3 / 9" in game.texts and not game.ui.dirty
    lane = game.ui.regions.find("scrubber").rect
    game.press(lane.center)
    game.hover((lane.right + 40, 100))
    assert "9 / 9" in game.texts
    game.release(lane.center)
    game.click("#first")
    assert game.colour_at((116, 732))[0] > 90
    game.key("s", "s", "s", "space")
    game.wait(1, step=0.5)
    assert "9 / 9" in game.texts and not game.scene(ReplayScene).transport.playing
    game.key("escape")
    assert game.scene(LibraryScene)


def test_a_finished_file_opens_in_the_replay_and_is_saved_whole_from_any_move(launch, tmp_path):
    game, record = launch(), in_a_row(FIVE)
    game.shell.change(folder=str(tmp_path))
    write_record(tmp_path / "in.quadrille", record)
    open_file(game.shell, tmp_path / "in.quadrille")
    game.send()
    assert {"9 / 9", "Victory: Black"} <= set(game.texts)
    game.key("home", "ctrl+s")
    game.type("out")
    game.key("return")
    assert read_record(tmp_path / "out.quadrille") == record
    assert game.shell.store.library.last_played() is None
    game.key("right", "ctrl+e")
    game.open("Picture")
    game.open("Save…")
    game.type("first")
    game.key("return")
    assert (tmp_path / "first.png").read_bytes() == picture(game.shell, in_a_row("a1"))


def test_a_long_reel_works_out_the_positions_that_it_does_not_keep(monkeypatch):
    monkeypatch.setattr("game.core.match._KEPT_STATES", 5)
    reel = Reel(record := lines(23))
    assert not reel.advance(0) and reel.advance()
    for position in range(24):
        assert reel.view(position) == replay(replace(record, moves=record.moves[:position])).view(0)


@pytest.mark.parametrize(
    ("players", "other_fleets"),
    [(CADET, (FLEETS[0], FLEETS[0])), ((), FLEETS[::-1]), ((YOU, Player("Ann", remote=True)), FLEETS[::-1])],
    ids=["computer", "two players", "network"],
)
def test_no_picture_of_an_unfinished_battle_depends_on_a_hidden_fleet(
    launch, tmp_path, monkeypatch, players, other_fleets
):
    monkeypatch.setattr("time.time", lambda: 1e9)

    def pictures(name, fleets):
        record = skirmish(fleets, "f6 f6 f5", players)
        game = with_games(launch, [record], data_dir=tmp_path / name, size=(800, 560))
        if players == CADET:
            yield picture(game.shell, record)
        game.send(dt=0.5)
        yield pygame.image.tobytes(game.ui.surface, "RGB")
        game.open("#replay")
        for key in ("home", "end"):
            game.key(key)
            yield pygame.image.tobytes(game.ui.surface, "RGB")
        assert game.scene(ReplayScene).commentary.survey is None

    assert list(pictures("one", FLEETS)) == list(pictures("other", other_fleets))


def test_the_debrief_judges_each_shot_by_what_its_shooter_knew(launch):
    # The corner beside a hit cannot hold a ship; after b2 and b3, with b1 a miss, b4 is certain.
    record = skirmish(FLEETS, "b2 a1 f6 b1 f5 b3 b4 d1 e1", CADET)
    game = launch()
    game.shell.games["sea-battle"].replay(record)
    game.send()
    game.key("space")
    debrief = game.scene(ReplayScene).commentary
    game.until(lambda: debrief.survey.done)
    game.key("right")
    assert game.shows("A1 · Miss A wasted shot 0%")
    game.key("right")
    assert game.shows("HARE F6 · Miss")
    game.key("page down", "left", "left", "left")
    assert game.shows("B4 · Cruiser sunk As good as the best 100%")
    you, cadet = debrief.summary(0), debrief.summary(1)
    assert (you.hits, cadet.hits) == (5, 0) and you.luck > 1 and cadet.luck < 0
    game.key("end")
    assert game.shows("More luck You") and game.shows("The weakest A1 · Miss · 0% chance")
    game.click("The weakest")
    assert game.shows("A wasted shot")


def test_a_lines_game_is_replayed_from_its_result(launch):
    game = launch()
    game.kind("lines").start(lines(0, finish=True))
    game.send()
    game.open("#replay")
    assert game.scene(ReplayScene).transport.playing
    game.key("escape")
    assert "Play again" in game.texts
