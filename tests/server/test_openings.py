SOOSYRV = {"options": {"rule": "renju", "opening": "soosyrv-8"}, "clock": {"seconds": 600}}


def test_an_opening_is_hidden_from_release_1_and_goes_on_after_a_restart(rig):
    rig.serve()
    old, bots = rig.bot("Old"), [rig.bot(name, up_to=2) for name in ("Ann", "Bob")]
    for bot in bots:
        bot.send("enter", room=1, setup=SOOSYRV)
        bot.send("start")
    bots.sort(key=lambda bot: bot.expect("state")["seat"])
    assert old.refusal("enter", room=1, watch=True) == old.refusal("create", setup=SOOSYRV) == "needs_newer"
    assert "soosyrv" not in "".join(old.heard)
    for move in ("h8", "h9", "h6", "black", "h7", "offer 2", "black", "g7"):
        [seat] = bots[0].state["to_act"]
        bots[seat].play(move, bots[1 - seat])
    before = bots[0].state["view"]
    assert (before["swapped"], before["opening"]["offers"]) == (True, [[6, 8]])

    rig.stop()
    rig.serve(port=rig.address.port)
    first, second = (rig.bot(bot.name, up_to=2, token=bot.token) for bot in bots)
    state = second.expect("state", away=[])
    assert (state["view"], state["to_act"], state["clock"]["running"]) == (before, [1], 1)
    assert second.refusal("play", move="i7", revision=state["revision"]) == "symmetrical"
    first.expect("state", away=[])
    for _step in range(3):  # The offer, the second choice, and then the swap with all that followed it.
        second.ask("undo")
        first.expect("state", offer={"request": "undo", "seat": 1})
        first.send("answer", request="undo", accept=True, revision=first.state["revision"])
        state = second.expect("state", cause="undo")
    assert (state["view"]["opening"]["moves"], "swapped" in state["view"]) == (["h8", "h9", "h6"], False)
