from contextlib import ExitStack

from game.core.record import Player
from game.net.client import Setup
from game.rules.catalogue import replay, write_options
from game.rules.sea_battle import SALVO, SeaBattleOptions
from game.table.table import Advice
from tests.scenes.test_sea_battle import FLEET, OTHER_FLEET, host_after, resume, sit, spot
from tools.screens.network import host

SMALL = SeaBattleOptions(6, (2, 1), salvo=True)
SMALL_FLEET = "a1-b1 f6"


def test_a_whole_salvo_from_home_to_its_debrief_and_its_record(launch):
    game = launch()
    game.shell.change(fast_computer=True)
    game.open("#salvo sea-battle")
    game.open("Start the battle")
    scene = game.shell.scene
    assert scene.view.options == SALVO
    game.until(lambda: scene.view.turn == 0)
    hulls = [cell for ship in replay(scene.record()).state.fields[1].fleet for cell in ship.cells]
    cells = hulls + [cell for cell in SALVO.grid.cells() if cell not in hulls]
    while not scene.view.over:
        for _ in range(scene.view.salvo_size(0)):
            game.click(scene.places[1].centre(cells.pop(0)))
        game.open("Fire!")
        game.until(lambda: scene.view.turn != 1 and not scene.busy)
    game.until(lambda: game.shows("You win!"))
    game.open("Debrief")
    game.until(lambda: game.shows("KEY SHOTS"))
    assert game.shows("More luck You")
    game.key("k")
    game.until(lambda: game.shows("Hits to expect"))
    assert list(game.kind("sea-battle").bests(game.shell.store.library)) == ["Salvo"]


def test_marks_can_be_taken_back_and_nothing_is_sent_before_fire(launch):
    game = launch()
    table = sit(game, host_after(SMALL_FLEET, SMALL_FLEET, "c3 d3", "c3 d3", options=SMALL), 0)
    game.click(spot(game, "c3", 1))
    assert game.shows("You already know what is there.")
    for name in ("a1", "e5"):
        assert not game.shows("Fire!")
        game.click(spot(game, name, 1))
    game.click(spot(game, "a4", 1))
    assert game.shows("Every shot is marked.")
    game.click(spot(game, "e5", 1))
    assert game.shows("Mark 1 cell")
    game.click(spot(game, "b1", 1))
    assert not table.sent
    game.click("Fire!")
    game.click("Fire!")
    assert table.sent == ["a1 b1"]
    table.play(0, "a1 b1")
    game.wait(0.5)
    assert game.shows("Destroyer sunk") and game.shows("Hits: 2 of 2")


def test_two_at_one_screen_play_salvo_by_keys_alone(launch):
    game = launch()
    scene = resume(game, "d4-e4 a1", "d4-e4 a1", options=SMALL)
    game.key("down", "up", "return", "right", "return", "return")
    game.wait(1.5)
    assert game.shows("Bob · Mark 1 cell")
    game.key("down", "return", "return")
    game.wait(1.5)
    game.key(*["left"] * 4, *["up"] * 3, "return", "right", "return", "return")
    game.wait(3)
    assert [move.text for move in scene.record().moves[2:]] == ["d4 e4", "d5", "a1 b1"]
    assert game.shows("Victory: Ann")


def test_a_salvo_is_played_on_a_server_and_debriefed(launch):
    game = launch(size=(1000, 700))
    with ExitStack() as stack:
        game.open("#friends")
        friends = host(game, stack)
        ann = friends.add("Ann")
        game.shell.session.client.create(Setup("sea-battle", write_options("sea-battle", SMALL)))
        play = friends.begin(ann).play
        ann.table.submit(SMALL_FLEET)
        game.open("Start the battle")
        friends.until(lambda: play.view.turn is not None)
        for names in (("a1", "b1"), ("f6", "c3")):
            if not play.snapshot.my_turn:
                free = [
                    name
                    for name in ("a3", "a4", "c6")
                    if SMALL.grid.parse(name) not in play.view.fields[play.view.seat].known
                ]
                ann.table.submit(" ".join(free[: play.view.salvo_size(1 - play.view.seat)]))
            friends.until(lambda: play.snapshot.my_turn and not play.busy)
            for name in names[: play.view.salvo_size(play.view.seat)]:
                game.click(play.places[1 - play.view.seat].centre(SMALL.grid.parse(name)))
            game.open("Fire!")
            friends.until(lambda: not play.snapshot.my_turn)
        friends.until(lambda: game.shows("You win!") and game.shows("Debrief"))
        game.open("Debrief")
        friends.until(lambda: game.shows("KEY SHOTS"))


def test_the_cards_modes_each_take_up_their_own_game(launch):
    game = launch()
    players = (Player(), Player(level="cadet"))
    salvo = resume(game, *["a1-e1 a2-d2 a3-c3 a4-c4 a5-b5"] * 2, options=SALVO, players=players).record()
    battle = resume(game, FLEET, OTHER_FLEET, players=players).record()
    for mode, record in (("salvo", salvo), ("battle", battle)):
        game.key("escape")
        game.open(f"#{mode} sea-battle")
        assert game.shell.scene.record() == record
    game.key("escape")
    game.open("#two sea-battle")
    assert game.shows("Pass the screen to Player 1")


def test_a_hint_says_why_its_best_shot_is_not_beside_the_fire(launch):
    game = launch()
    table = sit(game, host_after(FLEET, OTHER_FLEET, "j1"), 0)
    chances = [0.0] * 100
    chances[8], chances[19], chances[55] = 0.3, 0.34, 0.41
    table.updates.append(Advice(tuple(chances)))
    game.send()
    assert game.shows("F6 has 41%. The burning ship may run several ways, so no cell beside it tops 34%.")
