"""A visit to one server: its connection, the server itself if it is ours, and the screen for where we are."""

import time
from collections.abc import Callable

from game.net.address import Address
from game.net.client import Changed, Client, Event, Finished, Refused, Said, Saved, Setup
from game.rules.catalogue import replay
from game.scenes.dialogs.frame import Confirm, Message, Question
from game.scenes.network import wording
from game.scenes.network.chat import ChatPanel
from game.scenes.network.duel import DuelScene
from game.scenes.network.lobby import LobbyScene
from game.scenes.network.new_room import NewRoomScene
from game.scenes.network.waiting import WaitingScene
from game.scenes.shell.scene import Scene
from game.scenes.shell.shell import Shell
from game.server.hosting import HostedServer
from game.ui.i18n import _

_PARTING_SECONDS = 2


class Session:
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
    ) -> None:
        """`first_room` is created on arrival."""
        if shell.session:
            shell.session.close()
        shell.session = self
        self.shell, self.hosted, self.password = shell, hosted, password
        self.client = Client(address, name, shell.store.folder, password)
        self.chat = ChatPanel(self)
        self.lobby = LobbyScene(self)
        self._first_room = first_room
        self._shown = False
        self._room_scene: Scene | None = None
        self._room_number: int | None = None
        self._players: tuple[str, ...] = ()
        self._stage = ""
        self._parting: tuple[Callable[[], None], float] | None = None
        """What is to follow the visit, and until when it waits for the record of the game given up."""

    def show(self) -> None:
        self._shown = True
        self.shell.push(self.lobby)

    @property
    def playing(self) -> bool:
        room = self.client.room
        return room is not None and self.client.seated and room.stage == "playing"

    def update(self, dt: float) -> None:
        if self.hosted and self.hosted.poll():
            self.shell.ui.redraw()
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
            self.shell.ui.redraw()
        if isinstance(self._room_scene, DuelScene) and self.shell.scene is not self._room_scene:
            self._room_scene.update(dt)  # Under a review, it still hears of offers.

    def new_room(self) -> None:
        """New game, on a server."""
        if self.client.room:
            self.leave_room()
        elif self.shell.scene is self.lobby and self._connected:
            self.shell.push(NewRoomScene(self.shell))

    def leave_room(self) -> None:
        if self._connected:
            self._confirm_forfeit(self.client.leave)
        else:
            self.shell.leave(self.shell.go_home)

    def wait_in_room(self) -> None:
        """From the last position of a game whose players have parted."""
        self._enter(WaitingScene(self))

    def confirm_closing(self, then: Callable[[], None]) -> None:
        """Ends the visit, asking first if that costs this player a game, or the others their server."""

        def give_up_seat() -> None:
            self._parting = (then, time.monotonic() + _PARTING_SECONDS)
            if self.playing and self._connected:
                self.client.leave()
            else:
                self._part()

        stops_server = self.hosted is not None and self.hosted.state == "ready" and self._has_guests
        warning = _("Your friends will be disconnected. Their games go on when you host again.")
        if self.playing:
            self._confirm_forfeit(give_up_seat, warning if stops_server else "")
        elif stops_server:
            self.shell.open(Confirm(self.shell, _("Stop hosting?"), warning, _("Stop"), give_up_seat))
        elif self.client.seated and self.client.room and len(self.client.room.players) > 1:
            text = _("You will give up your seat in room {number}.").format(number=self.client.room.number)
            self.shell.open(Confirm(self.shell, _("Leave the server?"), text, _("Leave"), give_up_seat))
        else:
            give_up_seat()

    def close(self) -> None:
        """With the window's closing, a seat is kept, as after any drop."""
        if self.shell.session is not self:
            return
        self.shell.session = None
        if self.shell.running and self.client.seated and not self.playing:
            self.client.leave()
        self.client.close()
        if self.hosted:
            self.hosted.close()

    @property
    def _connected(self) -> bool:
        return self.client.status.state == "connected"

    @property
    def _has_guests(self) -> bool:
        return self.client.room is not None or self.client.lobby.people_count > 1

    def _part(self) -> None:
        shell, parting, self._parting = self.shell, self._parting, None
        self.close()
        if self.lobby in shell.scenes:
            shell.return_to(shell.scenes[shell.scenes.index(self.lobby) - 1])
        if parting:
            parting[0]()

    def _confirm_forfeit(self, then: Callable[[], None], warning: str = "") -> None:
        if not self.playing or not (room := self.client.room):
            then()
            return
        text = _("You will lose this game.") if room.capacity == 2 else _("The others can play on.")
        if len(room.players) == 1:
            text = _("Once a ball has moved, the server keeps the game, and a new room can resume it.")
        if not self._connected:
            text = _("Your seat is held for two minutes. After that, the game may be lost.")
        text = f"{text} {warning}".strip()
        self.shell.open(Confirm(self.shell, _("Leave the game?"), text, _("Leave"), then))

    def _hear(self, event: Event) -> None:
        shell, client = self.shell, self.client
        match event:
            case Finished(game_id, record):
                shell.store.library.save(game_id, record, replay(record))
            case Said() if event.sender != client.name:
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
            case Changed("status") if client.status.state == "connected" and self._shown:
                shell.ui.audio.play("join")
                if self._first_room and not client.room:
                    client.create(self._first_room)
                self._first_room = None

    def _watch(self, number: int) -> None:
        self.client.enter(number, watch=True)

    def _finish_returning(self) -> None:
        shell, status = self.shell, self.client.status
        if len(shell.scenes) > 1:
            self.close()
        elif status.state == "connected" and self.client.room:
            self.show()
        elif status.state == "connected":
            self.close()
            shell.notices.toast(_("The network game that you left has ended."))
        elif status.state == "failed":
            self.close()
            if shell.settings.hosted == str(self.client.address):
                from game.scenes.network.friends import FriendsScene

                shell.push(FriendsScene(shell, hosting_again=self.client.address))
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
            game = self.shell.games[room.setup.game].scene(self.shell, table)
            self._enter(DuelScene(self, game) if room.capacity == 2 else game)
        elif moved and not table:
            self._enter(WaitingScene(self))
        elif scene and self.playing and self._stage != "playing":
            self._enter(scene)  # A rematch has begun behind a review.
        players = tuple(player.name for player in room.players if not player.away)
        if not moved and len(players) != len(self._players):
            self.shell.ui.audio.play("join" if len(players) > len(self._players) else "leave")
        self._players, self._stage = players, room.stage

    def _enter(self, scene: Scene | None) -> None:
        if (scene is None) != (self._room_scene is None):
            self.chat.scope = "room" if scene else "everyone"
        self._room_scene = scene
        self.shell.return_to(self.lobby, scene)
