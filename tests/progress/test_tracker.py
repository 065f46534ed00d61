"""Each game counts once, for the right player, and what it earned is never lost."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.record import Player
from game.progress.catch_up import CatchUp
from game.progress.events import Finished
from game.progress.statistics import Series, Statistics
from game.rules.catalogue import RULES, replay
from game.storage import database
from tools.sample_games import YOU, in_a_row, keep, lines

SAMPLES = Path(__file__).parents[1] / "samples"
OPENING = "h8 a1 h9 a2 h10 a3 h11 a4"
HARE = (YOU, Player(level="2"))
WON, LOST = ("gomoku", "won"), ("gomoku", "lost")


def gomoku(ending="h12", seed=1, players=HARE, **fields):
    return replace(in_a_row(f"{OPENING} {ending}", players), seed=seed, **fields)


def stage(stars, helped=False):
    return Finished.puzzle("gomoku", "one", helped, "journey/1/1", stars)


def test_the_answer_says_what_is_new(window):
    event = Finished.of(gomoku(), replay(gomoku()), "journey/1/10", 2)
    assert window.progress.finish(event)[2:] == (2, 0, ("five",), "2")
    assert window.progress.finish(event)[2:] == (2, 2, (), None)
    assert len(window.progress.news) == 1


def test_the_best_stars_stand_and_the_third_needs_no_help(window, open_window):
    assert [window.progress.finish(stage(*how)).stars for how in ((3, True), (1, False))] == [2, 1]
    assert open_window().progress.all_stars("journey/") == {"journey/1/1": 2}
    window.progress.finish(stage(3))
    assert open_window().progress.stars("journey/1/1") == 3


def test_a_game_counts_once_through_undo(window, open_window):
    game_id = window.save(gomoku("o1 a5"))
    window.save(gomoku("", used_undo=True), game_id)
    window.save(gomoku(used_undo=True), game_id)
    assert window.results == open_window().results == [WON]
    assert window.medals == set()


def test_a_game_counts_once_through_two_windows(open_window):
    first, second = open_window(), open_window()
    game_id = first.save(gomoku(""))
    second.library.load(game_id)
    first.save(gomoku(), game_id)
    assert second.save(gomoku("g1 b5 h7"), game_id) != game_id
    second.save(gomoku("o1 a5", seed=2))
    assert first.results == second.results == [WON, LOST]
    assert len(first.progress.news) == 1 and not second.progress.news


def test_a_reopened_file_counts_once_and_another_persons_not_at_all(window):
    game_id = window.save(gomoku(""))
    window.progress.note_import(gomoku(""))
    window.save(gomoku(), game_id)
    for seed in (1, 2):
        window.progress.note_import(gomoku("", seed))
        window.save(gomoku("h7", seed), window.save(gomoku("", seed)))
    window.catch_up()
    assert window.results == [WON]


def test_a_game_and_what_it_earns_are_one_transaction(window, open_window, monkeypatch):
    """So a kill leaves both or neither."""
    writes, write = [], database.Database.write
    monkeypatch.setattr(database.Database, "write", lambda *given: writes.append(1) or write(*given))
    game_id = window.save(gomoku())
    assert len(writes) == 1
    other = open_window()
    assert (other.library.load(game_id), other.results, other.medals) == (gomoku(), [WON], {"five"})


def test_progress_outlasts_the_game(window, open_window):
    window.library.shelf.discard(window.save(gomoku()))
    window.library.shelf.empty_bin()
    other = open_window()
    assert not other.library.shelf.ids(RULES) and not other.library.shelf.deleted(RULES)
    assert (other.results, other.medals, other.progress.beaten("gomoku")) == ([WON], {"five"}, {"2"})


def test_progress_waits_for_a_full_disk(window, open_window, monkeypatch):
    def full(connection):
        error = sqlite3.OperationalError("database or disk is full")
        error.sqlite_errorcode, error.sqlite_errorname = sqlite3.SQLITE_FULL, "SQLITE_FULL"
        raise error

    with monkeypatch.context() as patch:
        patch.setattr(window.library, "_send", full)
        window.players.switch(window.players.add("Оля").id)
        window.progress.finish(stage(3))
        assert window.progress.stars("journey/1/1") == 3 and window.library.unsaved
        assert [problem.code for problem in window.store.take_problems()] == ["cannot_save"]
    assert not window.library.unsaved
    other = open_window()
    assert (other.players.current.name, other.progress.stars("journey/1/1")) == ("Оля", 3)


def wipe(path, table):
    with closing(sqlite3.connect(path)) as file:
        [(page,)] = file.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (table,))
        [(size,)] = file.execute("PRAGMA page_size")
        file.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))


@pytest.mark.parametrize("table", ["games", "players", "awards", "finishes"])
@pytest.mark.parametrize("while_open", [False, True])
def test_progress_outlasts_a_wiped_page(open_window, tmp_path, table, while_open):
    window = open_window()
    window.players.switch(player := window.players.add("Оля").id)
    window.save(gomoku())
    window.progress.finish(stage(3))
    window.catch_up()
    if not while_open:
        window.store.close()
    wipe(tmp_path / "library.sqlite3", table)
    window = window if while_open else open_window()
    window.players.switch(player)
    window.save(gomoku("o1 a5", seed=2))
    window.catch_up()
    assert "library_damaged" in [problem.code for problem in window.store.take_problems()]
    other = open_window()
    assert other.players.current.id == player and {WON, LOST} <= set(other.results) and "five" in other.medals
    assert other.progress.beaten("gomoku") == {"2"}
    if while_open or table != "awards":
        assert other.progress.stars("journey/1/1") == 3


def test_players_have_their_own_games_puzzles_and_progress_and_share_top_tens(window, open_window):
    window.store.change(name="Ann")
    window.save(gomoku())
    game_id = window.save(lines(30))
    window.library.add_score(game_id, "lines", "cells", "Ann", 50, False, False)
    book = window.store.puzzles
    window.players.switch(window.players.add("Bob", "pirate").id)
    for bob in (window, open_window()):
        assert (bob.store.settings.name, bob.players.current.portrait, bob.results) == ("Bob", "pirate", [])
        assert not (bob.library.unfinished("lines") or bob.library.finished("gomoku", 9) or bob.medals)
        assert bob.store.puzzles is not book and bob.library.best_score("lines") == 50
    window.players.switch("first")
    assert (window.store.settings.name, window.library.unfinished("lines").id) == ("Ann", game_id)


def test_two_at_one_screen_each_get_their_result_even_after_a_new_name(window):
    window.store.change(name="Ann")
    bob, pair = window.players.add("Bob").id, (Player("Bob"), Player("Ann"))
    game_id = window.save(gomoku("", players=pair))
    window.players.rename(bob, "Robert")
    window.players.switch(bob)
    assert window.library.unfinished("gomoku").id == game_id
    window.save(gomoku(players=pair), game_id)
    assert window.results == [WON]
    window.players.switch("first")
    assert (window.results, window.library.shelf.ids(RULES)) == ([LOST], [game_id])


def test_a_removed_player_comes_back_whole_and_the_last_stays(window, open_window):
    window.save(gomoku())
    with pytest.raises(Refusal, match="last_player"):
        window.players.remove("first")
    window.players.add("Bob")
    window.players.remove("first")
    other = open_window()
    assert [player.name for player in other.players.present] == ["Bob"] and not other.results
    other.players.switch("first")
    assert other.results == [WON]


def test_the_first_player_inherits_release_1(open_window, tmp_path):
    for name in ("library-1.sqlite3", "settings-1.json", "puzzles-1.json"):
        shutil.copy(SAMPLES / name, tmp_path / name.replace("-1", ""))
    window = open_window()
    window.catch_up()
    assert window.players.current.name == "Оля" and len(window.library.shelf.ids(RULES)) == 2
    assert (window.results, [earned.medals for earned in window.progress.news]) == ([WON] * 3, [("five",)])
    assert window.progress.medals()["sharp-eye"].reached == 1
    again = open_window()
    again.catch_up()
    assert (again.results, again.progress.news) == ([WON] * 3, [])


def test_the_sample_of_version_2_has_two_players(open_window, tmp_path):
    shutil.copy(SAMPLES / "library-2.sqlite3", tmp_path / "library.sqlite3")
    window = open_window()
    assert [player.name for player in window.players.present] == ["Оля", "小明"]
    window.players.switch(window.players.named("小明").id)
    assert (window.results, window.progress.all_stars()) == ([WON], {"journey/1/1": 3})


def test_stored_games_are_counted_in_slices_that_a_restart_takes_up(open_window):
    window = open_window()
    for seed in range(6):  # Seed 0 is a game from an SGF file.
        keep(window.library, gomoku(seed=seed))
    catch_up = CatchUp(window.store, window.progress)
    for _ in range(3):
        catch_up.run(0)
    assert not catch_up.done and 0 < len(window.results) < 5
    window.store.close()
    window = open_window()
    window.catch_up()
    assert window.results == [WON] * 5


def test_statistics(window):
    for seed, ending in enumerate(("h12", "h12", "o1 a5", "h12"), start=1):
        window.save(gomoku(ending, seed))
    window.save(replace(record := lines(60, finish=True), used_undo=True))
    gomokus, balls = (Statistics(window.progress.history(), game) for game in ("gomoku", "lines"))
    assert (gomokus.against["2"], gomokus.wins_in_a_row) == ({"won": 3, "lost": 1}, 2)
    assert gomokus.form().running_average == pytest.approx([100, 100, 200 / 3, 75])
    assert balls.scores(False)["cells"].values == [replay(record).state.score] and balls.longest_line >= 5
    assert Series([100] + [0] * 10, []).running_average[-2:] == [10, 0]
