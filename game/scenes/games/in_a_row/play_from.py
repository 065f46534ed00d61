"""The dialog that starts a game from a position: whose stones the player takes, and against whom."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from game.core.colour import Colour
from game.core.record import Player
from game.rules.in_a_row import RowView
from game.scenes.games.in_a_row.board import Diagram, draw_board
from game.scenes.games.in_a_row.look import Look
from game.scenes.games.in_a_row.review.playing_on import record_of
from game.scenes.games.in_a_row.shapes import to_move
from game.scenes.play.opponent import Opponent, RivalSetup
from game.scenes.players.seats import two_players
from game.scenes.shell.dialogs import Answer, Dialog
from game.ui import theme
from game.ui.context import Ui
from game.ui.form import Form
from game.ui.i18n import _
from game.ui.layout import Stack

_PREVIEW = 220


class PlayFromDialog(Dialog):
    width = 720

    def __init__(self, setup: RivalSetup[Any], look: Look, view: RowView, colour: Colour, level: str) -> None:
        """`colour` and `level` are offered first. What is chosen here leaves the set-up as it is."""
        super().__init__(setup.shell)
        self._setup, self._look, self._view = setup, look, view
        self.colour, self.level = colour, level
        self.opponent: Opponent = "computer"

    @property
    def title(self) -> str:
        return _("Play from here")

    def answers(self) -> list[Answer]:
        return [Answer(_("Cancel"), self.close), Answer(_("Play"), self._play, "accent", default=True)]

    def draw_body(self, ui: Ui, body: Stack) -> None:
        top, width = body.rest.top, body.rest.width - _PREVIEW - 24
        choices, side = Stack(body.rest.move_to(width=width)), Stack(body.rest.move(width + 24, 0))
        side.rest.width = _PREVIEW
        draw_board(ui, side.top(_PREVIEW, 10), self._look, Diagram(self._view, labelled=False))
        ui.text(to_move(self._look.side_name(self._view.turn)), side.top(22), theme.NOTE, "centre")
        form = Form(ui, choices)
        opponents = {"computer": _("Computer"), "person": _("Two players")}
        form.choice("opponent", _("Opponent"), opponents, self.opponent, partial(setattr, self, "opponent"))
        if self.opponent == "computer":
            sides = {colour: self._look.side_name(colour) for colour in Colour}
            form.choice("side", _("Your side"), sides, self.colour, partial(setattr, self, "colour"))
            self._setup.draw_level(form, self.level, partial(setattr, self, "level"))
        body.top(max(choices.rest.top, side.rest.top) - top)

    def _play(self) -> None:
        shell, kind, view = self._setup.shell, self._setup.kind, self._view
        players = (Player(), Player(level=self.level))[:: -1 if view.seat_of(self.colour) else 1]
        if self.opponent == "person":
            players = two_players(shell)
        record = record_of(kind.name, view, shell.next_seed(), players)

        def start() -> None:
            shell.ui.audio.play("start")
            kind.start(replace(record, used_undo=True, used_hint=True, given=len(record.moves)))

        self.close()
        shell.leave(start)
