import json
import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from game.net import messages as wire
from game.net.checks import Checker, ProtocolError
from game.net.tournament_news import TournamentNews
from tests.server.rig import NOUGHTS, until

QUICK = {"break_seconds": 0.01, "computer_pause_seconds": 0}
OPEN = f"tournament open tic-tac-toe 60+1 {json.dumps(NOUGHTS['options'])}"


def enter(rig, *names):
    bots = [rig.bot(name, up_to=2) for name in names]
    for bot in bots:
        bot.send("register")
        standings(bot, lambda now: bot.name in [row["name"] for row in now["standings"]])  # noqa: B023
    return bots


def standings(bot, condition):
    while not ((now := bot.expect("standings")["tournament"]) and condition(now)):
        pass
    return now


def rows(now, *fields):
    return [tuple(row[field] for field in ("name", *fields)) for row in now["standings"]]


def seated(*bots):
    """By seat, once their game has begun."""
    return sorted(bots, key=lambda bot: bot.expect("state", cause="start")["seat"])


def ended(now):
    return now["stage"] == "over"


@pytest.fixture
def hall(rig):
    def serve(**limits):
        rig.serve(**QUICK | limits)
        rig.server.command(OPEN)
        until(lambda: rig.logged("tournament_opened"))

    return serve


def test_a_round_robin_is_seated_and_scored_through_a_restart(rig, hall):
    hall()
    ann, bob, cy = enter(rig, "Ann", "Bob", "Cy")
    rig.server.command("tournament start")
    first, second = seated(bob, cy)
    assert standings(ann, lambda now: now["round"])["pairings"][1]["marks"] == ["rest"]
    first.play("b2", second)
    assert first.refusal("ask", request="undo", revision=first.state["revision"]) == "in_tournament"
    rig.stop()
    rig.serve(port=rig.address.port, **QUICK)
    ann = rig.bot("", token=ann.token, up_to=2)
    assert (ann.name, ann.expect("standings")["tournament"]["stage"]) == ("Ann", "paused")
    bob, cy = (rig.bot("", token=bot.token, up_to=2) for bot in (bob, cy))
    assert cy.expect("state")["view"]["moves"] == [[1, 1]]
    cy.ask("resign")
    seated(ann, bob)
    bob.ask("resign")
    seated(ann, cy)
    cy.send("leave")
    assert rows(standings(ann, ended), "place", "points", "marks") == [
        ("Ann", 1, 2, ["rest", "won", "won"]),
        ("Bob", 2, 1, ["won", "lost", "rest"]),
        ("Cy", 3, 0, ["lost", "rest", "lost"]),
    ]
    assert rig.logged("tournament_won") == [{"players": "Ann"}]


def test_who_misses_two_rounds_is_no_longer_paired(rig, hall):
    hall(no_show_seconds=0.01)
    ann, *others = enter(rig, "Ann", "Bob", "Cy", "Di")
    for bot in others:
        bot.connection.close()
    until(lambda: len(rig.logged("left")) == 3)
    assert rig.bot("Bob").name == "Bob2"
    rig.server.command("tournament start")
    now = standings(ann, ended)
    assert rows(now, "marks")[0] == ("Ann", ["walkover", "walkover"])
    assert [presence for _, presence in rows(now, "presence")] == ["here", *["withdrawn"] * 3]


def test_a_player_who_stays_away_loses_without_a_claim(rig, hall):
    hall(hold_seconds=0.01)
    ann, bob = enter(rig, "Ann", "Bob")
    rig.server.command("tournament start")
    seated(ann, bob)
    bob.connection.close()
    assert rows(standings(ann, ended), "marks") == [("Ann", ["won"]), ("Bob", ["lost"])]


def test_a_player_in_another_game_is_waited_for_and_a_stopped_game_is_played_again(rig, hall):
    hall()
    ann, bob = enter(rig, "Ann", "Bob")
    for bot in (bob, eve := rig.bot("Eve")):
        bot.send("enter", room=7)
        bot.send("start")
    seated(bob, eve)
    rig.server.command("tournament start")
    assert standings(ann, lambda now: now["round"])["pairings"][0]["room"] == 0
    bob.ask("resign")
    seated(ann, bob)
    rig.server.command("stop 1")
    seated(ann, bob)
    ann.ask("resign")
    assert rows(standings(ann, ended), "points") == [("Bob", 1), ("Ann", 0)]


def test_a_latecomer_is_paired_until_half_of_the_rounds_have_begun(rig, hall):
    hall()
    ann, bob, cy = enter(rig, "Ann", "Bob", "Cy")
    rig.server.command("tournament start")
    seated(bob, cy)
    [di] = enter(rig, "Di")
    cy.ask("resign")
    assert len(standings(di, lambda now: now["round"] == 2)["pairings"]) == 2
    for bot in (ann, bob, cy, di):
        if bot is di or bot.expect("state", cause="start"):
            bot.send("leave")
    standings(ann, lambda now: now["round"] == 3)
    assert rig.bot("Eve", up_to=2).refusal("register") == "entries_closed"


def test_the_host_enters_a_version_1_client_which_hears_only_of_its_games(rig, hall):
    hall()
    [ann], old = enter(rig, "Ann"), rig.bot("Old")
    rig.server.command("tournament add old")
    rig.server.command("tournament start")
    seated(ann, old)
    ann.ask("resign")
    old.expect("where", room=None)
    assert until(lambda: rig.logged("tournament_won")) == [{"players": "Old"}]
    assert "standings" not in {json.loads(line)["type"] for line in old.heard}


def test_a_removed_player_is_withdrawn(rig, hall):
    hall()
    ann, _ = enter(rig, "Ann", "Bob")
    rig.server.command("kick Bob")
    assert rows(standings(ann, lambda now: len(now["standings"]) == 1 and rig.logged("kicked"))) == [("Ann",)]


def test_a_spectator_gets_each_board_as_a_watcher_may_see_it(rig, hall):
    hall()
    ann, bob = enter(rig, "Ann", "Bob")
    screen = rig.bot("Projector", up_to=2)
    screen.send("spectate")
    rig.server.command("tournament start")
    first, second = seated(ann, bob)
    first.play("a1", second)
    while not (board := screen.expect("board"))["state"]["view"]["moves"]:
        pass
    assert (board["pairing"], board["state"]["seat"]) == (0, None)
    checker = Checker()
    for line in screen.heard:
        checker.read(line)
    with pytest.raises(ProtocolError):
        checker.read(json.dumps(board | {"room": board["room"] | {"setup": {"game": "gomoku"}}}))


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ("start", "no tournament"),
        ("open chess 60", "unknown game"),
        ("open lines-together 60", "not for two"),
        ("open gomoku 0", "bad clock"),
        ("open gomoku 60 {", "bad options"),
    ],
)
def test_a_bad_order_names_its_cause(rig, order, cause):
    rig.serve()
    rig.server.command(f"tournament {order}")
    assert until(lambda: rig.logged("tournament_refused")) == [{"cause": cause}]


def test_a_client_drops_the_live_boards_if_a_server_changes_the_game_under_them():
    news = TournamentNews(print, print)
    first = wire.Tournament("a" * 16, wire.Setup("gomoku"), "round", False, 1, 3, False, (), ())
    news.hear(wire.Standings(first), None, 0)
    news.boards[0] = "a board of Gomoku"
    news.hear(wire.Standings(replace(first, stage="break")), None, 0)
    assert news.boards
    news.hear(wire.Standings(replace(first, setup=wire.Setup("sea-battle"))), None, 0)
    assert not news.boards


@pytest.mark.parametrize("damage", [("tic-tac-toe", "chess"), ('"size":2', '"size":3'), ("[1,0]", "[1,7]")])
def test_a_stored_tournament_that_makes_no_sense_does_not_stop_the_server(rig, hall, damage):
    hall()
    bots = enter(rig, "Ann", "Bob")
    rig.server.command("tournament start")
    seated(*bots)
    rig.stop()
    with closing(sqlite3.connect(rig.file)) as connection, connection:
        connection.execute("UPDATE notes SET note = replace(replace(note, '[0,1]', '[1,0]'), ?, ?)", damage)
    rig.serve(port=rig.address.port)
    assert rig.logged("tournament_damaged") == [{}]
    assert rig.bot("", token=bots[0].token).expect("state")["outcome"] is None
