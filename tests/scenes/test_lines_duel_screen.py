"""Lines Duel in the window, at a table that answers only when the test lets it."""

import time
from collections import deque
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from game.core.record import Move, Player
from game.core.rng import Rng
from game.core.rules import WAIT
from game.rules.lines import LINES, parse_move
from game.rules.lines.pieces import STONE
from game.rules.lines_duel import BOARD
from game.scenes.games.lines_duel.scene import DuelBoards
from game.table.host import Host
from game.table.race import LEAD_IN
from game.table.table import Refused
from tools.screens.lines_duel import under_way


class SlowTable:
    waiting = True

    def __init__(self):
        self.host, self.sent, self.updates = Host(under_way()), [], deque()
        self.host.run_race(True, 0)
        self.show("start")

    def show(self, cause="move"):
        clocks = replace(self.host.clocks(0), at=time.monotonic())
        self.updates.append(replace(self.host.snapshot(cause, 0, (0,)), clocks=clocks))

    def play(self, seat, move):
        self.host.match.play(Move(seat, move))
        self.show()

    def submit(self, move):
        self.sent.append(move)

    def poll(self):
        return self.updates.popleft() if self.updates else None

    def record(self):
        return None

    def close(self):
        pass


@pytest.fixture
def duel(launch):
    game, table = launch(size=(1000, 700)), SlowTable()
    game.shell.push(game.kind("lines-duel").scene(table))
    game.wait(0.5, 0.5)
    return game, table, game.scene(DuelBoards)


def click(game, scene, move):
    for cell in parse_move(move):
        game.click(scene.place.centre(cell))


def own_move(scene):
    return LINES.random_move(scene.position, 0, Rng(1))


def test_moves_show_before_they_are_answered_and_only_once(duel):
    game, table, scene = duel
    stones = scene.position.board.count(STONE) + scene.position.next_colours.count(STONE)
    click(game, scene, first := own_move(scene))
    click(game, scene, second := own_move(scene))
    game.wait(1, 0.25)
    assert table.sent == [first, second] and game.sounds.count("thump") == 1
    assert scene.board.balls.count(STONE) == stones
    assert scene.board.balls[BOARD.grid.offset(parse_move(second)[1])]
    table.play(1, WAIT)
    for move in table.sent:
        table.play(0, move)
    game.send()
    assert not scene.board.busy and scene.board.balls == table.host.match.view(0).sides[0].board


def test_a_picked_ball_outlasts_the_rivals_move_and_a_wait(duel):
    game, table, scene = duel
    game.click(scene.place.centre(cell := parse_move(own_move(scene))[0]))
    for seat in (1, 0):
        table.play(seat, WAIT)
        game.send()
        assert scene.board.selected == cell
    assert game.shows("Keep moving!")


def test_a_move_that_did_not_get_through_is_taken_back_with_the_reason(duel):
    game, table, scene = duel
    before = bytes(scene.board.balls)
    click(game, scene, own_move(scene))
    table.updates.append(Refused("offline"))
    game.send()
    assert scene.board.balls == before and game.shows("There is no connection to the server.")


def test_the_keyboard_plays_while_the_rival_moves(duel):
    game, table, scene = duel
    at, move = (4, 4), own_move(scene)
    for cell in parse_move(move):
        for step, names in ((cell[0] - at[0], ("left", "right")), (cell[1] - at[1], ("up", "down"))):
            game.key(*[names[step > 0]] * abs(step))
        table.play(1, WAIT)
        game.key("return")
        at = cell
    assert table.sent == [move]


def test_one_click_from_home_starts_a_duel_and_later_continues_it(launch, monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: 0.0)
    for module in ("local_race", "table"):
        monkeypatch.setattr(f"game.table.{module}.time", clock)
    game = launch(size=(1000, 700))
    game.open("#duel lines")
    scene = game.scene(DuelBoards)
    assert game.shows("Chick")
    click(game, scene, move := own_move(scene))
    assert game.shows("Wait for “Go!”") and not scene.record().moves
    clock.monotonic = lambda: LEAD_IN
    game.send()
    assert not game.shows("Wait for “Go!”")
    game.open(scene.place.centre(parse_move(move)[1]))
    game.key("escape")
    game.wait(0.6, 0.3)
    game.open("#duel lines")
    assert Move(0, move) in game.scene(DuelBoards).record().moves


@pytest.mark.parametrize("seat", [0, 1])
def test_the_librarys_thumbnail_is_the_players_own_board(launch, monkeypatch, seat):
    game, drawn = launch(size=(1000, 700)), []
    players = (Player("Ann"), Player("Bob", remote=True))[:: -1 if seat else 1]
    host = Host(replace(under_way(), players=players))
    host.end(0, "resign")
    game.shell.progress.save("duel", host.record, host.match)
    monkeypatch.setattr(game.kind("lines-duel"), "draw_position", lambda ui, rect, view: drawn.append(view))
    game.open("#library")
    game.until(lambda: drawn)
    assert drawn[0].sides[0] == host.match.view(None).sides[seat]
