from game.core.record import Move
from game.rules.catalogue import new_record, replay
from game.rules.lines_together import TogetherOptions
from game.table.team import SoloTable
from game.table.team_host import TeamHost

RECORD = new_record("lines-together", TogetherOptions(), 1)


def team(*names):
    host = TeamHost(RECORD)
    for name in names:
        host.join(name, 0)
    return host


def test_an_agent_walks_eight_cells_a_second_however_fast_it_is_told():
    host = team("Ann")
    for tick in range(1, 201):
        if host.next_tick is None:
            for serial in range(10):
                host.order(0, serial, ("left", "right")[serial % 2])
        host.run(tick)
    assert len(host.match.moves) - 1 == 10 * 8 + 3


def test_commands_of_one_tick_resolve_by_seat_and_idle_ticks_are_not_recorded():
    host = team("Ann", "Bob")
    host.order(1, 7, "down")
    host.order(0, 3, "up")
    assert host.run(5000) == []
    assert host.match.moves[2:] == [Move(0, "5000 up"), Move(1, "5000 down")]
    assert (host.done[:2], host.next_tick) == ([3, 7], None)
    host.run(9000)
    assert len(host.match.moves) == 4


def test_a_player_cannot_give_the_hosts_own_commands():
    host = team("Ann")
    for tick, command in enumerate(("leave", "join Eve", "wait", "up 3", "reach", "mark z1"), start=1):
        host.order(0, tick, command)
        assert [seat for seat, _ in host.run(tick)] == [0]
    assert len(host.match.moves) == 1


def test_a_name_gets_its_seat_back_and_a_ninth_name_takes_a_leavers():
    host = team(*"abcdefg")
    host.leave(1, 0)
    host.leave(2, 0)
    assert [host.join(name, 0) for name in "cxy"] == [2, 7, 1]
    assert [player.name for player in replay(host.record).state.agents] == list("aycdefgx")


def test_alone_a_walk_is_saved_when_it_stops_and_goes_on_with_its_memory():
    saved = []
    table = SoloTable(RECORD, "Ann", lambda record, match: saved.append(record))
    table.pass_time(60)
    for _ in range(12):
        table.submit("up")
        table.pass_time(0.125)
    assert saved == []
    table.pass_time(1)
    assert [len(record.moves) for record in saved] == [13]
    assert saved[0].moves[1].text == "1201 up"
    again = SoloTable(saved[0], "Ann", print)
    view = again.poll().view
    assert (view.agents[0].cell, view.sign((4, 8))) == ((8, 6), "?")
    assert again.memory.sign((4, 8)) != "?"
