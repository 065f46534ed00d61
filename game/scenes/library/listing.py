"""The scrolling list of games. Only the rows in sight are read."""

import math
from collections.abc import Callable, Mapping
from functools import lru_cache, partial

from pygame import FRect

from game.scenes.library import wording
from game.scenes.library.stills import Stills
from game.scenes.play.faces import draw_rival
from game.scenes.shell.kind import GameKind
from game.scenes.wording import help_mark, joined
from game.storage.shelf import Entry, Shelf
from game.table.seats import own_seat
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _, ngettext
from game.ui.layout import Stack, around, inset
from game.ui.long_list import LongList

_ROW, _THUMBNAIL = 76, 62
_DAY = 24 * 3600


class Listing:
    def __init__(
        self, ui: Ui, shelf: Shelf, kinds: Mapping[str, GameKind], activate: Callable[[], None]
    ) -> None:
        self._ui, self._kinds = ui, kinds
        self._stills = Stills(shelf)
        self._entry = lru_cache(maxsize=256)(partial(shelf.entry, or_deleted=True))
        self._help_used = lru_cache(maxsize=256)(shelf.help_used)
        self.rows = LongList(ui, _ROW, activate)
        self.ids: list[str] = []
        self.seconds_left: dict[str, float] = {}
        """For bringing back each deleted game, while those are listed."""

    @property
    def chosen_id(self) -> str | None:
        return self.ids[self.rows.index] if self.ids else None

    @property
    def chosen(self) -> Entry | None:
        return self._entry(self.ids[self.rows.index]) if self.ids else None

    @property
    def chosen_is_sound(self) -> bool:
        """Whether its picture has been made, which takes every move to be legal."""
        still = self._stills.get(self.chosen_id or "")
        return still is not None and still.view is not None

    def show(self, ids: list[str], chosen: str | None = None) -> None:
        """The choice moves to this game if it is there, and else stays at its place in the list."""
        self.ids, self.rows.count = ids, len(ids)
        self.rows.choose(ids.index(chosen) if chosen in ids else self.rows.index)

    def mark(self, entry: Entry) -> str:
        return help_mark(*self._help_used(entry.id)) if entry.score else ""

    def update(self) -> None:
        wanted = [
            self.ids[index] for index in (self.rows.index, *self.rows.in_sight) if index < len(self.ids)
        ]
        wanted.sort(key=lambda game_id: entry.moves if (entry := self._entry(game_id)) else 0)
        if self._stills.work(wanted):
            self._ui.redraw()

    @property
    def complete(self) -> bool:
        """Whether every row in sight has its picture."""
        return all(
            self._stills.get(game_id)
            for game_id in self.ids[self.rows.in_sight.start : self.rows.in_sight.stop]
        )

    def draw(self, ui: Ui, rect: FRect) -> None:
        ui.box(rect, theme.WELL, theme.CARD_RADIUS, theme.CARD_EDGE, 1.4)
        room = inset(rect, 10)
        room.width -= 12
        self.rows.draw(ui, "games", rect, theme.CARD_RADIUS, room, partial(self._draw_row, ui))

    def draw_picture(self, ui: Ui, rect: FRect, entry: Entry) -> None:
        still = self._stills.get(entry.id)
        if still and still.view is not None:
            kind = self._kinds[entry.game]
            paint = partial(kind.draw_position, ui, view=kind.own_first(still.view, own_seat(entry.players)))
            ui.still((entry.id, entry.updated), rect, paint, margin=12 if rect.width > _THUMBNAIL else 0)
        else:
            ui.box(around(rect.center, min(rect.size)), theme.CONTROL, 8)
            if still:
                ui.icon("warning", rect.center, theme.BAD, rect.height * 0.4)
            elif (share := self._stills.progress(entry.id)) is not None:
                bar = around(rect.center, min(rect.size) * 0.6, 6)
                ui.box(inset(bar, -3), theme.WELL, 6)
                widgets.progress_bar(ui, bar, share)

    def _draw_row(self, ui: Ui, rect: FRect, index: int) -> None:
        cells = Stack(inset(rect, 8, (_ROW - _THUMBNAIL) / 2))
        picture = cells.left(_THUMBNAIL, 16)
        cells.right(8)
        if (entry := self._entry(self.ids[index])) is None:
            ui.icon("warning", picture.center, theme.BAD)
            ui.text(_("Cannot be opened"), cells.rest, theme.NOTE)
            return
        kind, lines = self._kinds[entry.game], Stack(inset(cells.rest, 0, 7))
        self.draw_picture(ui, picture, entry)
        if rect.width > 600:
            draw_rival(ui, lines, entry.game, entry.players, 40)
        upper, lower, quiet = Stack(lines.top(26)), Stack(lines.rest), theme.NOTE.sized(14)
        text, colour = wording.verdict(kind, entry.players, entry.outcome, entry.score, entry.variant)
        width = min(ui.text_width(text, theme.STRONG), upper.rest.width * 0.4)
        ui.text(text, upper.right(width, 12), theme.STRONG.tinted(colour), "right")
        title = joined(kind.title, wording.company(kind, entry.players, entry.variant))
        ui.text(title, upper.rest, theme.STRONG.sized(17))
        when = wording.when(entry.updated)
        if (left := self.seconds_left.get(entry.id)) is not None:
            when = ngettext("{n} day left", "{n} days left", max(1, math.ceil(left / _DAY)))
        ui.text(when, lower.right(ui.text_width(when, quiet), 12), quiet, "right")
        network = _("Network game") if any(player.remote for player in entry.players) else ""
        moves = kind.length_text(entry.moves - bool(wording.ending(entry.outcome)), entry.variant)
        points = ngettext("{n} point", "{n} points", entry.score) if entry.score and not entry.outcome else ""
        ui.text(
            joined(kind.variant_name(entry.variant), moves, points, self.mark(entry), network),
            lower.rest,
            quiet,
        )
