"""Computer teammates, and what the host does for a team, on known boards."""

import dataclasses

import pytest

from game.ai.cast import Rival, seat_name
from game.ai.cast.phrases import Phrase
from game.core.record import Player
from game.rules.catalogue import new_record, replay
from game.rules.lines import LINES, ColorLines
from game.rules.lines_together import BOARD, LINES_TOGETHER, PLACES, TogetherOptions
from game.rules.lines_together.commands import opening_seed
from game.rules.lines_together.lattice import route, sides
from game.rules.lines_together.sight import BALLS
from game.table.crew import Crew
from game.table.seats import own_seat
from game.table.team import SoloTable
from game.table.team_host import TeamHost

GREENS = {"e2": 3, "e3": 3, "e4": 3, "e5": 3, "a9": 3, "i1": 1, "g7": 7}
FOX, OWL = seat_name(Rival.FOX), seat_name(Rival.OWL)


class Game:
    def __init__(self, *names, **options):
        self.host = TeamHost(new_record(LINES_TOGETHER.game, TogetherOptions(**options), 1))
        for name in names:
            self.host.join(name, 0)
        self.crew, self.news, self.refusals = Crew(self.host, 1), {}, []

    def run(self, seconds):
        for _ in range(round(20 * seconds)):
            self.refusals += [(seat, one.code) for seat, one in self.host.run(self.host.world.tick + 1)]
            self.crew.act()
            self.news |= {news.serial: news for news in self.host.world.news}

    def do(self, seat, *commands):
        for command in commands:
            self.host.order(seat, 0, command)
            self.run(0.15)

    def walk(self, seat, *cells):
        self.do(seat, *route(self.host.world.agents[seat].cell, cells))

    def reach(self, seat, name):
        self.walk(seat, *sides(PLACES.parse(name)))
        self.do(seat, f"reach {name}")

    def moves(self, kind="landed"):
        found = [news for news in self.news.values() if news.kind == kind]
        return [f"{PLACES.name(news.start)}-{PLACES.name(news.goal)}" for news in found]

    @property
    def said(self):
        return [remark.phrase for remark in self.crew.remarks]


@pytest.fixture
def known_board(monkeypatch):
    start, board = ColorLines.start, bytearray(81)
    for name, colour in GREENS.items():
        board[PLACES.offset(PLACES.parse(name))] = colour

    def deal(rules, options, seed):
        next_cells = ((8, 3), (8, 4), (8, 5))
        return dataclasses.replace(start(rules, options, seed), board=bytes(board), next_cells=next_cells)

    monkeypatch.setattr(ColorLines, "start", deal)


def test_a_teammate_finds_a_line_in_the_fog_and_waits_for_the_person_to_begin(known_board):
    game = Game("Ann", OWL)
    game.run(15)
    line = game.said[-1]
    assert (game.said[0].code, line.code, line.start) == ("hello", "line", "a9") and not game.news
    assert game.host.world.agents[1].mark == PLACES.parse(line.goal)
    game.do(0, "left")
    game.run(12)
    assert game.moves()[0] == f"a9-{line.goal}" and game.host.world.lines.score == 10
    game.run(35)
    moved = game.moves()
    game.run(15)
    assert game.moves() == moved and game.said[-1] == Phrase("waiting")


@pytest.mark.parametrize("ball_each", [False, True])
def test_a_teammate_brings_the_best_ball_to_a_mark_or_the_one_that_is_picked(known_board, ball_each):
    game = Game("Ann", FOX, OWL, ball_each=ball_each)
    game.run(6)
    game.do(0, "mark e6")
    game.run(12)
    assert game.moves()[0] == "a9-e6" and Phrase("fetching", 3, "a9", "e6") in game.said
    game = Game("Ann", FOX, OWL, ball_each=ball_each)
    game.do(0, *["right"] * 4, *["up"] * 5, "reach g7", "up")
    game.run(8)
    assert [news.seat for news in game.news.values()] == [0]
    game.do(0, "mark e6")
    game.run(12)
    assert game.moves()[0] == "g7-e6"


def test_a_teammate_rolls_no_ball_over_a_person(known_board):
    game = Game("Ann", OWL, fog=False)
    game.reach(0, "a9")
    game.walk(0, (2, 17))
    game.do(0, "mark b9")
    game.run(10)
    assert game.moves("called") == [] and game.said[-1] == Phrase("stand_clear", goal="b9")
    game.do(0, "down")
    game.run(2)
    assert game.moves() == ["a9-b9"]


def test_computers_alone_score_without_crushing_each_other_and_their_record_replays(known_board):
    game = Game(FOX, OWL, seat_name(Rival.DRAGON))
    game.run(35)
    assert game.host.world.lines.score > 0 and not game.moves("crushed")
    assert replay(game.host.record).state.lines == game.host.world.lines


def test_a_game_alone_goes_on_with_its_teammates_where_they_stood():
    players = tuple(map(Player, ["", FOX, OWL] + [""] * 5))
    table = SoloTable(new_record(LINES_TOGETHER.game, TogetherOptions(), 1, players), "", lambda *_: None)
    table.pass_time(2)
    record = table.record()
    again = SoloTable(record, "", lambda *_: None)
    assert again.record() == record and len(again.crew.mates) == 2 and own_seat(record.players) == 0


def test_a_call_does_not_move_a_ball_that_has_just_changed(known_board):
    game = Game("Bob", "Tom")
    game.walk(1, *sides(PLACES.parse("i1")))
    game.reach(0, "g7")
    game.do(1, "reach i1")
    game.reach(0, "g9")
    game.do(0, "reach g9")
    assert game.refusals == [(0, "ball_changed")] * 2 and game.moves("called") == []
    game.run(0.6)
    game.do(0, "reach g9")
    assert game.moves("called") == ["i1-g9"] and game.host.record.rules_version == 1


def test_with_a_ball_each_everybody_calls_their_own(known_board):
    game = Game("Bob", "Tom", ball_each=True)
    game.walk(1, (17, 0))
    game.reach(0, "g7")
    game.do(1, "reach i1")
    game.reach(0, "g9")
    game.run(2)
    assert game.moves() == ["g7-g9"] and game.host.view(0).ball_of(0) is None
    game.reach(1, "h1")
    game.run(2)
    assert game.moves() == ["g7-g9", "i1-h1"] and game.host.record.rules_version == 2
    assert replay(game.host.record).state.lines == game.host.world.lines


def test_a_newcomer_in_a_leavers_seat_is_not_named_in_old_news(known_board):
    game = Game(*"ABCDEFGH")
    game.reach(0, "g7")
    game.host.leave(0, game.host.world.tick)
    assert len(game.host.view(1).news) == 1
    assert game.host.join("Newcomer", game.host.world.tick) == 0 and game.host.view(1).news == ()
    game.reach(0, "g7")
    assert [news.serial for news in game.host.view(1).news] == [2]


def test_the_first_three_agents_start_in_sight_of_a_ball():
    def blind(seed):
        host = TeamHost(new_record(LINES_TOGETHER.game, TogetherOptions(), seed))
        return any(not set(BALLS) & set(host.view(host.join(name, 0)).places) for name in "ABC")

    assert blind(1) and not any(blind(opening_seed(seed)) for seed in range(5))
    assert len({LINES.start(BOARD, opening_seed(seed)).board for seed in range(5)}) == 5
