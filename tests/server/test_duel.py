import json

import pytest

from tests.server.rig import NOUGHTS, SMALL_SEA


def test_the_game_begins_when_both_have_pressed_start_and_seat_zero_moves_first(rig):
    rig.serve()
    ann, bob = rig.bot("Ann"), rig.bot("Bob")
    ann.send("create", setup={"options": {"first": 1}})
    ann.send("start")
    ann.send("start", ready=False)
    assert ann.refusal("play", move="h8", revision=0) == "no_game"
    bob.send("enter", room=1)
    bob.send("start")
    assert bob.refusal("play", move="h8", revision=0) == "no_game"
    ann.send("start")
    state = ann.expect("state")
    assert (state["cause"], state["to_act"], state["view"]["options"]["first"]) == ("start", [0], 0)


def test_bad_moves_are_refused_and_change_nothing(rig):
    rig.serve()
    black, white = rig.bots_playing()
    watcher = rig.bot("Eve", watching=1)
    assert white.refusal("play", move="h8", revision=1) == "not_your_turn"
    assert watcher.refusal("play", move="h8", revision=1) == "not_seated"
    for move, code in [("z99", "off_board"), ("\x1b[2J", "malformed_move"), ("draw", "malformed_move")]:
        assert black.refusal("play", move=move, revision=1) == code
    assert black.refusal("play", move="h8", revision=2) == "stale_move"
    black.play("h8", white)
    assert black.refusal("play", move="h8", revision=1) == "not_your_turn"
    assert white.refusal("play", move="h8", revision=2) == "occupied"
    white.play("h9", black)
    assert black.refusal("play", move="a1", revision=1) == "stale_move"
    assert black.state["view"]["moves"] == [[7, 7], [7, 6]]


def test_fleets_are_placed_at_once_but_a_second_shot_needs_the_first_one_seen(rig):
    rig.serve()
    first, second = rig.bots_playing(SMALL_SEA)
    second.send("play", move="a1-a2 f6", revision=1)
    first.expect("state", revision=2)
    first.send("play", move="a1-b1 f6", revision=1)
    first.expect("state", revision=3)
    first.play("a1")
    assert first.state["to_act"] == [0]
    assert first.refusal("play", move="a2", revision=3) == "stale_move"
    assert first.refusal("ask", request="undo", revision=4) == "undo_off"


def test_a_take_back_needs_consent_and_cannot_be_begged_for(rig):
    rig.serve()
    black, white = rig.bots_playing()
    black.play("h8", white)
    black.ask("undo")
    white.expect("state", offer={"request": "undo", "seat": 0})
    assert black.refusal("answer", request="undo", accept=True, revision=2) == "no_offer"
    assert white.refusal("answer", request="draw", accept=True, revision=2) == "no_offer"
    white.send("answer", request="undo", accept=False, revision=2)
    assert black.expect("error")["code"] == "declined"
    assert black.refusal("ask", request="undo", revision=2) == "already_declined"
    white.play("h9", black)
    black.ask("undo")
    white.expect("state", offer={"request": "undo", "seat": 0})
    white.send("answer", request="undo", accept=True, revision=3)
    state = black.expect("state", cause="undo")
    assert (state["view"]["moves"], state["revision"], state["offer"]) == ([], 4, None)
    assert black.refusal("ask", request="hint", revision=4) == "not_offered"


def test_a_draw_offer_outlasts_its_senders_move_only(rig):
    rig.serve()
    black, white = rig.bots_playing()
    black.ask("draw")
    black.play("h8", white)
    assert white.state["offer"] == {"request": "draw", "seat": 0}
    white.play("h9", black)
    assert white.state["offer"] is None
    black.ask("draw")
    white.ask("draw")
    assert black.expect("state", revision=4)["outcome"] == {"winner": None, "reason": "draw"}


def test_an_offer_lapses_when_its_sender_drops(rig):
    rig.serve()
    black, white = rig.bots_playing()
    black.ask("draw")
    white.expect("state", offer={"request": "draw", "seat": 0})
    black.connection.close()
    assert white.expect("state", offer=None)["away"] == [{"seat": 0, "claim_in": 120}]
    assert white.refusal("answer", request="draw", accept=True, revision=1) == "no_offer"
    assert white.refusal("ask", request="claim", revision=1) == "too_early"


def test_the_win_is_claimed_after_the_hold_and_the_loser_still_gets_the_game(rig):
    rig.serve(hold_seconds=0.05)
    black, white = rig.bots_playing()
    black.connection.close()
    assert "claim" in white.expect("state", away=[{"seat": 0, "claim_in": 0}])["allowed"]
    white.ask("claim")
    assert white.expect("state", revision=2)["outcome"] == {"winner": 1, "reason": "leave"}
    assert white.expect("where")["room"]["stage"] == "waiting"
    result = rig.bot(black.name, token=black.token).expect("result")
    assert (result["seat"], result["record"]["moves"]) == (0, [[0, "leave"]])


def test_leaving_loses_and_frees_the_seat(rig):
    rig.serve()
    black, white = rig.bots_playing()
    assert black.refusal("enter", room=2) == "in_game"
    black.send("leave")
    assert white.expect("state", revision=2)["outcome"] == {"winner": 1, "reason": "leave"}
    room = white.expect("where")["room"]
    assert (room["stage"], [player["name"] for player in room["players"]]) == ("waiting", [white.name])


def test_the_server_keeps_the_clocks(rig):
    rig.serve()
    black, white = rig.bots_playing(NOUGHTS | {"clock": {"seconds": 1, "increment": 5}})
    black.play("a1", white)
    clock = white.state["clock"]
    assert clock["running"] == 1
    assert 5000 < clock["left_ms"][0] <= 6000
    state = black.expect("state", revision=3)
    assert state["outcome"] == {"winner": 0, "reason": "timeout"}
    assert state["clock"] == {"left_ms": [clock["left_ms"][0], 0], "running": None}


def overheard(rig, hidden_fleet):
    """Every byte sent to the opponent, to a watcher and to the fleet's owner, across a reconnection."""
    rig.serve(lobby_seconds=1000)
    owner, opponent = rig.bots_playing(SMALL_SEA)
    watcher = rig.bot("Eve", watching=1)
    owner.play(hidden_fleet, opponent, watcher)
    opponent.play("a1-a2 f6", owner, watcher)
    for shooter, cell in [(owner, "c3"), (opponent, "a1"), (opponent, "c6"), (owner, "c4")]:
        shooter.play(cell, *(bot for bot in (owner, opponent, watcher) if bot is not shooter))
    assert opponent.refusal("play", move="a1", revision=7) == "known_cell"
    opponent.connection.close()
    watcher.expect("state")
    returned = rig.bot(opponent.name, token=opponent.token)
    returned.expect("state")
    watcher.expect("state", away=[])
    watcher.connection.close()
    returned.expect("where")
    returned_watcher = rig.bot("Eve", watching=1)
    returned_watcher.expect("state")
    returned_watcher.send("browse")
    returned_watcher.expect("lobby")
    rig.stop()
    bots = (opponent, returned, watcher, returned_watcher, owner)
    return [[line.replace(bot.token, "TOKEN") for line in bot.heard] for bot in bots]


def test_unseen_ships_change_no_byte_on_the_wire(rig):
    *others, owner = overheard(rig, "a1-a2 f1")
    *others_again, owner_again = overheard(rig, "a1-b1 e4")
    assert others == others_again
    assert all(any(json.loads(line)["type"] == "state" for line in lines) for lines in others)
    assert owner != owner_again


@pytest.mark.parametrize(
    ("setup", "code"),
    [
        ({"game": "lines"}, "unknown_game"),
        ({"options": {"width": 5000}}, "bad_options"),
        ({"options": {"\x07": 1}}, "bad_options"),
        ({"game": "sea-battle", "options": {"size": 6, "ships": [6] * 6}}, "fleet_does_not_fit"),
        ({"clock": {"seconds": 0}}, "malformed"),
    ],
)
def test_a_bad_setup_opens_no_room(rig, setup, code):
    rig.serve()
    bot = rig.bot("Ann")
    assert bot.refusal("create", setup=setup) == code
    assert not rig.logged("room_opened")
    assert "u0007" not in bot.heard[-1]
