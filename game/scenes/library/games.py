"""The page of stored games: their list, its filters, and what can be done with the chosen one."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from pygame import FRect

from game.core.errors import Refusal
from game.core.record import Record
from game.scenes.exchange import export, opening
from game.scenes.library import wording
from game.scenes.library.deletions import Deletions
from game.scenes.library.listing import Listing
from game.scenes.play.faces import portraits_of
from game.scenes.shell.loading import SHORT_GAME, after_replay
from game.scenes.shell.shell import Shell
from game.scenes.wording import file_refusal, joined
from game.storage.shelf import Entry
from game.table.local import check_players
from game.table.seats import own_seat
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _, ngettext, pgettext
from game.ui.keys import Key
from game.ui.layout import Stack, around, columns, inset
from game.ui.portraits import draw_portrait

Ending = Literal["any", "unfinished", "won", "lost", "deleted"]

PANEL = 330


class GamesPage:
    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self._shelf = shell.store.library.shelf
        self.listing = Listing(shell.ui, self._shelf, shell.games, self._activate)
        self.only_game: str | None = None
        self._ending: Ending = "any"
        self._deletions = Deletions(shell.ui, self._discard, self._restore)
        self._loaded: tuple[str | None, Record | None] = None, None
        self._list()
        self._was_empty = not (self.listing.ids or self._shelf.deleted(shell.games))

    def record(self) -> Record | None:
        """An open menu asks in every frame. A long game is offered once its picture has checked it."""
        entry = self.listing.chosen if self._ending != "deleted" else None
        game_id = entry.id if entry and (self.listing.chosen_is_sound or entry.moves <= SHORT_GAME) else None
        if game_id != self._loaded[0]:
            self._loaded = game_id, self.shell.store.library.load(game_id) if game_id else None
        return self._loaded[1]

    def key(self, key: Key) -> bool:
        return self._deletions.key(key)

    def _list(self, chosen: str | None = None) -> None:
        games = (self.only_game,) if self.only_game else tuple(self.shell.games)
        self.listing.seconds_left = self._shelf.deleted(games) if self._ending == "deleted" else {}
        if self._ending == "deleted":
            ids = list(self.listing.seconds_left)
        elif self._ending in ("won", "lost"):
            won = self._ending == "won"
            ids = [e.id for e in self._shelf.decided(games) if wording.has_won(e.players, e.outcome) is won]
        else:
            ids = self._shelf.ids(games, only_unfinished=self._ending == "unfinished")
        self.listing.show(ids, chosen)

    def _filter(self, game: str | None, ending: Ending) -> None:
        self.only_game, self._ending = game, ending
        self.listing.rows.choose(0)
        self._list()

    def _with_record(self, use: Callable[[Record], None]) -> None:
        game_id = self.listing.chosen_id or ""

        def load() -> None:
            if record := self.shell.store.library.load(game_id):
                use(record)
            else:
                self._list()  # The library says why, and stops offering the game.

        after_replay(self.shell, self._shelf.peek(game_id), load)

    def _can_continue(self, entry: Entry) -> bool:
        return entry.outcome is None and not any(player.remote for player in entry.players)

    def _activate(self) -> None:
        if self._ending == "deleted":
            self._bring_back()
        elif entry := self.listing.chosen:
            self._with_record(self._continue if self._can_continue(entry) else self._replay)

    def _continue(self, record: Record) -> None:
        try:
            check_players(record)
        except Refusal as refusal:
            self.shell.ui.audio.play("refuse")
            self.shell.notices.toast(file_refusal(refusal), good=False)
        else:
            self.shell.resume(self.listing.ids[self.listing.rows.index])

    def _replay(self, record: Record) -> None:
        self.shell.ui.audio.play("open")
        self.shell.games[record.game].replay(record)

    def _review(self, record: Record) -> None:
        self.shell.games[record.game].review(record)

    def _discard(self) -> str | None:
        if game_id := self.listing.chosen_id if self._ending != "deleted" else None:
            self._shelf.discard(game_id)
            self.listing.show([other for other in self.listing.ids if other != game_id])
        return game_id

    def _bring_back(self) -> None:
        if game_id := self.listing.chosen_id:
            self._deletions.bring_back(game_id)

    def _restore(self, game_id: str) -> None:
        self._shelf.restore(game_id)
        self._list(game_id)
        if self.listing.chosen_id != game_id:  # Show that it is back, whatever the filter.
            self.only_game, self._ending = None, "any"
            self._list(game_id)

    def draw(self, ui: Ui, page: Stack) -> None:
        if self._was_empty:
            self._draw_welcome(ui, page.rest)
            return
        games: dict[str | None, str] = {None: _("All games")}
        games.update((name, kind.title) for name, kind in self.shell.games.items())
        choose_game = partial(self._filter, ending=self._ending)
        widgets.segmented(ui, "kind", page.top(42, 14), games, self.only_game, choose_game)
        panel = page.right(PANEL if page.rest.width > 900 else PANEL - 30, 20)
        endings: dict[Ending, str] = {
            "any": pgettext("library", "All"),
            "unfinished": pgettext("library", "Unfinished"),
            "won": pgettext("library", "Won"),
            "lost": pgettext("library", "Lost"),
            "deleted": pgettext("library", "Deleted"),
        }
        row = Stack(page.top(38, 12))
        place = row.left(min(620, row.rest.width - 100), 12)
        widgets.segmented(ui, "ending", place, endings, self._ending, partial(self._filter, self.only_game))
        ui.text(ngettext("{n} game", "{n} games", len(self.listing.ids)), row.rest, theme.NOTE, "right")
        undo = page.bottom(52, 10) if self._deletions.ids else None
        self.listing.draw(ui, page.rest)
        if not self.listing.ids:
            empty = (
                _("A deleted game stays here for 30 days.")
                if self._ending == "deleted"
                else _("No such games.")
            )
            ui.text(empty, inset(page.rest, 20), theme.NOTE.sized(17), "centre")
        self._draw_panel(ui, panel)
        if undo:
            count = len(self._deletions.ids)
            self._deletions.draw_bar(ui, undo, ngettext("{n} game deleted", "{n} games deleted", count))

    def _draw_panel(self, ui: Ui, rect: FRect) -> None:
        ui.card(rect)
        rows, entry = Stack(inset(rect, 18)), self.listing.chosen
        if not self.listing.ids:
            return
        if self._ending == "deleted":
            widgets.button(
                ui, "restore", rows.bottom(48, 12), _("Bring back"), self._bring_back, "accent", "undo"
            )
            if entry:
                self._draw_preview(ui, rows, entry)
            return
        share, delete = columns(rows.bottom(theme.CONTROL_HEIGHT, 12), 2, 10)
        if entry:
            self._draw_actions(ui, rows, entry)
            self._draw_preview(ui, rows, entry)
            save = partial(self._with_record, partial(export.export, self.shell))
            widgets.button(ui, "export", share, _("Export"), save, icon="export")
        widgets.button(ui, "delete", delete, pgettext("library", "Delete"), self._deletions.click, icon="bin")

    def _draw_actions(self, ui: Ui, rows: Stack, entry: Entry) -> None:
        actions = [("replay", _("Replay"), self._replay)]
        if self._can_continue(entry):
            actions.insert(0, ("continue", _("Continue"), self._continue))
        if (kind := self.shell.games[entry.game]).can_review and entry.moves:
            actions.append(("review", kind.review_title, self._review))
        labels = [label for _key, label, _use in actions[1:]]
        places = widgets.button_row(ui, rows.bottom(theme.CONTROL_HEIGHT, 12), labels) if labels else []
        places.insert(0, rows.bottom(48, 12))
        for (key, label, use), place in zip(actions, places, strict=True):
            look: widgets.Look = "accent" if key == actions[0][0] else "plain"
            widgets.button(ui, key, place, label, partial(self._with_record, use), look)

    def _draw_preview(self, ui: Ui, rows: Stack, entry: Entry) -> None:
        kind = self.shell.games[entry.game]
        side = min(rows.rest.width, rows.rest.height - 76)
        if side >= 60:
            self.listing.draw_picture(ui, around(rows.top(side, 12).center, side), entry)
        line = rows.top(34)
        if len(entry.players) == 2:
            own = own_seat(entry.players)
            faces = portraits_of(self.shell.store.players, entry.game, entry.players, own)
            for who, x in zip(
                faces[:: -1 if own == 1 else 1], (line.left + 17, line.right - 17), strict=True
            ):
                draw_portrait(ui, who, (x, line.centery - 2), 34)
            line = inset(line, 40, 0)
        ui.text(
            wording.company(kind, entry.players, entry.variant) or kind.title,
            line,
            theme.SUBHEADING,
            "centre",
        )
        text, colour = wording.verdict(kind, entry.players, entry.outcome, entry.score, entry.variant)
        ui.text(
            joined(text, wording.ending(entry.outcome), self.listing.mark(entry)),
            rows.top(22).inflate(0, 12).move(0, 3),
            theme.NOTE.tinted(colour),
            "centre",
        )

    def _draw_welcome(self, ui: Ui, rect: FRect) -> None:
        rows = Stack(around(rect.center, 460, 380).move(0, -24))
        kinds = list(self.shell.games.values())[:4]
        pictures = columns(around(rows.top(120, 34).center, 134 * len(kinds) - 14, 120), len(kinds))
        for kind, place in zip(kinds, pictures, strict=True):
            kind.draw_emblem(ui, place)
        ui.text(_("No games yet"), rows.top(40, 6), theme.HEADING, "centre")
        text = _(
            "Your games are kept here, to continue, replay and learn from. "
            "The Journey and Today keep only their stars."
        )
        ui.paragraph(text, rows, theme.NOTE.sized(17), "centre", gap=28)
        play, open_file = columns(around(rows.top(48).center, 440, 48), 2)
        widgets.button(ui, "play", play, _("Choose a game"), self.shell.go_home, "accent", default=True)
        widgets.button(
            ui, "open", open_file, _("Open a file"), partial(opening.choose_file, self.shell), icon="folder"
        )
