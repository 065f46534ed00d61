"""Choosing one of the games in a file."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from pygame import FRect

from game.core.errors import Refusal
from game.core.rules import Outcome
from game.rules.catalogue import replay
from game.scenes.exchange.wording import notice_text, reason
from game.scenes.shell.dialogs import Answer, Dialog
from game.scenes.shell.kind import GameKind
from game.scenes.shell.stack import SceneStack
from game.storage.formats import Imported, Pending
from game.ui import theme
from game.ui.context import Ui
from game.ui.i18n import _, ngettext, number
from game.ui.layout import Stack, inset
from game.ui.long_list import LongList

_ROW = 56
_HEIGHT = 7 * _ROW
_PREVIEW = 300


class _Row(NamedTuple):
    game: Imported
    view: Any
    outcome: Outcome | None


class GameList(Dialog):
    width = 860

    def __init__(
        self,
        stack: SceneStack,
        kinds: Mapping[str, GameKind],
        source: str,
        games: list[Pending],
        use: Callable[[Imported], None],
    ) -> None:
        super().__init__(stack)
        self._kinds = kinds
        self._source, self._games, self._use = source, games, use
        self._rows: dict[int, _Row | Refusal] = {}
        self._list = LongList(stack.ui, _ROW, self._open, len(games))

    @property
    def title(self) -> str:
        return ngettext("{n} game to choose from", "{n} games to choose from", len(self._games))

    def answers(self) -> list[Answer]:
        return [Answer(_("Cancel"), self.close), Answer(_("Open"), self._open, "accent")]

    def _row(self, index: int) -> _Row | Refusal:
        """Only the games that come into sight are read."""
        if index not in self._rows:
            try:
                game = self._games[index]()
                match = replay(game.record)
                self._rows[index] = _Row(game, match.view(None), match.outcome)
            except Refusal as refusal:
                self._rows[index] = refusal
        return self._rows[index]

    def _open(self) -> None:
        if isinstance(row := self._row(self._list.index), Refusal):
            self.stack.ui.audio.play("refuse")
        else:
            self.close()
            self._use(row.game)

    def draw_body(self, ui: Ui, body: Stack) -> None:
        ui.text(self._source, body.top(20, 12), theme.NOTE)
        halves = Stack(body.top(_HEIGHT + 16, 4))
        self._draw_preview(ui, Stack(halves.right(_PREVIEW, 22)))
        ui.box(halves.rest, theme.WELL)
        room = inset(halves.rest, 8)
        room.width -= 14
        self._list.draw(ui, "games", halves.rest, theme.CONTROL_RADIUS, room, partial(self._draw_row, ui))

    def _draw_row(self, ui: Ui, rect: FRect, index: int) -> None:
        cells = Stack(inset(rect, 12, 7))
        style = theme.NOTE.sized(14)
        place = cells.left(ui.text_width(number(len(self._games)), style) + 4, 14)
        ui.text(number(index + 1), place, style, "right")
        if isinstance(row := self._row(index), Refusal):
            ui.icon("warning", cells.left(20, 10).center, theme.BAD, 20)
            ui.text(_("Cannot be opened"), cells.rest, theme.NOTE)
            return
        sides = (_("Black"), _("White"))
        players = zip(row.game.record.players, sides, strict=True)
        names = " — ".join(player.name or side for player, side in players)
        ui.text(names, cells.top(22), theme.STRONG)
        options = row.view.options
        facts = [ngettext("{n} move", "{n} moves", len(row.view.moves)), f"{options.width}×{options.height}"]
        if row.outcome:
            facts.append({0: _("Black won"), 1: _("White won"), None: _("Draw")}[row.outcome.winner])
        ui.text(" · ".join(facts), cells.rest, style)

    def _draw_preview(self, ui: Ui, column: Stack) -> None:
        rect, style = column.top(_PREVIEW, 14), theme.NOTE.sized(14)
        if isinstance(row := self._row(self._list.index), Refusal):
            ui.box(rect, theme.WELL)
            ui.icon("warning", rect.center, theme.DISABLED, 64)
            ui.paragraph(reason(row), column, style.tinted(theme.BAD))
        else:
            self._kinds[row.game.record.game].draw_position(ui, rect, row.view)
            with ui.clipped(column.rest):
                ui.paragraph(notice_text(row.game.notices), column, style)
