"""Follows a visit to a server: tells its news, and shows the screen for where the player is."""

import time
from collections.abc import Callable

from game.net.address import Address
from game.net.client import Changed, Event, Finished, Refused, Said, Saved, Setup
from game.rules.catalogue import replay
from game.scenes.network import challenges, wording
from game.scenes.network.duel import DuelScene
from game.scenes.network.lobby import LobbyScene
from game.scenes.network.tournament.follower import Follower
from game.scenes.network.visit import Visit
from game.scenes.network.waiting import WaitingScene
from game.scenes.shell.dialogs import Message, Question
from game.scenes.shell.shell import Shell
from game.scenes.shell.stack import Scene
from game.server.hosting import HostedServer
from game.ui.i18n import _


class Session(Visit):
    """It lasts as long as its lobby is among the open screens.

    One that is not shown at once is a return after a restart: it shows itself only if the seat is still held.
    """

    def __init__(
        self,
        shell: Shell,
        address: Address,
        name: str,
        password: str = "",
        hosted: HostedServer | None = None,
        first_room: Setup | None = None,
        host_again: Callable[[], None] | None = None,
    ) -> None:
        """`first_room` is created on arrival. `host_again` follows a return that finds no server."""
        super().__init__(shell, address, name, password, hosted)
        self._host_again = host_again
        self.lobby = LobbyScene(self)
        self._tournament = Follower(self, self.lobby)
        self._first_room = first_room
        self._shown = False
        self._room_scene: Scene | None = None
        self._room_number: int | None = None
        self._players: tuple[str, ...] = ()
        self._stage = ""
        self._setup: Setup | None = None
        self._challengers: set[str] = set()

    @property
    def warning(self) -> str:
        return "" if self.client.saving else _("The server is not saving moves")

    def show(self) -> None:
        self._shown = True
        self.shell.push(self.lobby)

    def update(self, dt: float) -> None:
        events = self.client.poll()
        for event in events:
            self._hear(event)
        if self._parting and (not self.playing or time.monotonic() > self._parting[1]):
            self._part()
            return
        if not self._shown:
            self._finish_returning()
        if events and self._shown:
            self._follow_room()
            self._tournament.update()
            self.shell.ui.redraw()
        if isinstance(self._room_scene, DuelScene) and self.shell.scene is not self._room_scene:
            self._room_scene.update(dt)  # Under a review, it still hears of offers.

    def new_room(self) -> None:
        if self.client.room:
            self.leave_room()
        elif self.shell.scene is self.lobby and self._connected:
            rooms = [kind for kind in self.shell.games.values() if kind.networked]
            next(
                (kind for kind in rooms if kind.name == self.shell.settings.room_game), rooms[0]
            ).set_up_room()

    def wait_in_room(self) -> None:
        self._enter(WaitingScene(self))

    def _close_screens(self) -> None:
        scenes = self.shell.scenes
        if self.lobby in scenes:
            self.shell.return_to(scenes[scenes.index(self.lobby) - 1])

    def _hear(self, event: Event) -> None:
        shell, client = self.shell, self.client
        match event:
            case Finished(game_id, record):
                shell.progress.save(game_id, record, replay(record))
            case Said() if event.sender != client.name and not event.phrase:
                shell.ui.audio.play("chat")
                if shell.scene not in (self.lobby, self._room_scene):
                    shell.notices.toast(f"{self.chat.sender_name(event)}: {event.text}")
            case Saved(name):
                shell.ui.audio.play("hint")
                shell.notices.toast(_("{name} saved the game. A new room can resume it.").format(name=name))
            case Refused("room_full", number) if number.isdecimal():
                title = _("Room {number} is full").format(number=number)
                text = _("All its seats are taken, but you may watch.")
                shell.open(Question(shell, title, text, _("Watch"), lambda: self._watch(int(number))))
            case Refused():
                shell.ui.audio.play("refuse")
                shell.notices.toast(wording.refusal(event, shell.games.values()), good=False)
            case Changed("challenges"):
                self._hear_challenges()
            case Changed("status") if client.status.cause == "kicked" and self.hosted:
                self.hosted.command(f"allow {client.name}")  # Nobody else could let the host back in.
            case Changed("saving") if client.saving:
                shell.notices.toast(_("The server is saving moves again."))
            case Changed("saving"):
                text = _("You can play on, but if the server stops now, the latest moves are lost.")
                shell.notices.toast(f"{self.warning}\n{text}", good=False)
            case Changed("status") if client.status.state == "connected" and self._shown:
                shell.ui.audio.play("join")
                if self._first_room and not client.room:
                    client.create(self._first_room)
                self._first_room = None

    def _hear_challenges(self) -> None:
        waiting, shell = challenges.received(self.client), self.shell
        for invitation in waiting:
            if invitation.name not in self._challengers:
                shell.ui.audio.play("ping")
                if shell.overlays or shell.scene not in (self.lobby, self._room_scene):
                    shell.notices.toast(challenges.headline(invitation))
        self._challengers = {invitation.name for invitation in waiting}

    def _watch(self, number: int) -> None:
        self.client.enter(number, watch=True)

    def _finish_returning(self) -> None:
        shell, status = self.shell, self.client.status
        if len(shell.scenes) > 1:
            self.close()
        elif status.state == "connected" and (
            self.client.room or self.client.tournament_news.has(self.client.name)
        ):
            self.show()
        elif status.state == "connected":
            self.close()
            shell.notices.toast(_("The network game that you left has ended."))
        elif status.state == "failed":
            self.close()
            if self._host_again:
                self._host_again()
            elif status.cause in ("kicked", "wrong_password"):
                text = wording.failure(status, False)
                shell.open(Message(shell, _("The network game that you left has ended."), text))
            else:
                text = _("Your unfinished network game is on {address}, which does not answer.")
                shell.notices.toast(text.format(address=self.client.address), good=False)

    def _follow_room(self) -> None:
        client, scene = self.client, self._room_scene
        room, table = client.room, client.table
        number = room.number if room else None
        moved, self._room_number = number != self._room_number, number
        if room is None:
            if moved:
                self._enter(None)
            return
        if table and table is not getattr(scene, "table", None):
            self._enter(self.shell.games[room.setup.game].room_scene(table))
        elif moved and not table:
            self._enter(WaitingScene(self))
        elif room.setup != self._setup and not table and not isinstance(scene, WaitingScene):
            self.wait_in_room()  # Also if a computer has left, which does not play the next game.
        elif scene and self.playing and self._stage != "playing":
            self._enter(scene)  # A rematch has begun behind a review.
        players = tuple(player.name for player in room.players if not player.away)
        if not moved and len(players) != len(self._players):
            self.shell.ui.audio.play("join" if len(players) > len(self._players) else "leave")
        if not moved and room.setup != self._setup:
            text = wording.setup_text(self.shell.games, room.setup)
            self.shell.notices.toast(_("The next game: {game}").format(game=text))
        self._players, self._stage, self._setup = players, room.stage, room.setup

    def _enter(self, scene: Scene | None) -> None:
        if (scene is None) != (self._room_scene is None):
            self.chat.scope = "room" if scene else "everyone"
        self._room_scene = scene
        self.shell.return_to(self.lobby, scene)
