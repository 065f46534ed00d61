from game.core.rules import Outcome
from game.scenes.games.in_a_row.review.scene import ReviewScene
from game.scenes.games.in_a_row.scene import RowScene
from game.storage.record_file import read_record
from tests.rules.test_openings import SAMPLE
from tests.scenes.test_in_a_row import moves, play, stone_at


def test_a_newcomer_is_led_through_soosyrv(launch):
    game = launch()
    for target in ("#options gomoku", "Two players", "#more", "Soosyrv-8", "Play"):
        game.open(target)
    play(game, "a1")
    assert game.shows("inside the marked square") and game.shows("It goes on the centre point.")
    play(game, "h8 h9 h6")
    assert game.shows("D11 Lucky Star") and game.shows("White moves next.")
    game.open("Take Black")
    assert game.shows("Player 2 has Black.")
    play(game, "h7")
    game.open("#offer 2")
    game.open("Take Black")
    play(game, "g7 i7")
    assert game.shows("It is symmetrical to a move on offer") and game.shows("Offer fifth move 2 of 2")
    play(game, "i9 i9")
    game.wait(0.6)
    assert (stone_at(game, "i9"), stone_at(game, "g7")) == ("black", None)
    game.open("#pass")
    game.open("#pass")
    assert game.shows("Two passes in a row end the game in a draw.")
    game.open("#answer 1")
    game.wait(1.5)
    assert game.shows("Both players passed")
    assert moves(game) == "h8 h9 h6 black h7 offer 2 black g7 i9 i9 pass pass"


def test_the_clock_stands_under_a_dialog_or_a_screen_and_two_can_agree_a_draw(launch):
    game = launch("gomoku", setup={"opponent": "person", "clock": (300, 3)})
    scene = game.scene(RowScene)
    play(game, "h8")
    game.wait(0.5)
    assert scene.snapshot.clocks.running == 1
    game.kind("gomoku").replay(scene.record())
    game.send()
    assert scene.table._host.clock.running is None
    game.key("escape")
    assert scene.snapshot.clocks.running == 1
    game.open("#draw")
    assert game.shows("White offers a draw.") and scene.snapshot.clocks.running is None
    game.open("Accept")
    assert scene.snapshot.outcome == Outcome(None, "draw")


def test_the_replay_and_the_review_follow_a_swap_and_a_pass(launch):
    game, record = launch(), read_record(SAMPLE)
    game.kind("gomoku").replay(record, autoplay=False)
    game.wait(0.3)
    assert {"Pass", "Offer h7"} <= set(game.texts) and game.shows("Victory: Bob")
    assert game.shows("8 / 8") and "19" not in game.texts  # Choices, offers and passes get no number.
    game.open("Keep this game")
    shelf = game.shell.store.library.shelf
    assert shelf.entry(shelf.id_of(record)).moves == 8
    game.kind("gomoku").review(record)
    review = game.scene(ReviewScene)
    review.analysing = False
    assert (review.transport.last, review.loser, review.moves_shown()) == (8, 1, len(record.moves))
    review.go(5)
    game.send()
    assert game.shows("Move 5: g7") and review.moves_shown() == 19
