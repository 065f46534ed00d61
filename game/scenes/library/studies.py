"""The page of stored studies: their list, and what can be done with the chosen one."""

from functools import partial

from pygame import FRect

from game.core.errors import Refusal
from game.scenes.library import wording
from game.scenes.library.deletions import Deletions
from game.scenes.library.games import PANEL
from game.scenes.shell.dialogs import Message
from game.scenes.shell.shell import Shell
from game.scenes.wording import joined
from game.storage.formats import kept_study
from game.storage.studies import StudyEntry
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _, ngettext, pgettext
from game.ui.keys import Key
from game.ui.layout import Stack, around, inset
from game.ui.long_list import LongList
from game.ui.text_field import TextField

_ROW, _THUMBNAIL = 76, 62
_LONGEST_NAME = 60


class StudiesPage:
    def __init__(self, shell: Shell) -> None:
        self.shell, self._studies = shell, shell.store.library.studies
        self._rows = LongList(shell.ui, _ROW, self._activate)
        self._entries: list[StudyEntry] = []
        self._in_bin = False
        self._deletions = Deletions(shell.ui, self._discard, self._restore)
        self._name = TextField(limit=_LONGEST_NAME, on_change=self._rename, on_enter=self._named)
        self._named_id = ""
        """Whose name the field holds."""

    @property
    def _chosen(self) -> StudyEntry | None:
        return self._entries[self._rows.index] if self._entries else None

    def key(self, key: Key) -> bool:
        if key.chord == "f2":
            self._edit_name()
        return key.chord == "f2" or self._deletions.key(key)

    def _list(self, chosen: str | None = None) -> None:
        self._entries = [
            entry for entry in self._studies.entries(self._in_bin) if entry.game in self.shell.games
        ]
        ids = [entry.id for entry in self._entries]
        self._rows.count = len(ids)
        self._rows.choose(ids.index(chosen) if chosen in ids else self._rows.index)

    def _show(self, in_bin: bool, chosen: str | None = None) -> None:
        self._in_bin, self._rows.index = in_bin, 0
        self._list(chosen)

    def _activate(self) -> None:
        if (entry := self._chosen) is None:
            return
        if self._in_bin:
            self._deletions.bring_back(entry.id)
            return
        try:
            study, node = kept_study.load(self._studies, entry)
        except Refusal:
            self.shell.open(Message(self.shell, _("Cannot be opened"), _("This study is damaged.")))
        else:
            self.shell.games[entry.game].study(study, node, entry.id)

    def _edit_name(self) -> None:
        self._name.set(self._name.text, selected=True)
        self.shell.ui.regions.focus = "name"

    def _rename(self, name: str) -> None:
        self._studies.rename(self._named_id, name)
        self._list(self._named_id)

    def _named(self) -> None:
        self.shell.ui.regions.focus = None

    def _discard(self) -> str | None:
        if (entry := self._chosen) is None or self._in_bin:
            return None
        self._studies.discard(entry.id)
        self._list()
        return entry.id

    def _restore(self, study_id: str) -> None:
        self._studies.restore(study_id)
        self._show(False, study_id)

    def draw(self, ui: Ui, page: Stack) -> None:
        # Read anew whenever the page comes into sight, as when the study board is left.
        ui.remember("studies", lambda: self._list(self._chosen.id if self._chosen else None))
        panel = page.right(PANEL if page.rest.width > 900 else PANEL - 30, 20)
        row = Stack(page.top(38, 12))
        places = {False: pgettext("library", "All"), True: pgettext("library", "Deleted")}
        widgets.segmented(ui, "bin", row.left(260, 12), places, self._in_bin, self._show)
        ui.text(ngettext("{n} study", "{n} studies", len(self._entries)), row.rest, theme.NOTE, "right")
        undo = page.bottom(52, 10) if self._deletions.ids else None
        ui.box(page.rest, theme.WELL, theme.CARD_RADIUS, theme.CARD_EDGE, 1.4)
        room = inset(page.rest, 10)
        room.width -= 12
        self._rows.draw(ui, "studies", page.rest, theme.CARD_RADIUS, room, partial(self._draw_row, ui))
        ui.card(panel)
        if entry := self._chosen:
            self._draw_panel(ui, Stack(inset(panel, 18)), entry)
        else:
            text = _("A study is kept here from its first change. Start one from Gomoku’s card at Home.")
            text = _("A deleted study stays here for 30 days.") if self._in_bin else text
            ui.text(text, inset(page.rest, 40), theme.NOTE.sized(17), "centre")
        if undo:
            count = len(self._deletions.ids)
            self._deletions.draw_bar(ui, undo, ngettext("{n} study deleted", "{n} studies deleted", count))

    def _draw_picture(self, ui: Ui, rect: FRect, entry: StudyEntry) -> None:
        if view := kept_study.view_left(entry):
            paint = partial(self.shell.games[entry.game].draw_position, ui, view=view)
            ui.still(entry.bookmark, rect, paint, margin=12 if rect.width > _THUMBNAIL else 0)
        else:
            ui.icon("warning", rect.center, theme.BAD)

    def _draw_row(self, ui: Ui, rect: FRect, index: int) -> None:
        entry, cells = self._entries[index], Stack(inset(rect, 8, (_ROW - _THUMBNAIL) / 2))
        self._draw_picture(ui, cells.left(_THUMBNAIL, 16), entry)
        cells.right(8)
        lines, quiet, when = Stack(inset(cells.rest, 0, 7)), theme.NOTE.sized(14), wording.when(entry.updated)
        ui.text(entry.name or _("Unnamed study"), lines.top(26), theme.STRONG.sized(17))
        ui.text(when, lines.right(ui.text_width(when, quiet), 12), quiet, "right")
        kind, view = self.shell.games[entry.game], kept_study.view_left(entry)
        ui.text(
            joined(kind.describe(view.options) if view else "", kind.length_text(entry.moves)),
            lines.rest,
            quiet,
        )

    def _draw_panel(self, ui: Ui, rows: Stack, entry: StudyEntry) -> None:
        if self._in_bin:
            widgets.button(
                ui, "restore", rows.bottom(48, 12), _("Bring back"), self._activate, "accent", "undo"
            )
        else:
            delete, open_it = rows.bottom(theme.CONTROL_HEIGHT, 12), rows.bottom(48, 12)
            if entry.id != self._named_id:
                self._named_id = entry.id
                self._name.set(entry.name)
            self._name.draw(ui, "name", rows.bottom(theme.CONTROL_HEIGHT, 14), _("Give it a name"))
            widgets.button(ui, "open", open_it, _("Open"), self._activate, "accent")
            widgets.button(
                ui, "delete", delete, pgettext("library", "Delete"), self._deletions.click, icon="bin"
            )
        if (side := min(rows.rest.size)) >= 60:
            self._draw_picture(ui, around(rows.top(side).center, side), entry)
