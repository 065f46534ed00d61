"""Lines Together alone, in the replay, and in a room on a real server on loopback."""

from collections.abc import Iterator
from contextlib import ExitStack

from game.core.rng import Rng
from game.net.client import Client
from game.rules.lines_together.lattice import PLACES, route
from game.scenes.games.lines_together.room import RoomScene
from game.scenes.games.lines_together.solo import SoloScene
from game.scenes.library.replay import ReplayScene
from game.scenes.network.lobby import LobbyScene
from tools.driver import Driver
from tools.screens.network import Friends, host
from tools.together_bot import next_command


def play_alone(game: Driver, moves: int) -> None:
    """Without drawing, until this many balls have been called or the game is over."""
    scene, rng = game.scene(SoloScene), Rng(1)
    while moves and not scene.snapshot.outcome:
        if not scene.view.roll:
            scene.team.submit(next_command(scene.view, 0, rng))
        scene.team.pass_time(4 if scene.view.roll else 0.15)
        scene.catch_up()
        moves -= scene.view.roll is not None
    game.send()


def tour(game: Driver) -> Iterator[str]:
    game.open_mode("lines", "together")
    for rival in ("fox", "walrus"):
        game.click(f"#rival {rival}")
    yield "together-setup"
    game.open("#play")
    game.click(game.scene(SoloScene).ground.centre((9, 9)), button=3)
    game.wait(8, step=1)
    yield "together-teammates"
    game.start("lines-together", teammates=())
    yield "together-start"
    play_alone(game, 14)
    game.click(game.scene(SoloScene).ground.centre((9, 9)), button=3)
    game.wait(0.3)
    yield "together-roll"
    game.key("escape")
    game.wait(0.3)
    yield "together-leave"
    game.key("escape")
    play_alone(game, 999)
    game.wait(2, step=0.25)
    game.wait(4, step=2)
    yield "together-result"
    game.open("#replay")
    transport = game.scene(ReplayScene).transport
    transport.go(transport.last // 2)
    game.wait(0.5, step=0.25)
    yield "together-replay"
    game.shell.go_home()
    game.send(dt=0.5)
    game.open("#friends")
    with ExitStack() as stack:
        yield from _room(game, host(game, stack))


def _order(friend: Client, *commands: str) -> None:
    assert friend.table is not None
    for command in commands:
        friend.table.submit(command)


def _room(game: Driver, friends: Friends) -> Iterator[str]:
    client = game.scene(LobbyScene).visit.client
    game.open("#create")
    game.click("#game lines-together")
    game.click("#play")
    friends.until(lambda: isinstance(game.shell.scene, RoomScene))
    scene = game.scene(RoomScene)
    game.open("#teammates")
    yield "together-invite"
    game.key("escape")
    team = [friends.add(name) for name in ("Діма", "小林", "Anna")]
    for count, friend in enumerate(team, start=2):
        friend.enter(1)
        friends.until(lambda: friend.table and len(scene.view.agents) == count)  # noqa: B023 - called at once
    dima, lin, anna = team
    _order(dima, *route((10, 0), [(10, 2)]), f"mark {PLACES.name((3, 6))}")
    game.key("up", "up")
    anna.leave()
    dima.say("Три червоні на моїй діагоналі")
    lin.say("小心，球会从你旁边滚过", "private", client.name)
    friends.until(lambda: len(client.chat.since_entering()) == 2 and scene.view.agents[1].mark)
    yield "together-room"
    game.key("tab", "tab")
    yield "together-write"
    game.key("escape")
    for name in ("Ира", "Олег", "美", "Сэм", "Ян"):
        friends.add(name).enter(1)
    friends.until(lambda: sum(agent.present for agent in scene.view.agents) == 8)
    game.sounds.clear()
    game.key("ctrl+s")
    friends.until(lambda: "hint" in game.sounds)  # Or its toast could come in the middle of the stop.
    friends.hear_out(dima)
    yield "together-eight"
    game.open("#top ten")
    yield "together-top-ten"
    game.key("escape", "escape")
    game.open("#answer 1")
    friends.until(lambda: game.ui.regions.find("room 1 watch"))
    game.wait(5, step=2.5)
    yield "together-lobby"
    game.open("#create")
    friends.until(lambda: game.ui.regions.find("saved 0"))
    yield "together-new-room"
    game.key("escape")
    game.send(dt=0.5)
    game.click("#room 1 watch")
    friends.until(lambda: game.ui.regions.find("follow 1"))
    yield "together-watching"
