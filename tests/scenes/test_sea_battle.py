from collections import deque

import pygame
import pytest
from msgspec.structs import replace

from game.ai.worker import Worker
from game.core.record import Player
from game.rules.catalogue import new_record, replay
from game.rules.sea_battle import CLASSIC, RUSSIAN, SeaBattleOptions, Ship, check_fleet, parse_fleet
from game.storage.record_file import write_record
from game.table.host import Host
from game.table.table import Advice, Refused, Request

FLEET = "a1-d1 a3-c3 e3-g3 a5-b5 d5-e5 g5-h5 a7 c7 e7 g7"
OTHER_FLEET = "j1-j4 h1-h3 f1-f3 a1-b1 a3-b3 a5-b5 a9 c9 e9 g9"
PEOPLE = (Player("Ann"), Player("Bob"))


def host_after(*moves, options=RUSSIAN, players=PEOPLE):
    host = Host(new_record("sea-battle", options, 1, players))
    for move in moves:
        host.play(host.match.to_act[0], move)
    return host


def resume(game, *moves, **setup):
    game.kind("sea-battle").start(host_after(*moves, **setup).record, keep=True)
    game.wait(0.7)
    return game.shell.scene


class FarTable:
    """One seat, or a watcher, at a table that answers only when the test lets it."""

    waiting = True

    def __init__(self, host, seat):
        self.host, self.seat, self.sent, self.updates = host, seat, [], deque()
        self.show("start")

    def show(self, cause):
        mine = () if self.seat is None else (self.seat,)
        requests = (Request.RESIGN,) if mine else ()
        self.updates.append(self.host.snapshot(cause, self.seat, mine, requests, requests))

    def play(self, seat, move):
        self.host.play(seat, move)
        self.show("move")

    def submit(self, move):
        self.sent.append(move)

    def poll(self):
        return self.updates.popleft() if self.updates else None

    def record(self):
        return self.host.record if self.host.match.outcome else None

    def close(self):
        pass


def sit(game, host, seat):
    table = FarTable(host, seat)
    game.shell.go(game.shell.games["sea-battle"].scene(table))
    game.wait(0.4)
    return table


def spot(game, name, owner=None):
    scene = game.shell.scene
    place = scene.placing.place if owner is None else scene.places[owner]
    return place.centre(scene.view.options.grid.parse(name))


def drag(game, start, end):
    game.press(start)
    game.hover(end)
    game.release(end)


def is_water(colour):
    red, _green, blue = colour
    return blue > red + 60


def pixels(game):
    return pygame.image.tobytes(game.ui.surface, "RGB")


@pytest.fixture
def placing(launch):
    game = launch()
    game.table = sit(game, host_after(), 0)
    game.editor = game.shell.scene.placing.editor
    game.editor.lay_out(parse_fleet(RUSSIAN, FLEET))
    return game


def test_a_whole_battle_against_the_computer_from_home(launch):
    game = launch()
    game.click("#play sea-battle")
    game.wait(0.4)
    game.click("Start the battle")
    scene = game.shell.scene
    game.until(lambda: game.shows("Your shot"))
    game.key("h")
    game.until(lambda: scene.advice)
    assert len(scene.advice) == 100
    cells = [cell for ship in replay(scene.record()).state.fields[1].fleet for cell in ship.cells]
    game.click(scene.places[1].centre(next(c for c in RUSSIAN.grid.cells() if c not in cells)))
    game.until(lambda: game.shows("Chick is firing…"))
    game.until(lambda: game.shows("Your shot"))
    for cell in cells:
        game.click(scene.places[1].centre(cell))
    game.until(lambda: game.shows("You win!"))
    assert {"Fleet sunk in 21 shots", "95%", "Your fleet", "Wow! Will you teach me?"} <= set(game.texts)
    assert {"fire", "splash", "hit", "sink", "win"} <= set(game.sounds)
    game.click("Rematch")
    game.wait(0.4)
    assert game.shell.scene.snapshot.mine == (1,)
    game.click("Last fleet")
    assert tuple(game.shell.scene.placing.editor.ships) == scene.view.fields[0].fleet
    game.key("escape")
    assert game.shows("Next rival: Hare")
    assert game.kind("sea-battle").summary(game.shell.store.library) == "Best: 21 shots · with hints"


def test_the_admiral_is_told_this_players_finished_fleets_and_not_the_present_one(launch, monkeypatch):
    asked = []
    monkeypatch.setattr(Worker, "ask", lambda self, task, question: asked.append((task, question)))
    game, players = launch(size=(800, 560)), (Player(), Player(level="admiral"))
    resume(game, FLEET, OTHER_FLEET, players=players).table.request(Request.RESIGN)
    resume(game, OTHER_FLEET, FLEET, "j10", players=players)
    [question] = [question for task, question in asked if task == "choose_move"]
    assert [view.fields[0].fleet for view in question.past] == [parse_fleet(RUSSIAN, FLEET)]
    assert question.view.fields[0].fleet == ()


def test_the_admiral_is_told_fifty_battles_and_none_between_two_people(launch):
    game = launch(size=(800, 560))
    for players in [(Player(), Player(level="cadet"))] * 52 + [PEOPLE] * 3:
        host = host_after(FLEET, OTHER_FLEET, players=players)
        host.end(0, "resign")
        game.shell.store.library.save(None, host.record, host.match)
    past = game.kind("sea-battle").past_games()
    assert [record.players[1].level for record in past] == ["cadet"] * 50


def test_a_fleet_that_cannot_fit_is_refused_while_it_is_set_up(launch):
    game = launch()
    game.click("#options sea-battle")
    game.click("Custom")
    drag(game, "#size", (400, 300))
    assert game.shows("6×6")
    assert game.shows("This fleet does not fit.")
    game.click("#play")
    assert game.shows("More options")
    game.click("#touching")
    game.click("#play")
    assert game.shell.scene.view.options == SeaBattleOptions(size=6, touching=True)


def test_a_double_click_on_play_does_not_skip_the_placing(launch):
    game = launch()
    game.click("#options sea-battle")
    point = game.locate("#play")
    game.click(point)
    assert game.ui.regions.find("start").rect.collidepoint(point)
    game.click(point)
    assert game.shows("Place your fleet")


def test_dragging_moves_a_ship(placing):
    drag(placing, (190, 128), (462, 740))
    assert Ship((4, 9), 4) in placing.editor.ships
    assert is_water(placing.colour_at((190, 128)))
    assert not is_water(placing.colour_at((462, 740)))


@pytest.mark.parametrize(
    ("cell", "reason"),
    [("a8", "Too close to another ship"), ("i10", "Off the field"), ("a3", "Another ship is in the way")],
)
def test_a_bad_spot_says_why_and_the_ship_goes_back(placing, cell, reason):
    placing.press(spot(placing, "a1"))
    placing.hover(spot(placing, cell))
    red, green, _blue = placing.colour_at(spot(placing, cell))
    assert placing.shows(reason)
    assert red > green
    placing.release(spot(placing, cell))
    assert set(placing.editor.ships) == set(parse_fleet(RUSSIAN, FLEET))


def test_the_dock_takes_ships_and_gives_them_back(placing):
    drag(placing, spot(placing, "a1"), "#dock 1")
    assert placing.shows("×1")
    placing.click("#start")
    assert placing.shows("Place the whole fleet first.")
    placing.click("#dock 2")
    assert placing.shows("No such ship is left in the dock.")
    placing.click("#dock 4")
    assert placing.shows("Left to place: 1")
    placing.click(spot(placing, "j8"), button=3)
    placing.click(spot(placing, "j8"))
    placing.click("#start")
    assert "j7-j10" in placing.table.sent[0]


@pytest.mark.parametrize("how", ["right button", "wheel", "key"])
def test_a_ship_turns_where_it_lies(placing, how):
    point = spot(placing, "h5")
    placing.editor.ships.remove(Ship((6, 6), 1))
    if how == "right button":
        placing.click(point, button=3)
    elif how == "wheel":
        placing.scroll(point, 1)
        placing.scroll(point, 1)
    else:
        placing.hover(point)
        placing.key("r")
    assert Ship((7, 4), 2, vertical=True) in placing.editor.ships


def test_the_turn_button_turns_the_ship_that_was_touched_last(placing):
    placing.click(spot(placing, "g5"))
    placing.click("#turn")
    [turned] = set(placing.editor.ships) - set(parse_fleet(RUSSIAN, FLEET))
    assert (turned.length, turned.vertical) == (2, True)
    assert turned.distance(Ship((6, 4), 2)) <= 1
    check_fleet(RUSSIAN, tuple(placing.editor.ships))


@pytest.mark.parametrize("how", ["button", "in the hand", "no room"])
def test_a_ship_that_is_turned_at_the_edge_stays_on_the_field(placing, how):
    editor = placing.editor
    editor.lay_out((Ship((6, 9), 4), *([Ship((5, 7), 3)] if how == "no room" else [])))
    if how == "button":
        placing.click("#turn")
    elif how == "in the hand":
        placing.click(spot(placing, "h10"))
        placing.key("r")
        placing.click(spot(placing, "h10"))
    else:
        placing.click(spot(placing, "h10"), button=3)
    assert Ship((7, 6), 4, vertical=True) == (editor.hand.at((7, 9)) if how == "no room" else editor.ships[0])


def test_each_players_figures_stand_under_that_players_fleet(launch):
    game = launch()
    table = sit(game, host_after(FLEET, OTHER_FLEET, "j10", "a1", "j10"), None)
    table.host.end(0, "resign")
    table.show("refresh")
    game.wait(2)
    left, right = (game.shell.scene.places[owner].area for owner in (0, 1))
    assert left.left < game.label("SHOT").rect.x < left.right
    assert right.left < game.label("SHOTS").rect.x < game.label("50%").rect.x < right.right


def test_random_with_a_ship_in_hand_gives_one_fleet(placing):
    placing.click(spot(placing, "a1"))
    assert placing.editor.hand
    placing.click("Random")
    assert placing.editor.hand is None
    check_fleet(RUSSIAN, tuple(placing.editor.ships))


def test_a_fleet_is_placed_and_fought_by_keys_alone(launch):
    game = launch()
    table = sit(game, host_after(options=SeaBattleOptions(size=6, ships=(3, 1))), 0)
    game.key("up", *["tab"] * 5, "return")
    assert game.shows("Left to place: 2")
    game.key(*["shift+tab"] * 5)
    game.key("return", "r", "return", "left", "left", "return", "return", "return", "up", "escape")
    game.key("down", "delete", "up", "up", "return", "return", *["tab"] * 8, "return")
    assert table.sent == ["d3-d5 b2"]
    table.play(0, table.sent[0])
    table.play(1, "a1-c1 f6")
    game.wait(0.2)
    game.key("right", "return")
    assert table.sent[1:] == ["e4"]


def test_a_shot_shows_nothing_until_it_lands_and_a_known_cell_keeps_the_turn(launch):
    game = launch()
    scene = resume(game, FLEET, OTHER_FLEET)
    game.click(spot(game, "a9", 1))
    assert is_water(game.colour_at(spot(game, "b9", 1)))
    assert game.shows("Ann, fire!")
    game.wait(0.6)
    assert game.shows("Patrol boat sunk")
    assert game.shows("Sunk! Fire again")
    game.click(spot(game, "b10", 1))
    assert game.shows("You already know what is there.")
    assert scene.view.turn == 0


def test_a_miss_and_a_hit_look_alike_while_the_shell_flies(launch, tmp_path):
    def flight(fleet, folder):
        game = launch(data_dir=tmp_path / folder, size=(800, 560))
        resume(game, FLEET, fleet)
        game.click(spot(game, "j1", 1))
        game.wait(0.2)
        return hash(pixels(game))

    assert flight(FLEET, "miss") == flight(OTHER_FLEET, "hit")


def test_a_refusal_does_not_outlast_the_other_players_turn(launch):
    game = launch(size=(800, 560))
    table = sit(game, host_after(FLEET, OTHER_FLEET, "j10"), 0)
    game.click(spot(game, "a1", 1))
    assert game.shows("It is not your turn.")
    table.play(1, "j10")
    game.send()
    assert not game.shows("It is not your turn.")


def test_a_cyrillic_column_is_not_taken_for_a_digit(launch):
    game = launch(language="ru")
    sit(game, host_after(FLEET, OTHER_FLEET, "h9"), 0)
    assert game.shows("З-9")


def test_classic_names_the_ship_and_passes_the_turn(launch):
    game = launch()
    fleet = "a1-e1 a2-d2 a3-c3 a4-c4 a5-b5"
    table = sit(game, host_after(fleet, fleet, "a5", "j10", options=CLASSIC), 0)
    table.play(0, "b5")
    game.wait(2.5)
    assert game.shows("B5 · Destroyer sunk")
    assert game.shows("Bob is firing…")


def test_the_hint_tells_chances_apart_without_colour(launch):
    game = launch()
    table = sit(game, host_after(FLEET, OTHER_FLEET), 0)
    table.updates.append(Advice((0.6, 0.1) + (0.0,) * 98))
    game.send()
    (x, y), cell = spot(game, "a1", 1), game.shell.scene.places[1].cell
    edge = y + cell * 0.41
    assert game.colour_at((x, edge)) == (255, 255, 255)
    assert is_water(game.colour_at((x + cell, edge)))


def _miss(game):
    game.click(spot(game, "j10", 1))


def _frames(launch, folder, fleets, act):
    """Every frame of a scene, with the water at rest."""
    game = launch(data_dir=folder, size=(800, 560))
    game.shell.change(reduce_motion=True)
    resume(game, *fleets)
    frames, step = [], game.app.step
    game.app.step = lambda *given: (step(*given), frames.append(hash(pixels(game))))
    act(game)
    game.wait(0.5)
    return game, frames


def _catch_up(game):
    _miss(game)
    game.shell.scene.catch_up()
    game.resize((900, 600))


def _continue(game):
    _miss(game)
    game.key("escape")
    game.click("Continue")


def _open(game):
    _miss(game)
    path = game.shell.store.folder / "battle.quadrille"
    write_record(path, game.shell.scene.record())
    game.send(pygame.Event(pygame.DROPFILE, file=str(path)))


def test_opening_a_saved_battle_makes_no_copy_that_could_be_given_up(launch, tmp_path):
    game = launch()
    scene = resume(game, FLEET, OTHER_FLEET, "j1")
    write_record(tmp_path / "battle.quadrille", scene.record())
    scene.table.submit("j2")
    game.send(pygame.Event(pygame.DROPFILE, file=str(tmp_path / "battle.quadrille")))
    assert len(game.shell.store.library.shelf.ids(["sea-battle"])) == 1
    assert game.shell.scene is not scene and game.shell.scene.record().moves[-1].text == "j2"


@pytest.mark.parametrize("act", [_miss, _catch_up, _continue, _open])
def test_at_one_screen_no_frame_of_the_battle_depends_on_either_fleet(launch, tmp_path, act):
    _, first = _frames(launch, tmp_path / "first", (FLEET, OTHER_FLEET), act)
    game, second = _frames(launch, tmp_path / "second", (OTHER_FLEET, FLEET), act)
    assert first == second
    game.wait(0.5)
    assert {"Bob, fire!", "J10 · Miss", "Fleet: Ann", "Fleet: Bob"} <= set(game.texts)
    assert len(game.shell.scene.record().moves) == 3


def test_two_at_one_screen_fire_in_turn_with_no_curtain_and_the_fields_keep_their_sides(launch):
    game = launch()
    scene = resume(game, FLEET, OTHER_FLEET)
    sides = [scene.places[owner].area.x for owner in (0, 1)]
    game.click(spot(game, "j10", 1))
    game.click(spot(game, "j9", 1))
    assert game.shows("The turn has passed.")
    game.click(spot(game, "j8", 0))  # Bob does not wait for Ann's shell.
    game.wait(1)
    game.key("left", "return")
    assert [move.text for move in scene.record().moves[2:]] == ["j10", "j8", "i9"]
    assert [scene.places[owner].area.x for owner in (0, 1)] == sides == sorted(sides)


def test_two_players_place_behind_the_curtain(launch):
    game = launch("sea-battle", setup={"opponent": "person"})
    for name in ("Player 1", "Player 2"):
        game.wait(0.7)
        assert game.shows(f"Pass the screen to {name}")
        game.click("Show my fleet")
        assert game.shows(f"Fleet: {name}")
        assert not game.shows("Last fleet")
        game.click("#start")
    game.wait(0.7)
    assert game.shows("Player 1, fire!")
    assert not game.shell.settings.setups["sea-battle"]["last_fleets"]


def test_the_curtain_falls_again_over_a_fleet_that_was_left_half_placed(launch):
    game = launch("sea-battle", setup={"opponent": "person"})
    game.wait(0.7)
    game.click("Show my fleet")
    game.key("ctrl+n", "escape")
    assert game.shows("Pass the screen to Player 1")


def test_one_seat_waits_for_late_answers(placing):
    game, table = placing, placing.table
    game.click("#start")
    game.wait(0.4)
    game.click("#start")
    assert table.sent == [FLEET]
    table.updates.append(Refused("wrong_fleet"))
    game.send()
    game.key("return")
    assert table.sent == [FLEET, FLEET]
    table.play(0, FLEET)
    game.wait(0.4)
    assert game.shows("Placing ships…")
    game.click(spot(game, "a1", 1))
    assert game.shows("The battle has not begun.")
    table.play(1, OTHER_FLEET)
    game.send()
    assert not game.shows("The battle has not begun.")
    game.click(spot(game, "a1", 1))
    game.click(spot(game, "a1", 1))
    assert table.sent[2:] == ["a1"]


def test_the_other_fleet_arriving_leaves_the_placing_alone_and_a_rematch_starts_anew(placing):
    game, table = placing, placing.table
    game.click("Clear")
    table.play(1, OTHER_FLEET)
    game.send()
    assert game.shows("Left to place: 10")
    table.host.end(1, "resign")
    table.show("refresh")
    game.wait(2)
    assert game.shows("By resignation")
    table.host, table.seat = host_after(), 1
    table.show("start")
    game.send()
    assert game.shows("All placed")


def test_a_watcher_sees_ships_only_at_the_end(launch):
    game = launch()
    table = sit(game, host_after(FLEET, OTHER_FLEET), None)
    assert {"Fleet: Ann", "Fleet: Bob", "Ann is firing…"} <= set(game.texts)
    game.click(spot(game, "a1", 1))
    assert not table.sent
    assert is_water(game.colour_at(spot(game, "b1", 0)))
    assert is_water(game.colour_at(spot(game, "j2", 1)))
    table.host.end(0, "resign")
    table.show("refresh")
    game.wait(2)
    assert game.shows("Victory: Bob")
    assert not is_water(game.colour_at(spot(game, "b1", 0)))
    assert not is_water(game.colour_at(spot(game, "j2", 1)))


def test_fast_shots_shorten_the_computers_turn(launch):
    game = launch()
    table = sit(game, host_after(FLEET, OTHER_FLEET, "j10", players=(Player(), Player(level="cadet"))), 0)
    table.play(1, "a1")
    game.wait(0.5)
    assert "hit" not in game.sounds
    game.wait(1)
    game.click("Fast shots")
    table.play(1, "b1")
    game.wait(0.3)
    assert game.sounds.count("hit") == 2


def test_the_water_moves_and_then_rests(launch):
    game = launch(size=(800, 560))
    sit(game, host_after(FLEET, OTHER_FLEET), 0)

    def moves():
        before = pixels(game)
        game.wait(0.3)
        return pixels(game) != before

    assert moves()
    game.send(dt=21)
    assert not moves()
    game.hover((5, 300))
    assert moves()
    game.shell.change(reduce_motion=True)
    assert not moves()


@pytest.mark.parametrize(
    ("language", "letters"),
    [
        ("en", "ABCDEFGHIJKLMNO"),
        ("ru", "АБВГДЕЖЗИКЛМНОП"),
        ("uk", "АБВГДЕЄЖЗИІКЛМН"),
        ("zh", "ABCDEFGHIJKLMNO"),
    ],
)
def test_the_largest_field_fits_the_smallest_window(launch, language, letters):
    game = launch(size=(800, 560), language=language)
    options = replace(RUSSIAN, size=15, ships=(6, 5, 4, 3, 2, 1))
    fleet = "a1-f1 a3-e3 a5-d5 a7-c7 a9-b9 o15"
    table = sit(game, host_after(options=options), 0)
    for moves in ([], [(0, fleet), (1, fleet), (0, "o15")], [(0, "o1"), (1, "o15")], [(1, "resign")]):
        for seat, move in moves:
            (table.host.end if move == "resign" else table.host.play)(seat, move)
        table.show("refresh")
        game.wait(1.8, step=0.3)
        assert letters in "".join(text for text in game.texts if not text.isdigit())
        assert [label.text for label in game.ui.labels if label.cut] == []
