"""Playing the board of a day, and its result."""

from datetime import date
from functools import partial

from pygame import FRect

from game.core.record import Record
from game.progress import streaks
from game.scenes.games.lines import art, daily
from game.scenes.games.lines.scene import LinesScene
from game.scenes.shell.dialogs import Message
from game.scenes.shell.kind import GameKind
from game.scenes.shell.shell import Shell
from game.table.table import Request, Table
from game.ui import clipboard, theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _, ngettext, number
from game.ui.layout import Stack, around, columns, inset

_WEEK = 7


class DailyScene(LinesScene):
    def __init__(self, shell: Shell, kind: GameKind, table: Table, day: date) -> None:
        super().__init__(shell, kind, table)
        self._day = day
        self._games = shell.store.library.dailies(kind.name)

    @property
    def title(self) -> str:
        return f"{self.kind.title} · {daily.board_name(self._day)}"

    def request(self, request: Request, anchor: FRect | None = None) -> None:
        super().request(request, anchor)
        if request is Request.HINT and self.local and not self.local.id:
            self.local.keep()  # Or leaving before the first move would wipe the mark, and keep the deal.

    def celebrate(self) -> None:
        super().celebrate()
        self._games = self.shell.store.library.dailies(self.kind.name)

    def rematch(self) -> None:
        daily.play_today(self.shell)

    @property
    def _tries(self) -> int:
        return streaks.tries(self._games, self._day)

    @property
    def _record(self) -> Record:
        record = self.record()
        assert record is not None
        return record

    def _copy(self) -> None:
        days = streaks.streak(self._games, self._day)
        text = daily.result_text(self._day, self.view, self._record, self._tries, days)
        if clipboard.copy(text):
            self.shell.ui.audio.play("ping")
            self.shell.notices.toast(_("The result is copied: paste it anywhere."))
        else:
            self.shell.open(Message(self.shell, _("The clipboard cannot be used"), text))

    def _opening_words(self) -> str:
        return _("Everyone gets this start and these colours.\nClear a line to keep your streak.")

    def draw_result(self, ui: Ui, panel: FRect) -> None:
        rank = self._rank
        card = widgets.result_card(ui, around(panel.center, panel.width, 604 if rank else 522))
        rows = Stack(inset(card, 22, 24))
        ui.text(daily.board_name(self._day), rows.top(26), theme.SUBHEADING, "centre")
        ui.text(number(self.view.score), rows.top(74), theme.DISPLAY.sized(64).tinted(theme.ACCENT), "centre")
        ui.text(daily.help_text(self._record, self._tries), rows.top(22, 18), theme.NOTE, "centre")
        moves = ngettext("{n} move", "{n} moves", self.view.moves)
        lines = ngettext("{n} line", "{n} lines", self.view.lines)
        ui.text(f"{moves} · {lines}", rows.top(28, 22), theme.SUBHEADING, "centre")
        self._draw_streak(ui, rows.top(112, 14))
        if rank:
            self._draw_rank(ui, rows, rank)
        self._draw_home(ui, rows)
        undo, again = columns(rows.bottom(42, 12), 2, 12)
        copy = self._draw_replay(ui, rows.bottom(50))
        widgets.button(ui, "copy", copy, _("Copy the result"), self._copy, "accent", "copy", default=True)
        widgets.button(ui, "undo", undo, _("Undo"), partial(self.request, Request.UNDO), icon="undo")
        label = _("Try again") if self._day == daily.today() else _("Today’s board")
        widgets.button(ui, "rematch", again, label, self.rematch)

    def _draw_streak(self, ui: Ui, rect: FRect) -> None:
        """The week up to this board, with a ball for each day that counts."""
        ui.box(rect, theme.WELL)
        rows, days = Stack(inset(rect, 12, 12)), streaks.streak(self._games, self._day)
        words = daily.streak_text(days) if days else _("Clear a line to start a streak")
        ui.text(words, rows.top(24, 8), theme.STRONG, "centre")
        scored = streaks.scored_days(self._games)
        for back, place in enumerate(reversed(columns(rows.rest, _WEEK, 0))):
            day, column = self._day - back * daily.ONE_DAY, Stack(place)
            centre = column.top(36, 2).center
            if day in scored:
                art.draw_ball(ui, centre, 30, day.weekday() + 1)
            else:
                ui.disc(centre, 14, theme.CONTROL)
            style = theme.NOTE.sized(13) if back else theme.STRONG.sized(13)
            ui.text(str(day.day), column.rest, style, "centre")
