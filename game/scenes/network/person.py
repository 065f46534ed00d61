"""What can be done about another person on the server."""

from collections.abc import Callable
from functools import partial

from game.scenes.shell.dialogs import Dialog
from game.scenes.shell.stack import SceneStack
from game.server.hosting import HostedServer
from game.ui.context import Ui
from game.ui.form import Form
from game.ui.i18n import _
from game.ui.layout import Stack


class PersonDialog(Dialog):
    width = 420

    def __init__(
        self,
        stack: SceneStack,
        name: str,
        muted: set[str],
        hosted: HostedServer | None,
        write_to: Callable[[str], None],
    ) -> None:
        super().__init__(stack)
        self._name, self._muted, self._hosted, self._write_to = name, muted, hosted, write_to

    @property
    def title(self) -> str:
        return self._name

    def draw_body(self, ui: Ui, body: Stack) -> None:
        form, muted = Form(ui, body), self._muted
        form.button("write", _("Write privately"), self._write, "chat")
        if self._hosted:
            form.button("kick", _("Remove from the server"), self._kick, "close")
        toggle = partial(muted.symmetric_difference_update, {self._name})
        form.switch("mute", _("Mute their messages"), self._name in muted, lambda on: toggle())

    def _write(self) -> None:
        self.close()
        self._write_to(self._name)

    def _kick(self) -> None:
        self.close()
        if self._hosted:
            self._hosted.command(f"kick {self._name}")
