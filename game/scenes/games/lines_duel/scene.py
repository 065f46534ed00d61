"""Playing Lines Duel, or watching it. The player's own board is on the left."""

from functools import partial

from pygame import FRect

from game.core.errors import Refusal
from game.rules.lines import Arrived, LinesView
from game.rules.lines_duel import BOARD, DuelView
from game.scenes.games.lines import art
from game.scenes.games.lines.rolling import RollingScene
from game.scenes.games.lines_duel import panels
from game.scenes.games.lines_duel.board import DuelBoard
from game.scenes.games.lines_duel.panels import Half
from game.scenes.games.lines_duel.prediction import Prediction
from game.scenes.play.panels import draw_result, seats_in_order
from game.scenes.shell.kind import GameKind
from game.scenes.shell.shell import Shell
from game.table.table import Refused, Request, Snapshot, Table, Update
from game.ui import theme, widgets
from game.ui.board import Placement, draw_cursor
from game.ui.context import Ui
from game.ui.i18n import _, number
from game.ui.layout import Stack, inset
from game.ui.scroll import scrolling


class DuelBoards(RollingScene[DuelView]):
    ending_seconds = 2.2

    def __init__(self, shell: Shell, kind: GameKind, table: Table) -> None:
        super().__init__(shell, kind, table)
        self.place = Placement(BOARD.grid, FRect(), 1)
        self._fuses: list[int] = []
        self._count: int | None = None
        self._set_up()

    def _set_up(self) -> None:
        self._seats, sides = seats_in_order(self), self.view.sides
        own = self._seats[0]
        self.boards = [DuelBoard(self.shell.ui, sides[seat], seat, seat == own) for seat in (0, 1)]
        self.board, self._prediction = self.boards[own], Prediction(sides[own])
        self._tumbled: int | None = None
        """The seat whose balls have fallen off."""

    @property
    def title(self) -> str:
        return self.kind.title

    @property
    def position(self) -> LinesView:
        return self._prediction.side.lines

    @property
    def busy(self) -> bool:
        """Only the end waits for an animation: the rival's moves hold nothing up."""
        return self.snapshot.outcome is not None and any(board.busy for board in self.boards)

    def submit(self, move: str, anchor: FRect) -> None:
        """The move is shown at once, however long the table takes to answer."""
        self.catch_up()
        try:
            if self.snapshot.outcome:
                raise Refusal("game_over")
            if self.snapshot.clocks and self.snapshot.clocks.seconds(0) > panels.LIMIT:
                raise Refusal("countdown")
            self._prediction.play(move)
        except Refusal as refusal:
            self.refuse(refusal.code, anchor)
            return
        self.shell.notices.clear_bubble()
        self._anchor, self._grip = anchor, None
        self.board.show(self.position, animate=True)
        self.table.submit(move)

    def _receive(self, update: Update) -> None:
        if isinstance(update, Refused):
            self._take_back()
        super()._receive(update)

    def _take_back(self) -> None:
        if self._prediction.roll_back():
            self.board.show(self.position, animate=False)

    def show(self, previous: Snapshot[DuelView]) -> None:
        snapshot, (own, other) = self.snapshot, self._seats
        if snapshot.cause == "start":
            self._set_up()
            return
        sides, animate = self.view.sides, snapshot.cause == "move"
        if sides[other].lines != previous.view.sides[other].lines:
            self.boards[other].follow(sides[other], animate)
        if self._prediction.reconcile(sides[own]):
            self.board.amend(self.position)
        else:
            self.boards[own].follow(sides[own], animate)
            if animate and snapshot.mine and isinstance(sides[own].events[0], Arrived):
                self.board.effects.announce(lambda: _("Keep moving!"), str, theme.WHITE)
        if snapshot.outcome or not snapshot.clocks or snapshot.clocks.paused:
            self._take_back()  # What is still unanswered has been lost on the way.

    def animate(self, dt: float) -> None:
        ui, clocks = self.shell.ui, None if self.snapshot.outcome else self.snapshot.clocks
        for board in self.boards:
            board.update(dt, self.shell.settings.fast_balls)
        fuses = [panels.fuse_tenths(clocks, seat) for seat in (0, 1)] if clocks else []
        count = panels.lead_in(clocks) if clocks else None
        if count != self._count and count is not None:
            ui.audio.play("tick" if count else "ping")
        if self._count and not count:
            self.shell.notices.clear_bubble()  # "Wait" must not outlast the countdown.
        if (fuses, count) != (self._fuses, self._count):
            self._fuses, self._count = fuses, count
            ui.redraw()

    def celebrate(self) -> None:
        super().celebrate()
        ui, outcome = self.shell.ui, self.snapshot.outcome
        assert outcome is not None
        self.board.select(None)
        if outcome.reason == "score":
            for board in self.boards:
                board.effects.announce(lambda: _("Time!"), str, theme.ACCENT)
        if outcome.winner is not None and not ui.reduce_motion:
            self._tumbled = loser = 1 - outcome.winner
            self.boards[loser].effects.tumble(self.view.sides[loser].board)
            ui.audio.play("tumble")

    def draw(self, ui: Ui, area: FRect) -> None:
        left, middle, right = panels.lay_out(area, self.result_due)
        halves = dict(zip(self._seats, (left, right), strict=True))
        places = {seat: self._draw_half(ui, half, seat) for seat, half in halves.items()}
        if self.result_due:
            with scrolling(ui, "result", middle) as room:
                draw_result(ui, room, self, self._ending_text())
        else:
            self._draw_middle(ui, middle, left)
        for seat, place in places.items():
            self.boards[seat].effects.draw(ui, place, area)
            self.boards[seat].draw_flights(ui, place, halves[1 - seat].queue.center)
            if self._count is not None and not self.boards[seat].view.moves:
                panels.draw_lead_in(ui, place.area, self._count)
        self.confetti.draw_over(ui)

    def _draw_half(self, ui: Ui, half: Half, seat: int) -> Placement:
        snapshot, board, rival = self.snapshot, self.boards[seat], self.boards[1 - seat]
        place, aimed = art.fit(ui, half.board, BOARD.grid), None
        if board is self.board and snapshot.mine and not self.result_due:
            self.place, aimed = place, self._cursor.aim(ui, "board", place)
        leads = snapshot.outcome.winner == seat if snapshot.outcome else board.score > rival.score
        panels.draw_player(ui, half.player, self, seat, board.score, leads)
        draw_cursor(ui, "board", board.draw(ui, half.board, aimed, seat == self._tumbled), aimed)
        if snapshot.outcome is None:
            if queued := max(0, self.view.sides[seat].queued - rival.sending):
                panels.draw_queue(ui, half.queue, queued)
            elif seat in snapshot.mine and not board.view.moves:
                ui.text(_("Click a ball, then a free cell."), half.queue, theme.NOTE.sized(14), "centre")
            if snapshot.clocks:
                panels.draw_fuse(ui, half.fuse, snapshot.clocks, seat)
        return place

    def _draw_middle(self, ui: Ui, rect: FRect, beside: Half) -> None:
        rows, allowed = Stack(rect), self.snapshot.allowed
        card = rows.top(beside.player.height, beside.queue.height)
        rows.bottom(rect.bottom - beside.board.bottom)
        if not self.leave_room:
            self.draw_way_out(ui, rows.bottom(theme.CONTROL_HEIGHT, 10))
        if self.stalled:
            widgets.button(
                ui, "retry", rows.bottom(theme.CONTROL_HEIGHT), _("Try again"), self.stalled.retry, "accent"
            )
        elif self.snapshot.mine:
            resign, place = partial(self.request, Request.RESIGN), rows.bottom(theme.CONTROL_HEIGHT)
            widgets.button(ui, "resign", place, _("Resign"), resign, enabled=Request.RESIGN in allowed)
        if self.snapshot.clocks:
            rows.bottom(12)
            panels.draw_time(ui, card, inset(rows.rest, 0, 6), self.snapshot.clocks)

    def _ending_text(self) -> str:
        if (outcome := self.snapshot.outcome) and outcome.reason == "board_full":
            return _("Nobody made a move") if outcome.winner is None else _("A board is full")
        first, second = (number(self.view.sides[seat].score) for seat in self._seats)
        return _("On points, {first} : {second}").format(first=first, second=second)
