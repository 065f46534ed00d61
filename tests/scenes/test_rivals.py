import pygame
import pytest
from msgspec.structs import replace

from game.ai.cast import Mood, Rival, level_of
from game.ai.cast.moods import Cue
from game.ai.cast.voices import VOICES
from game.core.record import Move, Player
from game.rules.catalogue import new_record
from game.rules.in_a_row import RowOptions
from game.rules.sea_battle import RUSSIAN
from game.scenes.play.faces import Faces, portraits_of
from game.table.host import Host
from game.ui import i18n
from game.ui.speech import speech_fits
from tools.screens.cast import beat, gomoku_against
from tools.screens.computer import stand_in

FLEET = "a1-d1 a3-c3 e3-g3 a5-b5 d5-e5 g5-h5 a7 c7 e7 g7"
GREETINGS = {"Hoo. Let the lesson begin.", "Take your time. I have all night."}


@pytest.fixture(autouse=True)
def _no_worker():
    with stand_in():
        yield


def level(game):
    return next(player.level for player in game.shell.scene.snapshot.players if player.level)


def test_play_climbs_the_ladder_until_a_rival_is_chosen(launch):
    game = launch()
    game.open("#play gomoku")
    assert level(game) == "1"
    beat(game, "3")
    game.open("#home")
    assert game.shows("Gomoku Next rival: Cat Play")
    game.open("#play gomoku")
    assert level(game) == "4"
    game.open("#new")
    game.open("Owl")
    for _press in range(20):
        if not game.ui.focused("level"):
            game.key("tab")
    game.key("left")
    assert game.shows("Walrus · Expert")

    game = launch()
    assert game.shows("Next rival: Cat Play: Walrus")
    game.open("#play gomoku")
    assert level(game) == "6"
    game.key("escape")
    game.open("#rival gomoku")
    assert level(game) == "4"
    beat(game, "4")
    game.open("Next rival")
    assert level(game) == "5"
    beat(game, "5")
    game.open("#home")
    assert game.shows("Next rival: Walrus") and not game.shows("Play:")


def test_a_rival_that_never_loses_on_three_by_three_is_not_the_next(launch):
    game = launch()
    kind = game.kind("tic-tac-toe")
    kind.setup().choose_sheet("classic")
    for rival in ("easy", "scanner"):
        record = new_record(kind.name, kind.setup().options(), len(rival), (Player(), Player(level=rival)))
        moves = (Move(index % 2, name) for index, name in enumerate(["a1", "b1", "a2", "b2"]))
        kind.start(replace(record, moves=tuple(moves)))
        game.wait(0.5)
        game.click(game.shell.scene.place.centre(game.shell.scene.view.options.grid.parse("a3")))
        game.wait(2)
        assert game.shows("You win!") and game.shows("Next rival") == (rival == "easy")
    assert kind.suggestion() is None and kind.setup().level == "scanner"
    kind.setup().choose_sheet("big")
    assert kind.suggestion().text == "Next rival: Fox"


def test_each_player_has_their_own_choice_and_face(launch):
    game = launch()
    players, first = game.shell.store.players, game.shell.progress.player.id
    game.kind("gomoku").setup().choose_level("8")
    players.switch(players.add("Ann", "wizard").id)
    assert game.kind("gomoku").setup().level == "1"
    game.kind("gomoku").setup().choose_level("2")
    assert portraits_of(game.shell.store.players, "gomoku", (Player(level="2"), Player()), 1) == [
        "hare",
        "wizard",
    ]
    players.switch(first)
    assert game.kind("gomoku").setup().level == "8"
    assert portraits_of(game.shell.store.players, "gomoku", (Player("Ann"), Player("Guest")), None) == [
        "wizard",
        "cap",
    ]
    assert portraits_of(game.shell.store.players, "gomoku", (Player("Ann", remote=True), Player()), 1) == [
        "braids",
        "cap",
    ]


def test_a_beaten_rival_is_marked_in_the_set_up(launch):
    game = launch()
    beat(game, "2")
    game.kind("gomoku").set_up()
    game.wait(0.5)
    game.hover("#level 2")
    assert game.ui.tip[0] == "Hare: you have won"
    game.hover("#level 1")
    assert game.ui.tip is None


def test_lines_stay_off_the_board_and_can_be_turned_off(launch):
    game = launch()
    game.kind("gomoku").start(gomoku_against("7", "h8 h9"))
    game.wait(0.5)
    [line] = GREETINGS & set(game.texts)
    assert not game.label(line).rect.colliderect(game.shell.scene.place.area)
    for target in ("Game", "Settings", "Rivals talk"):
        game.open(target)
    game.key("escape")
    assert game.shows("Owl") and not GREETINGS & set(game.texts)


def test_every_line_fits_the_narrowest_bubble_in_every_language(launch):
    game = launch(size=(800, 560))
    for language in i18n.LANGUAGES:
        game.shell.change(language=language)
        for rival, voice in VOICES.items():
            room = pygame.FRect(0, 0, 180 if level_of("sea-battle", rival) else 230, 46)
            lines = map(i18n._, sum(voice.values(), ()))
            assert [line for line in lines if not speech_fits(game.ui, room, line)] == []


def test_a_blink_takes_two_frames_and_a_window_left_alone_none(launch, monkeypatch):
    game = launch()
    game.kind("gomoku").start(gomoku_against("7", "h8 h9"))
    game.wait(1)
    frames, paint = [], game.app._compositor.paint
    monkeypatch.setattr(game.app._compositor, "paint", lambda: frames.append(paint()))
    game.wait(4)
    assert len(frames) == 2
    game.wait(26)
    frames.clear()
    game.wait(20)
    assert frames == []


def test_a_face_does_not_give_away_a_shell_in_the_air(launch):
    game = launch()
    record = new_record("sea-battle", RUSSIAN, 1, (Player(), Player(level="admiral")))
    game.kind("sea-battle").start(replace(record, moves=(Move(0, FLEET), Move(1, FLEET))))
    game.wait(0.5)
    scene = game.shell.scene
    game.click(scene.places[1].centre(RUSSIAN.grid.parse("a1")))
    assert scene.view.events and scene.faces.mood(1) is Mood.CALM
    game.wait(0.5)
    assert scene.faces.mood(1) is Mood.WORRIED


def test_after_a_rematch_on_swapped_seats_only_the_rival_speaks(launch):
    host = Host(new_record("gomoku", RowOptions(), 1, (Player("Ann"), Player("Fox", level="5"))))
    host.end(0, "resign")
    faces = Faces(launch().shell, host.snapshot("move", 0, (0,)), 0)
    faces.update(Host(host.rematch(2, swap=True)).snapshot("start", 1, (1,)))
    assert faces.line(0) in VOICES[Rival.FOX][Cue.GREETING]
    assert (faces.line(1), faces.mood(1)) == ("", Mood.CALM)
