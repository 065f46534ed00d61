"""The scrolling list of games. Only the rows in sight are read."""

from collections.abc import Callable
from functools import lru_cache, partial

from pygame import FRect

from game.scenes.library import wording
from game.scenes.library.stills import Stills
from game.scenes.shell.shell import Shell
from game.scenes.words import joined
from game.storage.shelf import Entry
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _, ngettext
from game.ui.keys import Key
from game.ui.layout import Stack, around, inset
from game.ui.motion import clamp
from game.ui.regions import Region
from game.ui.scroll import Scroll, scroll_area

_ROW, _THUMBNAIL = 76, 62


class Listing:
    def __init__(self, shell: Shell, activate: Callable[[], None]) -> None:
        self._shell, self._activate = shell, activate
        self._stills = Stills(shell.store.library.shelf)
        self._entry = lru_cache(maxsize=256)(shell.store.library.shelf.entry)
        self._scroll = Scroll()
        self._height = 0.0
        self._in_sight = range(0)
        self.ids: list[str] = []
        self.index = 0

    @property
    def chosen_id(self) -> str | None:
        return self.ids[self.index] if self.ids else None

    @property
    def chosen(self) -> Entry | None:
        return self._entry(self.ids[self.index]) if self.ids else None

    @property
    def chosen_is_sound(self) -> bool:
        """Whether its picture has been made, which takes every move to be legal."""
        still = self._stills.get(self.chosen_id or "")
        return still is not None and still.view is not None

    def show(self, ids: list[str], chosen: str | None = None) -> None:
        """The choice moves to this game if it is there, and else stays at its place in the list."""
        self.ids = ids
        self.choose(ids.index(chosen) if chosen in ids else self.index)

    def choose(self, index: int) -> None:
        self.index = int(clamp(index, 0, max(0, len(self.ids) - 1)))
        top = self.index * _ROW
        self._scroll.offset = clamp(self._scroll.offset, min(top, top + _ROW - self._height), top)

    def update(self) -> None:
        wanted = [self.ids[index] for index in (self.index, *self._in_sight) if index < len(self.ids)]
        wanted.sort(key=lambda game_id: entry.moves if (entry := self._entry(game_id)) else 0)
        if self._stills.work(wanted):
            self._shell.ui.redraw()

    @property
    def complete(self) -> bool:
        """Whether every row in sight has its picture."""
        return all(
            self._stills.get(game_id) for game_id in self.ids[self._in_sight.start : self._in_sight.stop]
        )

    def key(self, key: Key) -> bool:
        page, whole = int(self._height // _ROW), len(self.ids)
        steps = {"up": -1, "down": 1, "page_up": -page, "page_down": page, "home": -whole, "end": whole}
        if key.activates:
            self._activate()
        elif key.chord in steps:
            self.choose(self.index + steps[key.chord])
            self._shell.ui.audio.play("toggle")
        return key.activates or key.chord in steps

    def draw(self, ui: Ui, rect: FRect) -> None:
        ui.box(rect, theme.WELL, theme.CARD_RADIUS, theme.CARD_EDGE, 1.4)
        ui.add(Region("games", rect, keys=self.key, default=True))
        ui.focus_ring("games", rect, theme.CARD_RADIUS)
        room = inset(rect, 10)
        room.width -= 12
        self._height = room.height
        with scroll_area(ui, "list", room, self._scroll) as rows:
            rows.top(_ROW * len(self.ids))
            offset = self._scroll.offset
            self._in_sight = range(
                int(offset // _ROW), min(len(self.ids), int((offset + room.height) // _ROW) + 1)
            )
            with ui.clipped(room):
                for index in self._in_sight:
                    self._draw_row(
                        ui, FRect(room.x, room.y + (index * _ROW - offset), room.width, _ROW), index
                    )
        if area := ui.regions.find("list"):
            area.focusable = False

    def draw_picture(self, ui: Ui, rect: FRect, entry: Entry) -> None:
        still = self._stills.get(entry.id)
        if still and still.view is not None:
            paint = partial(self._shell.games[entry.game].draw_position, ui, view=still.view)
            ui.still((entry.id, entry.updated), rect, paint, margin=12 if rect.width > _THUMBNAIL else 0)
        else:
            ui.box(around(rect.center, min(rect.size)), theme.CONTROL, 8)
            if still:
                ui.icon("warning", rect.center, theme.BAD, rect.height * 0.4)

    def _pick(self, index: int) -> None:
        if index == self.index:
            self._activate()
        self.index = index

    def _draw_row(self, ui: Ui, rect: FRect, index: int) -> None:
        widgets.list_row(ui, f"game {index}", rect, partial(self._pick, index), index == self.index)
        ui.regions.all[-1].focusable = False  # The list as a whole takes the keys.
        cells = Stack(inset(rect, 8, (_ROW - _THUMBNAIL) / 2))
        picture = cells.left(_THUMBNAIL, 16)
        cells.right(8)
        if (entry := self._entry(self.ids[index])) is None:
            ui.icon("warning", picture.center, theme.BAD)
            ui.text(_("Cannot be opened"), cells.rest, theme.NOTE)
            return
        kind, lines = self._shell.games[entry.game], Stack(inset(cells.rest, 0, 7))
        self.draw_picture(ui, picture, entry)
        upper, lower, quiet = Stack(lines.top(26)), Stack(lines.rest), theme.NOTE.sized(14)
        text, colour = wording.verdict(kind, entry.players, entry.outcome, entry.score)
        width = min(ui.text_width(text, theme.STRONG), upper.rest.width * 0.4)
        ui.text(text, upper.right(width, 12), theme.STRONG.tinted(colour), "right")
        title = joined(kind.title, wording.company(kind, entry.players))
        ui.text(title, upper.rest, theme.STRONG.sized(17))
        when = wording.when(entry.updated)
        ui.text(when, lower.right(ui.text_width(when, quiet), 12), quiet, "right")
        network = _("Network game") if any(player.remote for player in entry.players) else ""
        moves = kind.length_text(entry.moves - bool(wording.ending(entry.outcome)))
        points = ngettext("{n} point", "{n} points", entry.score) if entry.score and not entry.outcome else ""
        ui.text(joined(kind.variant_name(entry.variant), moves, points, network), lower.rest, quiet)
