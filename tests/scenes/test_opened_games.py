import pygame
import pytest

from game.scenes.exchange import opening
from game.scenes.exchange.opening import open_file
from game.ui import clipboard

WON = "h8 h9 i8 i9 j8 j9 k8 k9 l8"
FOUL_INSIDE = "f8 a15 g8 a13 h10 a11 h9 a9 h8 o1"


@pytest.fixture
def game(launch):
    return launch()


def paste(game, text):
    clipboard.copy(text)
    game.key("ctrl+v")
    game.wait(0.3)


def rules_kept(game):
    shelf = game.shell.store.library.shelf
    return [shelf.entry(game_id).variant for game_id in shelf.ids(["gomoku"])]


def change_rule(game, name):
    game.open("#title rule")
    game.open(name)
    game.open("Change")


def test_the_rule_is_asked_once_and_the_likeliest_is_offered(game, tmp_path):
    (path := tmp_path / "club_renju.txt").write_text("h8 i9")
    open_file(game.shell, path)
    game.wait(0.3)
    assert game.shows("The likeliest: Renju.")
    game.key("return", "escape")
    open_file(game.shell, path)
    game.wait(0.3)
    assert game.shows("Gomoku · Renju · 15×15") and rules_kept(game) == ["renju"]
    open_file(game.shell, path, "standard")
    assert (game.shell.overlays, game.shell.scene.record().options["rule"]) == ([], "standard")


def test_a_rule_that_the_moves_break_says_why_and_is_not_taken(game):
    paste(game, FOUL_INSIDE)
    game.click("Renju")
    game.open("Open")
    assert game.shows("Move 9 (h8) breaks the rules") and game.shell.scene.record() is None


def test_a_game_that_is_played_on_changes_its_rule_and_still_earns_nothing(game):
    paste(game, WON[:-3])
    game.open("Open")
    change_rule(game, "Standard")
    assert game.shows("Gomoku · Standard · 15×15") and rules_kept(game) == ["standard"]
    game.shell.scene.table.submit("l8")
    game.wait(0.3)
    assert game.shell.scene.snapshot.outcome and rules_kept(game) == ["standard"]
    assert game.shell.progress.history().results == {}


def test_a_game_of_ones_own_keeps_its_rule(game):
    game.start("gomoku", opponent="person")
    game.key("f10")
    assert game.shows("Paste a game") and not game.shows("Change the rule")


def test_a_finished_game_is_kept_once_counts_for_nothing_and_changes_its_rule(game):
    library = game.shell.store.library
    paste(game, "a1 b2")
    game.open("Open")
    paste(game, f'[Black "{game.shell.progress.player.name}"]\n[Rule "Renju"]\n{WON}')
    assert rules_kept(game) == ["freestyle"]
    game.click("#keep")
    game.click("#keep")
    change_rule(game, "Standard")
    assert rules_kept(game) == ["standard", "freestyle"] and not game.shows("Keep this game")
    game.shell.catch_up.run(5)
    assert (library.tally("gomoku"), game.shell.progress.history().results) == ((0, 0, 0), {})
    assert library.unfinished("gomoku").moves == 2


def test_variations_open_on_the_study_board_under_the_chosen_rule(game):
    paste(game, "(;C[Two replies];B[hh](;W[ig])(;W[aa]))")
    game.click("Renju")
    game.open("Open")
    assert game.shows("Two replies") and game.shows("Renju")
    assert len(list(game.shell.scene.desk.editor.study.root.walk())) == 4


def test_a_database_is_read_over_several_frames_and_searched_by_player(game, tmp_path, monkeypatch):
    monkeypatch.setattr(opening, "SECONDS_A_FRAME", 0)
    players = '<player id="1" name="Ann"/><player id="2" name="Bob"/><player id="3" name="Jüri"/>'
    games = [(1, 2, "h8 i9")] * 6000 + [(3, 2, "h8 h9"), (1, 3, "h8 g7 f6")]
    text = "".join(f'<game rule="1" black="{b}" white="{w}"><move>{m}</move></game>' for b, w, m in games)
    (path := tmp_path / "all.rif").write_text(
        f'<database><rule id="1" name="RIF"/>{players}{text}</database>', "utf-8"
    )
    game.send(pygame.Event(pygame.DROPFILE, file=str(path)))
    assert game.shows("Reading the file")
    game.until(lambda: game.shows("6,002 games"))
    game.type("juri")
    game.until(lambda: "2 games to choose from" in game.texts, 10)
    game.type(" ANN")
    game.key("return")
    game.wait(0.3)
    assert game.shows("Gomoku · Renju · 15×15") and "f6" in game.texts
    game.send(pygame.Event(pygame.DROPFILE, file=str(path)))
    assert game.shows("6,002 games")  # At once.


@pytest.mark.parametrize(("comment", "stones"), [("", 3), ("C[Find the win]", 0)])
def test_a_game_with_a_pass_opens_at_its_end_and_a_lesson_at_its_start(game, comment, stones):
    paste(game, f"(;GM[4]RU[Renju]{comment};B[hh];W[];B[gg];W[ao])")
    assert len(game.shell.scene.desk.walk.view.moves) == stones
