"""Playing Color Lines for a score."""

from functools import cached_property, partial

from pygame import FRect

from game.core.match import STOPPED
from game.net.text import NAME_LENGTH
from game.progress import top_ten
from game.progress.cast_scores import without_cast
from game.rules.lines import mode_of
from game.rules.lines.arcade import LINES_A_LEVEL, level_at, level_number
from game.rules.lines.pieces import FREE
from game.scenes.games.lines import art, lessons, modes
from game.scenes.games.lines.board import danger
from game.scenes.games.lines.board_scene import BoardScene
from game.scenes.games.lines.columns import Columns, place_text
from game.scenes.games.lines.scores import TopTenDialog, draw_top_ten, top_ten_of
from game.scenes.shell.kind import GameKind
from game.scenes.shell.shell import Shell
from game.scenes.wording import joined
from game.storage.library import Score
from game.table.table import Request, Table
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import N_, _, ngettext, number, pgettext
from game.ui.layout import Stack, around, columns, inset
from game.ui.text_field import TextField

_ENDINGS = {
    "board_full": N_("Game over: the board is full"),
    "stuck": N_("Game over: no ball can move"),
    "out_of_moves": N_("Game over: no moves are left"),
    "cleared": N_("The board is clear!"),
    STOPPED: N_("The game is finished"),
}


class LinesScene(BoardScene):
    ending_seconds = 1.8

    def __init__(self, shell: Shell, kind: GameKind, table: Table) -> None:
        super().__init__(shell, kind, table)
        self._owes_confetti = False
        """For a new best, once the balls have tumbled off."""
        self._name = TextField("", NAME_LENGTH, self._rename, self._name_entered)
        self._name.set(shell.settings.name, selected=True)  # Typing replaces it.
        self._scores = self._read_scores()

    @property
    def title(self) -> str:
        return joined(self.kind.title, modes.mode_title(self.view.options))

    @property
    def chapter(self) -> str:
        return lessons.chapter_of(mode_of(self.view.options))

    @property
    def scored(self) -> bool:
        return True

    @property
    def _id(self) -> str | None:
        return self.local.id if self.local else None

    @cached_property
    def _columns(self) -> Columns:
        """Made at the first frame, when the game's own entry can be told from the others."""
        rivals = [score for score in self._scores if score.game_id != self._id][:10]
        return Columns(self.shell.ui, self.shell.store.players, rivals, self.view.score)

    def animate(self, dt: float) -> None:
        if self._owes_confetti and self.result_due:
            self._owes_confetti = False
            self.confetti.throw()
        super().animate(dt)
        self._columns.update(dt, self.board.score)

    def celebrate(self) -> None:
        ui = self.shell.ui
        self._scores = self._read_scores()
        self.tumbled, self._owes_confetti = not ui.reduce_motion, False
        self.board.effects.tumble(self.view.board)
        ui.audio.play("tumble")
        if self._is_best:
            ui.audio.play("record")
            self._owes_confetti = not ui.reduce_motion

    def _read_scores(self) -> list[Score]:
        return top_ten_of(self.shell.store.library, self.view.options)

    @property
    def _rank(self) -> int | None:
        return top_ten.rank(self._scores[:10], self._id, self.view.score)

    @property
    def _is_best(self) -> bool:
        """Of the players' own scores."""
        return top_ten.rank(without_cast(self._scores), self._id, self.view.score) == 1

    def _rename(self, name: str) -> None:
        if self._id:
            self.shell.store.library.rename_score(self._id, name.strip())
            if len(self.shell.store.players.present) == 1:  # Or a guest's name would rename a player.
                self.shell.change(name=name.strip())
            self._scores = self._read_scores()

    def _name_entered(self) -> None:
        self.shell.ui.regions.focus = None

    def draw_panel(self, ui: Ui, panel: FRect) -> None:
        rows = Stack(panel)
        self.draw_actions(ui, rows)
        if self.view.options.arrivals:
            height = 124 if panel.height > 660 else 112 if panel.height > 560 else 88
            self._draw_next(ui, rows.bottom(height, 16 if height > 88 else 10))
        ui.need_height(rows.taken + 224)
        self._draw_score(ui, rows.rest)

    def _opening_words(self) -> str:
        return _("Click a ball, then a free cell.") + "\n" + modes.goal_text(self.view.options)

    def _draw_score(self, ui: Ui, card: FRect) -> None:
        ui.card(card)
        rows, shown = Stack(inset(card, theme.PADDING, 16)), self.board.view
        is_low = card.height < 300 and card.width > 410  # Then the columns stand beside the score.
        beside = rows.right(226, -12).move(18, 0) if is_low else None
        corner = around((rows.rest.right - 10, card.top + (28 if is_low else 34)), 42)
        widgets.button(ui, "top ten", corner, "", self._open_top_ten, "bare", "trophy", tip=_("Top ten"))
        widgets.caption(ui, _("Score"), rows.top(24))
        line = Stack(rows.top(44 if is_low else 52))
        score = number(round(ui.ease("score", self.board.score, 0.4)))
        line.left(ui.text(score, line.rest, theme.DISPLAY.sized(40 if is_low else 50)).width, 12)
        (status, colour), style = self._columns.status, theme.NOTE.sized(14)
        is_opening = shown.moves == 0 and not shown.score
        if not is_low:
            ui.text(status, inset(line.rest, 0, 10).move(0, 10), style.tinted(colour), "right")
        elif not is_opening:
            ui.paragraph(status, rows, style.tinted(colour))
        if is_opening:
            ui.paragraph(self._opening_words(), rows, style)
        if not (is_low and is_opening):
            self._draw_counts(ui, rows, is_low)
        self._columns.draw(ui, beside or rows.rest, self.shell.settings.name, afraid=danger(shown) > 0)

    def _draw_counts(self, ui: Ui, rows: Stack, stacked: bool) -> None:
        shown, row, style = (
            self.board.view,
            Stack(rows.bottom(20, 0 if stacked else 10)),
            theme.NOTE.sized(14),
        )
        free = ngettext("{n} free cell", "{n} free cells", shown.board.count(FREE))
        urgent = theme.STRONG.sized(14).tinted(theme.BAD) if danger(shown) else style
        ui.text(free, rows.bottom(22) if stacked else row.right(ui.text_width(free, urgent), 10), urgent)
        moves = ngettext("{n} move", "{n} moves", shown.moves)
        if limit := shown.options.move_limit:
            moves = ngettext("{n} move left", "{n} moves left", limit - shown.moves)
        ui.text(moves, row.rest, style)

    def _draw_next(self, ui: Ui, card: FRect) -> None:
        ui.card(card)
        rows, shown = Stack(inset(card, theme.PADDING, 16 if card.height > 88 else 6)), self.board.view
        head = Stack(rows.top(24))
        if shown.options.arcade:
            level = _("Level {number}").format(number=level_number(shown.lines))
            to_go = ngettext("{n} line to go", "{n} lines to go", LINES_A_LEVEL - shown.lines % LINES_A_LEVEL)
            style = theme.STRONG.sized(14).tinted(theme.QUIET)
            head.left(ui.text(pgettext("balls", "Next").upper(), head.rest, theme.CAPTION).width, 10)
            ui.text(f"{level} · {to_go}", head.rest, style, "right")
        else:
            widgets.caption(ui, _("Next balls"), head.rest)
        count = level_at(shown.options, shown.lines).arrivals
        row = around(rows.rest.center, min(rows.rest.width, 84 * count), 56)
        for index, rect in enumerate(columns(row, count, 0)):
            width = min(52, rect.width - 6, rows.rest.height - 4)
            if index < len(shown.next_colours):
                art.draw_resting_ball(ui, rect.center, width, shown.next_colours[index])
            else:
                ui.disc(rect.center, width, theme.CONTROL)
                ui.text("?", rect, theme.HEADING.tinted(theme.QUIET), "centre")

    def _open_top_ten(self) -> None:
        self.shell.open(TopTenDialog(self.shell, self.shell.store, self.view.options))

    def _replay(self) -> None:
        if record := self.record():
            self.kind.replay(record)

    def _draw_replay(self, ui: Ui, row: FRect) -> FRect:
        """Takes the end of a row for its button, and returns the rest."""
        places = Stack(row)
        widgets.button(ui, "replay", places.right(54, 12), "", self._replay, icon="play", tip=_("Replay"))
        return places.rest

    def _draw_home(self, ui: Ui, rows: Stack) -> None:
        widgets.button(ui, "home", rows.bottom(30, 6).move(0, 8), _("Home"), self.go_home, "bare", "home")

    def _draw_rank(self, ui: Ui, rows: Stack, rank: int) -> None:
        ui.text(
            place_text(1 if self._is_best else rank), rows.top(22, 8), theme.NOTE.tinted(theme.GOOD), "centre"
        )
        self._name.draw(ui, "name", rows.top(40, 10), _("Your name"), asks=True)

    def draw_result(self, ui: Ui, panel: FRect) -> None:
        assert self.snapshot.outcome is not None
        card, is_low = widgets.result_card(ui, panel), panel.height < 560
        rows, rank = Stack(inset(card, 22, 10 if is_low else 20)), self._rank
        ui.text(_(_ENDINGS[self.snapshot.outcome.reason]), rows.top(26), theme.SUBHEADING, "centre")
        ui.text(number(self.view.score), rows.top(62), theme.DISPLAY.sized(54).tinted(theme.ACCENT), "centre")
        self._draw_home(ui, rows)
        small, again = rows.bottom(42, 12), rows.bottom(48, 12)
        if rank:
            self._draw_rank(ui, rows, rank)
        else:
            widgets.caption(ui, _("Top ten"), inset(rows.top(30, 8), 10, 0))
        ui.need_height(rows.taken + 100)
        draw_top_ten(ui, rows.rest, self._scores, self._id if rank else None, self.shell.store.players)
        again = self._draw_replay(ui, again)
        widgets.button(ui, "rematch", again, _("Play again"), self.rematch, "accent", default=True)
        undo, new = columns(small, 2, 12)
        widgets.button(ui, "undo", undo, _("Undo"), partial(self.request, Request.UNDO), icon="undo")
        widgets.button(ui, "new", new, _("Options"), self.new_game, icon="options")
