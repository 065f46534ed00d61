"""Changing a room's game or clock between games."""

from msgspec.structs import replace

from game.net.client import Client, Setup, TimeControl
from game.net.messages import Arrange
from game.scenes.network import choosing, wording
from game.scenes.play.clocks import Clock, draw_clock_choice
from game.scenes.shell.dialogs import Answer, Dialog
from game.scenes.shell.shell import Shell
from game.ui import theme
from game.ui.context import Ui
from game.ui.form import Form
from game.ui.i18n import _
from game.ui.layout import Stack, around


def can_arrange(client: Client) -> bool:
    room = client.room
    return room is not None and client.seated and client.server.version > 1 and not room.fixed


class NextGameDialog(Dialog):
    width = 460

    def __init__(self, shell: Shell, client: Client) -> None:
        super().__init__(shell)
        assert client.room is not None
        self.shell, self._client, self._setup = shell, client, client.room.setup
        clock = self._setup.clock
        self._clock: Clock | None = (clock.seconds, clock.increment) if clock else None

    @property
    def title(self) -> str:
        return _("The next game")

    def draw_body(self, ui: Ui, body: Stack) -> None:
        form, kind, row = Form(ui, body), self.shell.games[self._setup.game], Stack(body.top(60, 14))
        kind.draw_emblem(ui, around(row.left(56, 16).center, 56))
        ui.text(wording.game_text(self.shell.games, self._setup), row.rest, theme.STRONG)
        form.button("other game", _("Another game or other rules…"), self._choose, "options")
        if kind.timed:
            body.top(8)
            draw_clock_choice(form, self._clock, self._set_clock)

    def answers(self) -> list[Answer]:
        return [Answer(_("Cancel"), self.close), Answer(_("Change"), self._change, "accent", default=True)]

    def _set_clock(self, clock: Clock | None) -> None:
        self._clock = clock

    def _choose(self) -> None:
        self.shell.change(room_clock=self._clock)
        choosing.choose_setup(self.shell, self.title, _("Change"), self._ask, self._setup.game)

    def _change(self) -> None:
        self.close()
        self._ask(replace(self._setup, clock=TimeControl(*self._clock) if self._clock else None))

    def _ask(self, setup: Setup) -> None:
        self._client.ask(Arrange(setup))
