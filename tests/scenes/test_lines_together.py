"""With seed 1 at 1280×800, a cell of the lattice is 37 units wide, and the agent enters at cell (8, 18)."""

import dataclasses
import time

import pygame
import pytest

from game.net.client import Setup
from game.rules.lines import GRID, ColorLines
from game.rules.lines_together.lattice import cell_of
from game.scenes.games.lines_together.room import RoomScene
from game.scenes.games.lines_together.scene import TogetherScene
from game.scenes.network import entry
from tests.server.rig import Rig
from tools.driver import key_events
from tools.screens.together import play_alone

BALLS = {"c9": 1, "e8": 3, "e7": 3, "e6": 3, "e5": 3, "g9": 3, "a1": 2, "b1": 4, "a2": 4}


@pytest.fixture(autouse=True)
def known_board(monkeypatch):
    start, board = ColorLines.start, bytearray(81)
    for name, colour in BALLS.items():
        board[GRID.offset(GRID.parse(name))] = colour

    def deal(rules, options, seed):
        next_cells = ((8, 0), (8, 1), (8, 2))
        return dataclasses.replace(start(rules, options, seed), board=bytes(board), next_cells=next_cells)

    monkeypatch.setattr(ColorLines, "start", deal)


@pytest.fixture
def rig(tmp_path):
    with Rig(tmp_path) as rig:
        rig.serve()
        yield rig
    assert not rig.logged("fault")


def place(game, name):
    return game.scene(TogetherScene).ground.centre(cell_of(GRID.parse(name)))


def run(game, seconds):
    """Without drawing every frame."""
    game.send(pygame.Event(pygame.WINDOWMINIMIZED))
    game.wait(seconds, step=0.025)
    game.send(pygame.Event(pygame.WINDOWRESTORED), dt=0)


def enter(launch, rig, address=None):
    game = launch(size=(800, 560))
    entry.join(game.shell, address or rig.address, "Tom")
    client = game.shell.session.client
    game.until(lambda: client.status.state == "connected")
    client.enter(3, Setup("lines-together"))
    game.until(lambda: isinstance(game.shell.scene, RoomScene))
    game.send(dt=0.5)
    return game


def test_a_tap_is_one_step_and_a_held_key_walks_eight_cells_a_second(launch):
    game = launch("lines-together")
    assert game.shows("1 / 3 · WALK")
    down, up = key_events("up")
    game.send(down)
    assert game.shows("x 8 · y 17")
    run(game, 0.125)
    game.send(up)
    game.key("left")
    assert game.shows("Agents walk only between the places.")
    assert game.shows("x 8 · y 17")
    game.send(down)
    run(game, 0.3)
    before = game.scene(TogetherScene).view.agents[0].cell[1]
    game.send(down)  # The system's own repeat.
    run(game, 1.5)
    assert before - game.scene(TogetherScene).view.agents[0].cell[1] == pytest.approx(12, abs=1)


def test_keys_pick_and_call_a_ball_and_say_why_not(launch):
    game = launch("lines-together")
    game.key("ctrl+up")
    assert game.shows("There is no place that way.")
    game.key("right", "ctrl+up")
    run(game, 0.3)
    assert game.shows("Nobody has picked a ball yet.")
    game.key("right", "right", "right", "right", "shift+up")
    run(game, 0.7)
    assert game.shows("Player picked the green ball at G9")
    game.key("left", "left", "left", "left", "ctrl+up", "ctrl+up")
    run(game, 0.7)
    assert game.shows("Player calls G9 to E9")
    assert game.shows("Wait until the ball has landed.")
    run(game, 2)
    assert game.shows("A line! +10 for the team")
    assert {"select", "roll", "clear"} <= set(game.sounds)
    assert not game.shows("/ 3")


def test_two_clicks_move_a_ball_as_in_color_lines_and_a_blocked_call_is_told(launch):
    game = launch("lines-together")
    game.key("right")
    run(game, 0.1)
    game.click((568, 718))
    game.click((420, 718))
    run(game, 3.5)
    assert game.shows("A line! +10 for the team")
    game.click(place(game, "a1"))
    run(game, 3.5)
    game.click(place(game, "c3"))
    run(game, 1.2)
    assert game.shows("No path from A1 to C3")
    assert game.shows("No way through")


def test_a_clicked_walk_waits_at_a_lit_path_and_keys_do_not(launch):
    for by_mouse in (True, False):
        game = launch("lines-together")
        scene = game.scene(TogetherScene)
        game.click(place(game, "c9"))
        run(game, 0.6)
        game.click(scene.ground.centre((9, 18)))
        run(game, 0.8)
        game.key("ctrl+up")
        if by_mouse:
            game.click(scene.ground.centre((8, 16)))
        else:
            game.key("left", "left", "left", "up")
        run(game, 0.6)
        assert scene.agent.cell == ((8, 18) if by_mouse else (6, 17))
        run(game, 1.2)
        assert scene.agent.cell == ((8, 16) if by_mouse else (6, 17))
        assert scene.agent.life == ("alive" if by_mouse else "crushed")
    assert game.shows("The ball crushed Player")
    run(game, 3)
    assert (scene.agent.cell, scene.agent.life) == ((8, 18), "alive")


def test_a_click_on_a_ball_that_rolls_away_does_not_become_a_call(launch):
    game = launch("lines-together")
    game.click(place(game, "c9"))
    game.click(place(game, "f9"))
    run(game, 1.5)
    assert game.scene(TogetherScene).view.roll
    game.click(place(game, "c9"))
    run(game, 2.5)
    assert game.shows("That ball is no longer there.")


def test_what_was_seen_stays_dimly_also_after_continuing_and_a_still_world_draws_nothing(launch):
    game = launch("lines-together")
    unseen, seen = game.colour_at(place(game, "a1")), game.colour_at(place(game, "c9"))
    game.click(game.scene(TogetherScene).ground.centre((16, 4)))
    run(game, 4)
    remembered = game.colour_at(place(game, "c9"))
    assert unseen[0] < remembered[0] < seen[0] * 0.7
    game.wait(1)
    game.ui.surface.fill((1, 2, 3))
    game.wait(1)
    assert game.colour_at((640, 400)) == (1, 2, 3)

    again = launch()
    assert not again.shows("Lines Together")
    for control in ("#options lines", "#together", "#continue"):
        again.open(control)
    assert again.shows("x 16 · y 4")
    assert again.colour_at(place(again, "c9")) == remembered


def test_a_finished_game_enters_the_top_ten(launch):
    game = launch(size=(800, 560))
    game.shell.change(name="Ann")
    game.start("lines-together", fog=False)
    game.click(place(game, "g9"))
    game.click(place(game, "e9"))
    run(game, 3.5)
    play_alone(game, 999)
    game.wait(2, step=0.5)
    assert game.shows("Game over: the board is full")
    [score] = game.shell.store.library.top_ten("lines-together", "clear")
    assert (score.name, score.points) == ("Ann", game.scene(TogetherScene).view.score)
    assert [result.score for result in game.shell.progress.history().results.values()] == [score.points]


def test_with_150_ms_of_delay_the_own_agent_answers_at_once_and_never_slips_back(launch, rig):
    proxy = rig.proxy()
    game = enter(launch, rig, proxy.address)
    scene, proxy.delay = game.scene(RoomScene), 0.15
    game.key("up")
    game.send()
    assert game.shows("x 8 · y 17")
    assert (scene.agent.cell, scene.stage.figures[0].at[1] < 18) == ((8, 18), True)
    game.key("up", "up", "up")
    heights, deadline = [], time.monotonic() + 15
    while scene.agent.cell != (8, 14) and time.monotonic() < deadline:
        time.sleep(0.03)
        game.send(dt=0.03)
        heights.append(scene.stage.figures[0].at[1])
    assert scene.agent.cell == (8, 14)
    assert heights == sorted(heights, reverse=True)
    assert min(heights) >= 14


def test_a_team_talks_marks_saves_and_leaves(launch, rig):
    game, bot = enter(launch, rig), rig.bot("Діма")
    bot.send("enter", room=3)
    game.until(lambda: game.shows("x 10 · y 0"))
    for keys, expected in (
        (["tab"], {"scope": "room"}),
        (["tab", "tab"], {"scope": "private", "to": "Діма"}),
    ):
        game.key(*keys, "m")
        game.type("m")
        game.key("return")
        assert expected.items() <= bot.expect("said", text="m").items()
    assert game.shell.settings.music_on
    bot.send("chat", text="Stand clear", scope="private", to="Tom")
    game.until(lambda: game.shows("Діма to you"))
    game.key("tab", "escape", "up")
    game.click(place(game, "a1"), button=3)
    game.until(lambda: game.scene(RoomScene).agent.mark == (0, 0))
    game.key("space", "up", "space")
    game.until(lambda: game.scene(RoomScene).agent.mark == (4, 7))
    game.key("f6")
    assert game.ui.regions.focus == "save"
    game.key("ctrl+s")
    game.until(lambda: game.shows("Tom saved the game."))
    game.key("escape")
    assert game.shows("Leave the game?")
    game.open("#answer 1")
    game.until(lambda: game.shows("1 of 8 agents · score 0"))
    game.open("#create")
    game.click("#game lines-together")
    game.until(lambda: game.shows("Tom, Діма"))
    game.click("#saved 0")
    game.until(lambda: game.shows("Lines Together · Room 1"))
    assert game.shows("left the game")


def test_a_click_on_a_ball_leaves_the_agent_on_a_crossing(launch):
    game = launch()
    game.start("lines-together", fog=False)
    game.click(place(game, "e8"))
    run(game, 1.5)
    scene = game.scene(TogetherScene)
    x, y = scene.agent.cell
    assert scene.view.active.cell == GRID.parse("e8") and x % 2 == y % 2 == 0


def test_a_team_hears_the_whole_server_and_answers_an_outsider(launch, rig):
    game, ann = enter(launch, rig), rig.bot("Ann")
    ann.send("chat", text="Pizza is here", scope="everyone")
    game.until(lambda: game.shows("Ann to everyone") and game.shows("Pizza is here"))
    ann.send("chat", text="Coming?", scope="private", to="Tom")
    game.until(lambda: game.shows("Coming?"))
    for tabs, scope in ((2, "private"), (3, "everyone")):
        game.key(*["tab"] * tabs)
        game.type("Yes")
        game.key("return")
        ann.expect("said", sender="Tom", text="Yes", scope=scope)


def test_the_remembered_board_outlasts_the_window(launch, rig):
    game = enter(launch, rig)
    game.key(*["left"] * 6)
    game.until(lambda: game.scene(RoomScene).view.sign(GRID.parse("f9")) == "?")
    game.close()
    game = launch(size=(800, 560))
    entry.join(game.shell, rig.address, "Tom")
    game.until(lambda: isinstance(game.shell.scene, RoomScene), patience=15)
    scene = game.scene(RoomScene)
    assert scene.view.sign(GRID.parse("f9")) == "?" and scene.team.memory.sign(GRID.parse("f9")) == "."
