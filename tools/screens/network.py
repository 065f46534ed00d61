"""Hosting, the lobby, rooms and games with friends, on a real server on loopback."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing

from msgspec.structs import replace

from game.net.address import Address
from game.net.client import Client, Setup, TimeControl
from game.net.messages import Challenge, Reply
from game.rules.sea_battle import RUSSIAN, fleet_text, random_fleet
from game.scenes.network.duel import DuelScene
from game.scenes.network.lobby import LobbyScene
from game.scenes.network.waiting import WaitingScene
from game.table.table import Request
from tools.driver import Driver


class Friends:
    """Other players, without windows."""

    def __init__(self, game: Driver, address: Address, stack: ExitStack) -> None:
        self._game, self._address, self._stack = game, address, stack
        self._clients: list[Client] = []

    def add(self, name: str, password: str = "") -> Client:
        client = Client(self._address, name, self._game.shell.store.folder / "friends", password)
        self._clients.append(self._stack.enter_context(closing(client)))
        self.until(lambda: client.status.state == "connected")
        return client

    def until(self, done: Callable[[], object]) -> None:
        def poll() -> object:
            for client in self._clients:
                client.poll()
                while client.table and client.table.poll():
                    pass
            return done()

        self._game.until(poll, patience=20)
        self._game.send(dt=0.5)

    def begin(self, friend: Client) -> DuelScene:
        """The friend sits down in the window's room, and both press Start."""
        game = self._game
        self.until(lambda: isinstance(game.shell.scene, WaitingScene))
        friend.enter(game.scene(WaitingScene).room.number)
        friend.start()
        game.click("#start")
        self.until(lambda: friend.table and isinstance(game.shell.scene, DuelScene))
        return game.scene(DuelScene)

    def play(self, friend: Client, moves: str) -> None:
        """Each move is made by whoever's turn it is."""
        play = self._game.scene(DuelScene).play
        for move in moves.split():
            revision = play.snapshot.revision
            assert friend.table is not None
            (play.table if play.snapshot.my_turn else friend.table).submit(move)
            self.until(lambda: play.snapshot.revision > revision)  # noqa: B023 - called at once
            self.hear_out(friend)

    def hear_out(self, friend: Client) -> None:
        """Wait until the friend has been told all that the server has said so far."""
        lobby = friend.lobby
        friend.browse()
        self.until(lambda: friend.lobby is not lobby)


def host(game: Driver, stack: ExitStack) -> Friends:
    """From Play with friends."""
    game.click("#host")
    game.until(lambda: game.ui.regions.find("create"))
    return Friends(game, game.scene(LobbyScene).visit.client.address, stack)


def tour(game: Driver) -> Iterator[str]:
    game.open("#friends")
    yield "friends"
    with ExitStack() as stack:
        friends = host(game, stack)
        session = game.scene(LobbyScene).visit
        dima, lin, anna = (friends.add(name) for name in ("Діма", "小林", "Anna"))
        anna.enter(2, Setup("sea-battle", clock=TimeControl(600, 5)))
        lin.enter(7, Setup("tic-tac-toe", {"width": 19, "height": 19}))
        dima.say("Хто зіграє в рендзю?", "everyone")
        lin.say("等我一下，马上就好", "everyone")
        anna.say("Жду во второй комнате", "private", session.client.name)
        friends.until(lambda: session.client.lobby.room_count == 2 and session.chat.unread)
        yield "lobby"
        lobby = session.client.lobby
        later = replace(lobby.rooms[1], rules_version=99)
        session.client.lobby, session.client.saving = replace(lobby, rooms=(lobby.rooms[0], later)), False
        game.ui.redraw()
        game.send()
        yield "lobby-newer-room-and-no-saving"
        session.client.lobby, session.client.saving = lobby, True
        game.open("#server")
        game.click("#rooms")
        friends.until(lambda: session.hosted and session.hosted.log[-1].code == "room")
        yield "host-panel"
        game.open("#page 1")
        yield "host-far-friend"
        game.key("escape")
        game.open("#person Anna")
        yield "person"
        game.open("#write")
        yield "private-chat"
        lin.ask(Challenge(session.client.name))
        session.client.ask(Challenge(dima.name, Setup("gomoku", {"rule": "renju"}, TimeControl(180, 2))))
        friends.until(lambda: session.client.challenges.received and dima.challenges.received)
        yield "challenges"
        dima.ask(Reply(session.client.name, False))
        game.open("#decline 小林")
        game.shell.change(room_clock=(300, 3))
        game.open("#create")
        yield "new-room"
        game.click("#play")
        friends.until(lambda: session.client.room)
        yield "room"
        game.open("#change")
        yield "next-game"
        game.key("escape")
        duel = friends.begin(dima)
        friends.play(dima, "h8 i9 i7 g9 j6")
        assert dima.table is not None
        dima.table.request(Request.UNDO)
        friends.until(lambda: duel.play.snapshot.offer)
        yield "room-offer"
        dima.say("Ой, не туди натиснув. Можна переходити?")
        game.key("c")
        friends.until(lambda: session.client.chat.lines("room"))
        yield "room-chat"
        dima.close()
        friends.until(lambda: duel.play.snapshot.away)
        game.open("#open chat")
        yield "room-away"
        game.open("#leave")
        yield "room-leave"
        game.click("#answer 1")
        friends.until(lambda: game.ui.regions.find("room 2"))
        game.click("#room 2")
        duel = friends.begin(anna)
        yield "room-placing"
        assert anna.table is not None
        anna.table.submit(fleet_text(RUSSIAN, random_fleet(RUSSIAN, 1)))
        game.wait(0.5)
        game.click("#start")
        friends.until(lambda: duel.play.view.turn is not None)
        game.open("#open chat")
        yield "room-battle"
        anna.table.request(Request.RESIGN)
        friends.until(lambda: duel.play.result_due)
        game.wait(0.5)
        yield "room-result"
        assert session.hosted is not None
        session.hosted.command(f"kick {session.client.name}")
        friends.until(lambda: session.client.status.state == "failed")
        yield "not-connected"
        game.open("#back")
        yield "friends-hosting"
