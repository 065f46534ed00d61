"""Choosing one of the games in a file."""

import time
import unicodedata
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.core.errors import Refusal
from game.core.rules import Outcome
from game.rules.catalogue import replay
from game.rules.in_a_row import GOMOKU, RowView
from game.rules.study import Study
from game.scenes.exchange.wording import notice_text, reason
from game.scenes.shell.dialogs import Answer, Dialog
from game.scenes.shell.shell import Shell
from game.scenes.wording import joined
from game.storage.formats import Notice
from game.storage.formats.reading import FileGame
from game.ui import theme
from game.ui.context import Ui
from game.ui.i18n import _, ngettext, number
from game.ui.keys import Key
from game.ui.layout import Stack, inset
from game.ui.long_list import LongList
from game.ui.text_field import TextField

_ROW = 56
_ROWS = 7
_PREVIEW = 300
_SECONDS_A_FRAME = 0.01


class _Row(NamedTuple):
    names: tuple[str, ...]
    view: RowView
    title: str
    """A study's own, or a game's event."""
    is_study: bool = False
    outcome: Outcome | None = None
    notices: tuple[Notice, ...] = ()

    @property
    def facts(self) -> str:
        if self.is_study:
            return _("Variations or notes")
        results = {0: _("Black won"), 1: _("White won"), None: _("Draw")}
        return joined(
            ngettext("{n} move", "{n} moves", len(self.view.moves)),
            f"{self.view.options.width}×{self.view.options.height}",
            results[self.outcome.winner] if self.outcome else "",
        )


def study_view(study: Study) -> RowView:
    """The end of its main line."""
    return study.position(study.root.main_line()[-1]).as_view()


def _folded(text: str) -> str:
    """Without capitals and accents, so that juri finds Jüri."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


class _Players:
    """Each player's games, gathered a slice at a time."""

    def __init__(self, games: Sequence[FileGame]) -> None:
        self._games, self._count = games, 0
        self._played: dict[str, list[int]] = {}
        self._folded: dict[str, str] = {}

    def __bool__(self) -> bool:
        return bool(self._played)

    def gather(self) -> bool:
        """Returns whether there was anything left to do."""
        start, deadline = self._count, time.perf_counter() + _SECONDS_A_FRAME
        while self._count < len(self._games) and time.perf_counter() < deadline:
            for name in filter(None, self._games[self._count].names):
                if name not in self._played:
                    self._played[name], self._folded[name] = [], _folded(name)
                self._played[name].append(self._count)
            self._count += 1
        return self._count > start

    def find(self, query: str) -> Sequence[int]:
        """The games in which every word is part of a player's name."""
        found: set[int] | None = None
        for word in _folded(query).replace(",", " ").split():
            games = set[int]().union(
                *(self._played[name] for name, text in self._folded.items() if word in text)
            )
            found = games if found is None else found & games
        return range(len(self._games)) if found is None else sorted(found)


class GameList(Dialog):
    width = 860
    lasting = True  # A slip beside it must not cost the wait for a large file.

    def __init__(
        self, shell: Shell, source: str, games: Sequence[FileGame], use: Callable[[FileGame], None]
    ) -> None:
        super().__init__(shell)
        self._kind = shell.games[GOMOKU.game]
        self._source, self._games, self._use = source, games, use
        self._rows: dict[int, _Row | Refusal] = {}
        self._players = _Players(games)
        self._players.gather()
        self._shown: Sequence[int] = range(len(games))
        self._list = LongList(shell.ui, _ROW, self._open, len(games))
        self._search = TextField(limit=60, on_change=self._find, on_enter=self._open)
        self._is_stale = False

    @property
    def title(self) -> str:
        return ngettext("{n} game to choose from", "{n} games to choose from", len(self._shown))

    def answers(self) -> list[Answer]:
        return [Answer(_("Cancel"), self.close), Answer(_("Open"), self._open, "accent")]

    def update(self, dt: float) -> None:
        self._read_rows()
        if self._players.gather():
            self._is_stale = True
            self.stack.ui.redraw()
        elif self._is_stale:
            self._is_stale = False
            self._filter()

    def key(self, key: Key) -> bool:
        return key.chord in ("up", "down", "page_up", "page_down") and self._list.key(key)

    def _find(self, _query: str) -> None:
        self._filter()
        self._list.choose(0)

    def _filter(self) -> None:
        self._shown = self._players.find(self._search.text)
        self._list.count = len(self._shown)
        self.stack.ui.redraw()

    def _read_rows(self) -> None:
        """Only the games in sight, and a few at a time, so that typing and scrolling never wait for them."""
        deadline = time.perf_counter() + _SECONDS_A_FRAME
        for place in (self._list.index, *self._list.in_sight):
            if place < len(self._shown) and self._shown[place] not in self._rows:
                self._row(place)
                self.stack.ui.redraw()
                if time.perf_counter() > deadline:
                    return

    def _row(self, place: int) -> _Row | Refusal:
        if (index := self._shown[place]) not in self._rows:
            try:
                self._rows[index] = _read(self._games[index])
            except Refusal as refusal:
                self._rows[index] = refusal
        return self._rows[index]

    def _open(self) -> None:
        if not self._shown or isinstance(self._row(self._list.index), Refusal):
            self.stack.ui.audio.play("refuse")
        else:
            self.close()
            self._use(self._games[self._shown[self._list.index]])

    def draw_body(self, ui: Ui, body: Stack) -> None:
        searchable = self._players and len(self._games) > _ROWS
        head = Stack(body.top(theme.CONTROL_HEIGHT if searchable else 20, 12))
        ui.text(self._source, head.right(_PREVIEW, 22) if searchable else head.rest, theme.NOTE)
        halves = Stack(body.top(_ROWS * _ROW + 16, 4))
        preview = Stack(halves.right(_PREVIEW, 22))
        ui.box(halves.rest, theme.WELL)
        room = inset(halves.rest, 8)
        room.width -= 14
        self._list.draw(ui, "games", halves.rest, theme.CONTROL_RADIUS, room, partial(self._draw_row, ui))
        if searchable:  # After the list, to take the keys first.
            self._search.draw(ui, "search", head.rest, _("Find a player"), default=True)
        if self._shown:
            self._draw_preview(ui, preview)
        else:
            ui.text(_("No such games."), inset(halves.rest, 20), theme.NOTE, "centre")

    def _draw_row(self, ui: Ui, rect: FRect, place: int) -> None:
        cells = Stack(inset(rect, 12, 7))
        style = theme.NOTE.sized(14)
        column = cells.left(ui.text_width(number(len(self._games)), style) + 4, 14)
        ui.text(number(self._shown[place] + 1), column, style, "right")
        row = self._rows.get(self._shown[place])
        if isinstance(row, Refusal):
            ui.icon("warning", cells.left(20, 10).center, theme.BAD, 20)
        names = row.names if isinstance(row, _Row) else self._games[self._shown[place]].names
        players = zip(names, (_("Black"), _("White")), strict=True)
        ui.text(" — ".join(name or side for name, side in players), cells.top(22), theme.STRONG)
        if row:
            ui.text(row.facts if isinstance(row, _Row) else _("Cannot be opened"), cells.rest, style)

    def _draw_preview(self, ui: Ui, column: Stack) -> None:
        rect, style = column.top(_PREVIEW, 14), theme.NOTE.sized(14)
        if (row := self._rows.get(self._shown[self._list.index])) is None:
            ui.box(rect, theme.WELL)
        elif isinstance(row, Refusal):
            ui.box(rect, theme.WELL)
            ui.icon("warning", rect.center, theme.DISABLED, 64)
            ui.paragraph(reason(row), column, style.tinted(theme.BAD))
        else:
            self._kind.draw_position(ui, rect, row.view)
            with ui.clipped(column.rest):
                for text in filter(None, (row.title, notice_text(row.notices))):
                    ui.paragraph(text, column, style)


def _read(game: FileGame) -> _Row:
    if study := game.study():
        return _Row(study.names, study_view(study), study.title, is_study=True)
    record, notices = game()
    match = replay(record)
    names = tuple(player.name for player in record.players)
    return _Row(names, match.view(None), game.transcript().event, outcome=match.outcome, notices=notices)
