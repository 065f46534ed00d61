"""Playing Color Lines."""

from pygame import FRect

from game.ai.contract import COMPILING
from game.core.grid import Cell
from game.net.text import NAME_LENGTH
from game.progress import top_ten
from game.rules.lines import LinesView, move_text, parse_move
from game.scenes.games.lines import art
from game.scenes.games.lines.board import LinesBoard
from game.scenes.games.lines.scores import TopTenDialog, draw_top_ten
from game.scenes.play.game_scene import GameScene
from game.scenes.shell.kind import GameKind
from game.scenes.shell.shell import Shell
from game.storage.library import Score
from game.table.table import Request, Snapshot, Table
from game.ui import theme, widgets
from game.ui.board import BoardCursor, Placement, draw_cursor
from game.ui.context import Ui
from game.ui.i18n import _, number
from game.ui.layout import Stack, around, board_and_panel, columns, inset
from game.ui.motion import clamp
from game.ui.text_field import TextField


class LinesScene(GameScene[LinesView]):
    ending_seconds = 1.8

    def __init__(self, shell: Shell, kind: GameKind, table: Table) -> None:
        super().__init__(shell, kind, table)
        self._owes_confetti = False
        """For a new best, once the balls have tumbled off."""
        self.board = LinesBoard(shell.ui, self.view)
        self.place = Placement(self.view.options.grid, FRect(), 1)
        self._cursor = BoardCursor(self._pick, lambda: self.board.select(None))
        self._name = TextField(shell.settings.name, NAME_LENGTH, self._rename, self._name_entered)
        self._best = shell.store.library.best_score(kind.name, self.view.options.preview)
        self._scores = self._read_scores()
        self._tumbled = False

    @property
    def title(self) -> str:
        return self.kind.title

    @property
    def busy(self) -> bool:
        return self.board.busy

    def show(self, previous: Snapshot[LinesView]) -> None:
        self._tumbled = False
        self.board.show(self.view, animate=self.snapshot.cause in ("move", "redo"))

    def request(self, request: Request, anchor: FRect | None = None) -> None:
        if request is Request.HINT:
            self.board.select(None)
        super().request(request, anchor)

    def advised(self) -> None:
        if not self.board.selected:
            self._cursor.cell = parse_move(self.advice)[1]  # So that Enter takes the advice.

    def animate(self, dt: float) -> None:
        if self._owes_confetti and self.result_due:
            self._owes_confetti = False
            self.confetti.throw()
        self.board.update(dt)

    def hurry(self) -> None:
        self.board.hurry()

    def celebrate(self) -> None:
        ui = self.shell.ui
        self._scores = self._read_scores()
        self._tumbled, self._owes_confetti = not ui.reduce_motion, False
        self.board.effects.tumble(self.view.board)
        ui.audio.play("tumble")
        if self._rank == 1 and self.view.score > self._best:
            ui.audio.play("record")
            self._owes_confetti = not ui.reduce_motion

    def _read_scores(self) -> list[Score]:
        return self.shell.store.library.top_ten(self.kind.name, self.view.options.preview)

    @property
    def _rank(self) -> int | None:
        return top_ten.rank(self._scores, self.local.id if self.local else None, self.view.score)

    def _rename(self, name: str) -> None:
        if self.local and self.local.id:
            self.shell.store.library.rename_score(self.local.id, name.strip())
            self.shell.change(name=name.strip())
            self._scores = self._read_scores()

    def _name_entered(self) -> None:
        self.shell.ui.regions.focus = None

    def _pick(self, cell: Cell) -> None:
        if not self.place.grid.holds(cell):
            return
        self.catch_up()
        selected, anchor = self.board.selected, self.place.rect(cell)
        if self.snapshot.outcome:
            self.refuse("game_over", anchor)
        elif self.view.board[self.place.grid.offset(cell)]:
            self.board.select(cell)
            self.shell.notices.clear_bubble()
            self.shell.ui.audio.play("select")
        elif selected:
            self.submit(move_text(selected, cell), anchor)
        elif self.advice and cell == parse_move(self.advice)[1]:
            self.submit(self.advice, anchor)
        else:
            self.refuse("no_ball", anchor)

    def draw(self, ui: Ui, area: FRect) -> None:
        rect, panel = board_and_panel(area)
        self.place = art.draw_board(ui, rect, self.place.grid)
        aimed = None if self.result_due else self._cursor.aim(ui, "board", self.place)
        self.board.draw(ui, self.place, aimed, self._tumbled)
        if self.advice:
            self.board.draw_hint(ui, self.place, *parse_move(self.advice), aimed)
        draw_cursor(ui, "board", self.place, aimed)
        if self.result_due:
            self._draw_result(ui, panel)
        else:
            self._draw_panel(ui, Stack(panel))
        self.board.effects.draw(ui, self.place, area)
        self.confetti.draw_over(ui)

    def _draw_wait(self, ui: Ui, row: FRect) -> None:
        """Most hints come before this would show."""
        if opacity := clamp(ui.ease("waiting", 1, 0.6, start=0) * 5 - 4):
            text = _("Warming up, the first time only…") if self.delay == COMPILING else _("Thinking…")
            ui.box(row, theme.WELL, outline=theme.GOOD, width=2, opacity=opacity)
            ui.text(text, inset(row, 12, 0), theme.STRONG.sized(15), "centre", opacity)

    def _draw_panel(self, ui: Ui, panel: Stack) -> None:
        self.draw_actions(ui, panel)
        roomy = panel.rest.height > 540
        gap = 20 if roomy else 14
        self._draw_score(ui, panel.top(180 if roomy else 172, gap))
        self._draw_next(ui, panel.top(140 if roomy else 122, gap))
        card, shown = panel.top(100 if roomy else 94, gap), self.board.view
        ui.card(card)
        figures = {_("Moves"): shown.moves, _("Lines"): shown.lines, _("Free cells"): shown.board.count(0)}
        self._draw_figures(ui, inset(card, 14, 18), figures)
        if self.table.waiting and not self.advice:
            self._draw_wait(ui, panel.bottom(40))
        elif shown.moves == 0:
            ui.paragraph(self._opening_words(), Stack(inset(panel.rest, 12, 0)), theme.NOTE, "centre")

    def _opening_words(self) -> str:
        return _("Click a ball, then a free cell.\nFive of a colour in a line vanish.")

    def _draw_figures(self, ui: Ui, row: FRect, figures: dict[str, int]) -> None:
        for rect, (label, value) in zip(columns(row, len(figures), 4), figures.items(), strict=True):
            rows = Stack(rect)
            ui.text(label.upper(), rows.top(22), theme.CAPTION, "centre")
            ui.text(number(value), rows.rest, theme.HEADING.sized(30), "centre")

    def _draw_score(self, ui: Ui, card: FRect) -> None:
        ui.card(card)
        rows = Stack(inset(card, theme.PADDING, 18))
        corner = around((card.right - 36, card.top + 34), 42)
        widgets.button(ui, "top ten", corner, "", self._open_top_ten, "bare", "trophy", tip=_("Top ten"))
        widgets.caption(ui, _("Score"), rows.top(24))
        score, best = round(ui.ease("score", self.board.score, 0.4)), self._best
        foot = Stack(rows.bottom(22, 8))
        bar = rows.bottom(10, 6)
        ui.text(number(score), rows.rest, theme.DISPLAY.sized(64))
        beaten = score > best > 0
        widgets.progress_bar(ui, bar, score / best if best else 0, theme.GOOD if beaten else theme.ACCENT)
        if best:
            ui.text(number(best), foot.right(60), theme.STRONG.sized(15).tinted(theme.QUIET), "right")
        if beaten:
            ui.text(_("A new best!"), foot.rest, theme.NOTE.tinted(theme.GOOD))
        else:
            to_go = _("{points} to your best").format(points=number(best - score))
            ui.text(to_go if best else _("Set your first best score"), foot.rest, theme.NOTE)

    def _draw_next(self, ui: Ui, card: FRect) -> None:
        ui.card(card)
        rows = Stack(inset(card, theme.PADDING, 18))
        widgets.caption(ui, _("Next balls"), rows.top(24))
        colours = self.board.view.next_colours
        for index, rect in enumerate(columns(around(rows.rest.center, 250, 56), self.view.options.arrivals)):
            if index < len(colours):
                art.draw_resting_ball(ui, rect.center, 54, colours[index])
            else:
                ui.disc(rect.center, 54, theme.CONTROL)
                ui.text("?", rect, theme.HEADING.tinted(theme.QUIET), "centre")

    def _open_top_ten(self) -> None:
        self.shell.open(TopTenDialog(self.shell, self.shell.store.library, self.view.options.preview))

    def _replay(self) -> None:
        if record := self.record():
            self.kind.replay(record)

    def _draw_replay(self, ui: Ui, row: FRect) -> FRect:
        """Takes the end of a row for its button, and returns the rest."""
        places = Stack(row)
        widgets.button(ui, "replay", places.right(54, 12), "", self._replay, icon="play", tip=_("Replay"))
        return places.rest

    def _draw_rank(self, ui: Ui, rows: Stack, rank: int) -> None:
        place = _("A new best!") if rank == 1 else _("Place {rank} in the top ten").format(rank=rank)
        ui.text(place, rows.top(22, 8), theme.NOTE.tinted(theme.GOOD), "centre")
        self._name.draw(ui, "name", rows.top(40, 10), _("Your name"))

    def _draw_result(self, ui: Ui, panel: FRect) -> None:
        card = widgets.result_card(ui, panel)
        rows, rank = Stack(inset(card, 22, 20)), self._rank
        ui.text(_("Game over: the board is full"), rows.top(26), theme.SUBHEADING, "centre")
        ui.text(number(self.view.score), rows.top(62), theme.DISPLAY.sized(54).tinted(theme.ACCENT), "centre")
        small, again = rows.bottom(42, 12), rows.bottom(48, 12)
        if rank:
            self._draw_rank(ui, rows, rank)
        else:
            widgets.caption(ui, _("Top ten"), inset(rows.top(30, 8), 10, 0))
        draw_top_ten(ui, rows.rest, self._scores, self.local.id if self.local and rank else None)
        again = self._draw_replay(ui, again)
        widgets.button(ui, "rematch", again, _("Play again"), self.rematch, "accent", default=True)
        undo, new = columns(small, 2, 12)
        widgets.button(ui, "undo", undo, _("Undo"), lambda: self.request(Request.UNDO), icon="undo")
        widgets.button(ui, "new", new, _("Options"), self.new_game, icon="options")
