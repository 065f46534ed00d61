"""What can be done about another person on the server."""

from collections.abc import Callable
from functools import partial

from game.net import messages as wire
from game.net.client import Client
from game.scenes.network import choosing, wording
from game.scenes.shell.dialogs import Confirm, Dialog
from game.scenes.shell.shell import Shell
from game.server.hosting import HostedServer
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.form import Form
from game.ui.i18n import _, pgettext
from game.ui.layout import Stack, around


class PersonDialog(Dialog):
    width = 440

    def __init__(
        self,
        shell: Shell,
        name: str,
        client: Client,
        hosted: HostedServer | None,
        write_to: Callable[[str], None],
    ) -> None:
        super().__init__(shell)
        self.shell = shell
        self._name, self._client, self._hosted, self._write_to = name, client, hosted, write_to
        self._usual = choosing.usual_setup(shell)

    @property
    def title(self) -> str:
        return self._name

    def draw_body(self, ui: Ui, body: Stack) -> None:
        form, muted = Form(ui, body), self._client.chat.muted
        if self._client.server.version > 1:
            self._draw_play(form)
        form.button("write", _("Write privately"), self._write, "chat")
        if self._hosted:
            form.button("kick", _("Remove from the server"), partial(self._kick, self._hosted), "close")
        toggle = partial(muted.symmetric_difference_update, {self._name})
        form.switch("mute", _("Mute their messages"), self._name in muted, lambda on: toggle())

    def _draw_play(self, form: Form) -> None:
        client, name, room = self._client, self._name, self._client.room
        person = next((person for person in client.lobby.people if person.name == name), None)
        if room and any(player.name == name for player in room.players):
            return
        if any(invitation.name == name for invitation in client.challenges.sent):
            form.button("withdraw", _("Withdraw"), partial(self._ask, wire.Withdraw(name)), "undo")
        elif room and client.seated and not room.full:
            self._draw_game(form, room.setup, _("Invite to this room"), wire.Challenge(name))
        elif not room and person and person.playing:
            form.button("watch", _("Watch their game"), partial(self._watch, person.room), "eye")
        elif not (room and client.seated and room.stage == "playing"):
            self._draw_game(
                form, self._usual, pgettext("verb", "Challenge"), wire.Challenge(name, self._usual)
            )
            form.button("other game", _("Challenge to another game…"), self._choose, "options")

    def _draw_game(self, form: Form, setup: wire.Setup, label: str, challenge: wire.Challenge) -> None:
        ui, row = form.ui, Stack(form.stack.top(60, 14))
        self.shell.games[setup.game].draw_emblem(ui, around(row.left(56, 16).center, 56))
        ui.text(wording.setup_text(self.shell.games, setup), row.rest, theme.STRONG)
        place = form.stack.top(theme.CONTROL_HEIGHT + 4, 14)
        widgets.button(ui, "challenge", place, label, partial(self._ask, challenge), "accent", default=True)

    def _ask(self, message: wire.LobbyFromClient) -> None:
        self.close()
        self._client.ask(message)

    def _choose(self) -> None:
        client, name = self._client, self._name
        choosing.choose_setup(
            self.shell,
            name,
            pgettext("verb", "Challenge"),
            lambda setup: client.ask(wire.Challenge(name, setup)),
        )

    def _watch(self, number: int) -> None:
        self.close()
        self._client.enter(number, watch=True)

    def _write(self) -> None:
        self.close()
        self._write_to(self._name)

    def _kick(self, hosted: HostedServer) -> None:
        self.close()
        title = _("Remove {name}?").format(name=self._name)
        text = _("They lose a running game, and stay out until you let them back in, under Server.")
        kick = partial(hosted.command, f"kick {self._name}")
        self.shell.open(Confirm(self.shell, title, text, _("Remove"), kick))
