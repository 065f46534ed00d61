"""What the screen of any game does: take a table's updates in order, and pass on the player's wishes."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Any, Generic

from msgspec.structs import replace
from pygame import FRect

from game.ai.contract import COMPILING, THINKING
from game.core.record import Record
from game.core.rules import ViewT
from game.rules.catalogue import rules_for
from game.scenes.play.clocks import ClockWatch
from game.scenes.play.computer import NoAnswer
from game.scenes.play.faces import Faces
from game.scenes.play.local_game import LocalGame
from game.scenes.shell.dialogs import Confirm
from game.scenes.shell.kind import GameKind
from game.scenes.shell.shell import Shell
from game.scenes.shell.stack import Scene
from game.scenes.wording import refusal_text
from game.table.local import LocalTable
from game.table.table import Advice, Clocks, Delay, Failure, Refused, Request, Snapshot, Table, Update
from game.ui.confetti import Confetti
from game.ui.i18n import N_, _
from game.ui.keys import Key

_SHORTCUTS = {
    "ctrl+z": Request.UNDO,
    "ctrl+y": Request.REDO,
    "ctrl+shift+z": Request.REDO,
    "h": Request.HINT,
}


class TableScene(Scene, Generic[ViewT]):
    least_height = 0
    ending_seconds = 1.1
    """How long the last moment of a game lasts before its result is shown."""

    def __init__(self, shell: Shell, kind: GameKind, table: Table) -> None:
        super().__init__(shell)
        self.shell = shell
        self.kind, self.table, self.game = kind, table, kind.name
        self.local: LocalGame | None = None
        self.leave_room: Callable[[], None] | None = None
        """Set for a game on a server."""
        self.way_out = N_("Lobby")
        """Where that leads."""
        first = table.poll()
        assert isinstance(first, Snapshot)
        self.snapshot: Snapshot[ViewT] = first
        self.advice: Any = None
        """The hint for the present position, if one has come."""
        self.delay = Delay(THINKING)
        self.hinting = False
        """Whether a hint has been asked for and has not come."""
        self.stalled: NoAnswer | None = None
        """If the computer could not make its move: the dialog with the ways on."""
        self.confetti = Confetti()
        self.faces = Faces(shell, first, self.serial)
        self._clock_watch = ClockWatch(shell.ui)
        self._ending: float | None = None
        self._anchor: FRect | None = None

    @abstractmethod
    def show(self, previous: Snapshot[ViewT]) -> None:
        """`self.snapshot` is new: start its animation."""

    @abstractmethod
    def animate(self, dt: float) -> None: ...

    @property
    @abstractmethod
    def busy(self) -> bool:
        """Whether an animation is holding the next update back."""

    @abstractmethod
    def hurry(self) -> None:
        """Finish what makes the scene busy, at once."""

    def advised(self) -> None:
        """`self.advice` is new."""

    def celebrate(self) -> None:
        """The last move has been shown."""
        outcome, mine = self.snapshot.outcome, self.snapshot.mine
        winner = outcome.winner if outcome else None
        self.shell.ui.audio.play(
            "draw" if winner is None or not mine else "win" if winner in mine else "lose"
        )
        if winner in mine and not self.shell.ui.reduce_motion:
            self.confetti.throw()

    @property
    def view(self) -> ViewT:
        return self.snapshot.view

    @property
    def on_show(self) -> Snapshot[ViewT]:
        """The snapshot that the screen shows, which an animation may hold back."""
        return self.snapshot

    @property
    def _alone(self) -> bool:
        return len(self.snapshot.players) == 1

    @property
    def narrowest(self) -> float:
        """The least width in which it can be laid out."""
        return 900

    @property
    def compiled_share(self) -> float | None:
        """How far the compilation has got, if the computer is waiting for one."""
        return self.delay.share if self.delay.code == COMPILING and self.table.waiting else None

    @property
    def result_due(self) -> bool:
        return self.snapshot.outcome is not None and self._ending is None

    @property
    def settled(self) -> bool:
        return not self.busy and self._ending is None

    def update(self, dt: float) -> None:
        if self.busy or self.confetti.moving or self._ending is not None:
            self.shell.ui.redraw()
        self._hold_clocks(bool(self.shell.overlays) or self.shell.minimised)
        self.animate(dt)
        self.confetti.update(dt)
        while not self.busy and (update := self.table.poll()):
            self._receive(update)
        self.faces.update(self.on_show)
        self._clock_watch.update(self.snapshot.clocks, self.snapshot.mine)
        if self._ending is not None and not self.busy:
            if self._ending == 0:
                self.celebrate()
            self._ending += dt + 1e-6
            if self._ending > self.ending_seconds:
                self._ending = None

    def cover(self) -> None:
        self._hold_clocks(True)

    def _hold_clocks(self, held: bool) -> None:
        if isinstance(self.table, LocalTable):
            self.table.hold(held)

    def catch_up(self) -> None:
        """Show the present position at once, so that the player's input meets the real board."""
        self.hurry()
        while update := self.table.poll():
            self._receive(update)
            self.hurry()

    def submit(self, move: str, anchor: FRect) -> None:
        """A refusal will be shown at the anchor."""
        self._send(partial(self.table.submit, move), anchor)

    def request(self, request: Request, anchor: FRect | None = None) -> None:
        button = self.shell.ui.regions.find(request.value)
        if anchor is None and button:
            anchor = button.rect
        send = partial(self._send, partial(self.table.request, request), anchor)
        if request is Request.DRAW and len(self.snapshot.mine) > 1 and self.snapshot.outcome is None:
            text = _("{name} offers a draw.").format(name=self.player_name(self.snapshot.seat or 0))
            self.shell.open(Confirm(self.shell, _("Agree to a draw?"), text, _("Accept"), send))
        elif request is not Request.RESIGN:
            send()
            if request is Request.HINT:
                self.hinting = self.snapshot.my_turn and self.table.waiting
        elif self.snapshot.outcome is None and self._alone:
            text = _("It ends here, and its score stands.")
            self.shell.open(Confirm(self.shell, _("Finish the game?"), text, _("Finish"), send))
        elif self.snapshot.outcome is None:
            text = _("{name} will lose this game.").format(name=self.player_name(self.snapshot.seat or 0))
            text = _("You will lose this game.") if len(self.snapshot.mine) == 1 else text
            self.shell.open(Confirm(self.shell, _("Resign the game?"), text, _("Resign"), send))

    def refuse(self, code: str, anchor: FRect | None) -> None:
        if self.stalled and code == "not_your_turn":
            self.shell.open(self.stalled)
        else:
            self.shell.refuse(refusal_text(code, self.kind.refusals), anchor)

    def rematch(self) -> None:
        if self.local:
            self.shell.ui.audio.play("start")
            self.local.rematch()
        else:
            self.request(Request.REMATCH)

    def back(self) -> None:
        (self.leave_room or super().back)()

    def new_game(self) -> None:
        self.shell.leave(self.kind.set_up)

    def go_home(self) -> None:
        self.shell.leave(self.shell.go_home)

    def player_name(self, seat: int) -> str:
        player = self.snapshot.players[seat]
        if player.level:
            return self.kind.level_name(player.level)
        if self.snapshot.mine == (seat,):
            return _("You")
        view: Any = self.view
        return player.name or self.kind.side_name(seat, rules_for(self.kind.name).variant(view.options))

    def key(self, key: Key) -> bool:
        request = _SHORTCUTS.get(key.chord)
        if request is None or (request is not Request.UNDO and request not in self.snapshot.offered):
            return False
        self.request(request)
        return True

    @property
    def reopener(self) -> Callable[[Record], None] | None:
        return partial(self.kind.start, game_id=self.local.id) if self.local else None

    def record(self) -> Record | None:
        return self.table.record()

    def note_help(self) -> bool:
        if self.snapshot.outcome or not isinstance(self.table, LocalTable):
            return False
        self.table.note_hint()
        return True

    def close(self) -> None:
        self.table.close()

    def _send(self, send: Callable[[], None], anchor: FRect | None) -> None:
        self.catch_up()
        self.shell.notices.clear_bubble()
        self._anchor = anchor
        send()
        if update := self.table.poll():
            self._receive(update)

    def _report(self, failure: Failure) -> None:
        self.hinting = False
        if failure.retry is None:
            title, retry = N_("The computer could not give a hint"), partial(self.request, Request.HINT)
            self.shell.open(NoAnswer(self.shell, title, failure.error, retry))
        else:
            title = N_("The computer could not make its move")
            self.stalled = NoAnswer(self.shell, title, failure.error, failure.retry, failure.easier)
            self.shell.open(self.stalled)

    def _receive(self, update: Update) -> None:
        self.shell.ui.redraw()
        if isinstance(update, Refused):
            self.refuse(update.code, self._anchor)
        elif isinstance(update, Advice):
            self.advice, self.hinting = update.value, False
            self.shell.ui.audio.play("hint")
            self.advised()
        elif isinstance(update, Delay):
            self.delay = update
        elif isinstance(update, Clocks):
            self.snapshot = replace(self.snapshot, clocks=update)
        elif isinstance(update, Failure):
            self._report(update)
        else:
            self.hinting, self.stalled = False, None
            previous, self.snapshot = self.snapshot, update
            if update.revision != previous.revision:
                self.advice = None
            if update.outcome != previous.outcome:
                self._ending = 0 if update.outcome else None
                self.confetti.clear()
            if update.cause in ("undo", "redo"):
                self.shell.ui.audio.play(update.cause)
            self.show(previous)
