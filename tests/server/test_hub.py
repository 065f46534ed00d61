from tests.server.rig import until


def test_a_taken_name_gets_a_number(rig):
    rig.serve()
    names = [rig.bot(name).name for name in ("Tom", "tom", " To\x00m\u202e ", "x" * 30, "x" * 20)]
    assert names == ["Tom", "tom2", "Tom3", "x" * 20, "x" * 19 + "2"]


def test_a_third_player_is_told_that_the_room_is_full_and_may_watch(rig):
    rig.serve(watchers=1)
    black, _ = rig.bots_playing(room=7)
    eve = rig.bot("Eve")
    assert eve.refusal("enter", room=7) == "room_full"
    assert eve.refusal("enter", room=8, watch=True) == "no_such_room"
    eve.send("enter", room=7, watch=True)
    assert (eve.expect("state")["seat"], eve.state["allowed"]) == (None, [])
    black.expect("where", watchers=["Eve"])
    assert rig.bot("Sam").refusal("enter", room=7, watch=True) == "too_many_watchers"


def test_the_lobby_is_paged_and_kept_current(rig):
    rig.serve()
    viewer = rig.bot("Viewer")
    bots = [rig.bot("Ann") for _ in range(22)]
    for bot in bots:
        bot.send("create", setup={})
        bot.expect("where", seated=True)
    assert [room["number"] for room in viewer.expect("lobby", room_count=22)["rooms"]] == list(range(1, 21))
    viewer.send("browse", rooms_page=9)
    assert [room["number"] for room in viewer.expect("lobby", rooms_page=1)["rooms"]] == [21, 22]
    bots[20].send("leave")
    assert [room["number"] for room in viewer.expect("lobby", room_count=21)["rooms"]] == [22]


def test_chat_reaches_only_those_it_is_for(rig):
    rig.serve()
    black, white = rig.bots_playing()
    eve = rig.bot("Eve")
    black.send("chat", text="room")
    black.send("chat", text="private", scope="private", to="EVE")
    black.send("chat", text="all\x1b\n\u200b你好", scope="everyone")
    assert [white.expect("said")["text"] for _ in range(2)] == ["room", "all 你好"]
    assert [eve.expect("said")["text"] for _ in range(2)] == ["private", "all 你好"]
    assert eve.refusal("chat", text="x" * 301) == "chat_too_long"
    assert eve.refusal("chat", text="\x00") == "chat_empty"
    assert eve.refusal("chat", text="hi", scope="private", to="Nobody") == "no_such_player"
    for _ in range(30):
        eve.send("chat", text="spam")
    assert eve.expect("error")["code"] == "too_fast"


def test_at_the_room_limit_only_a_deserted_room_gives_way(rig):
    rig.serve(rooms=1, hold_seconds=0)
    players, eve = rig.bots_playing(), rig.bot("Eve")
    assert eve.refusal("create", setup={}) == "too_many_rooms"
    for player in players:
        player.connection.close()
    until(lambda: len(rig.logged("dropped")) == 2)
    eve.send("create", setup={})
    assert eve.expect("where", seated=True)["room"]["number"] == 2


def test_an_abandoned_game_is_closed_and_its_names_are_free(rig):
    rig.serve(abandoned_seconds=0.01)
    for player in rig.bots_playing():
        player.connection.close()
    until(lambda: rig.logged("room_closed"))
    assert rig.bot("Ann").name == "Ann"


def test_only_the_token_takes_a_seat_and_it_replaces_a_stale_connection(rig):
    rig.serve()
    black, _ = rig.bots_playing()
    assert rig.bot(black.name, token="0" * 32).expect("where")["room"] is None
    assert rig.bot("Anyone", token=black.token).expect("state")["seat"] == 0
    assert black.expect("bye")["code"] == "replaced"


def test_the_console(rig):
    rig.serve()
    black, white = rig.bots_playing()
    for line in ("who", "rooms", "say Back\x07 in 5", "kick nobody", "stop 9", "stop ²", "dance", ""):
        rig.server.command(line)
    assert black.expect("said", scope="server", sender=None)["text"] == "Back in 5"
    rig.server.command(f"kick {black.name.upper()}")
    assert black.expect("bye")["code"] == "kicked"
    assert white.expect("state")["outcome"] == {"winner": 1, "reason": "leave"}
    rig.server.command("stop 1")
    white.expect("where", room=None)
    assert white.expect("error")["code"] == "room_closed"
    lines = [str(entry) for entry in rig.log]
    for line in (
        "Online: 2",
        "- Ann, room 1, from 127.0.0.1",
        f"- 1: gomoku, playing: {black.name}, {white.name}",
        "Nobody is called nobody",
        "There is no room 9",
        "Commands: who, rooms, say TEXT, kick NAME, allow NAME, stop ROOM, tournament, quit",
        f"Room 1: {white.name} beat {black.name} (leave)",
        "Room 1 was stopped",
    ):
        assert line in lines
