"""The review: step through a game beside the coach's findings, and try better moves."""

from bisect import bisect_left
from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.ai.coach.findings import Finding
from game.ai.coach.review import Review, ending
from game.ai.coach.trial import Trial
from game.core.colour import Colour
from game.core.errors import Refusal
from game.core.grid import Cell
from game.core.record import Player, Record
from game.progress.row_puzzles import keep_missed
from game.rules.in_a_row import ROW_RULES, RowView
from game.scenes.exchange import studying
from game.scenes.exchange.export import export
from game.scenes.games.in_a_row.board import GREEN, Diagram, appearing, draw_aim, draw_board
from game.scenes.games.in_a_row.fouls import foul_area
from game.scenes.games.in_a_row.look import Look
from game.scenes.games.in_a_row.onlooker import Onlooker
from game.scenes.games.in_a_row.review import wording
from game.scenes.games.in_a_row.review.card import Remark, colour_of, draw_card
from game.scenes.games.in_a_row.review.coach import Coach
from game.scenes.games.in_a_row.review.graph import INKS, draw_graph
from game.scenes.games.in_a_row.review.moments import draw_moments
from game.scenes.library import wording as library_words
from game.scenes.library.reel import Reel
from game.scenes.library.transport import Transport, transport_keys
from game.scenes.play.faces import portraits_of
from game.scenes.shell.buttons import Button
from game.scenes.shell.kind import GameKind
from game.scenes.shell.shell import Shell
from game.scenes.shell.stack import Scene
from game.scenes.wording import joined, refusal_text
from game.table.seats import own_seat
from game.ui import theme, widgets
from game.ui.board import BoardCursor, Placement
from game.ui.context import Ui
from game.ui.i18n import _, ngettext
from game.ui.keys import Key
from game.ui.layout import Stack, around, board_and_panel, inset
from game.ui.motion import clamp
from game.ui.portraits import draw_portrait
from game.ui.scroll import scrolling_stack


class ReviewScene(Scene):
    least_height = 0

    def __init__(
        self,
        shell: Shell,
        kind: GameKind,
        look: Look,
        record: Record,
        play_on: Callable[[RowView, int, tuple[Player, ...]], None],
    ) -> None:
        super().__init__(shell)
        self.shell = shell
        self.kind, self.look, self.game = kind, look, kind.name
        self._start_from = play_on
        self._reel = Reel(record)
        self._reel.advance()
        self._last: RowView = self._reel.view_at_the_time(self._reel.last, 0)
        self._views: dict[int, RowView] = {}
        game = self._view(len(self._last.moves))
        hinted = {text for index, (_seat, text) in enumerate(record.moves) if index in (record.hinted or ())}
        self.review = Review(game, [cell for cell in game.moves if game.options.grid.name(cell) in hinted])
        self.transport = Transport(shell.ui, len(self.review.moves), len(self.review.moves), self._moved)
        self.coach = Coach(shell)
        self.trial: Trial | None = None
        self.analysing = self.review.share_done < 1
        self.place = Placement(self.review.options.grid, FRect(), 1)
        winner = self._reel.outcome.winner if self._reel.outcome else None
        self.loser = None if winner is None else self.review.game.colour_of(winner).other
        seat = own_seat(record.players)
        self._own = None if seat is None else self.review.game.colour_of(seat)
        self._cursor = BoardCursor(self._pick)
        self._onlooker = Onlooker(shell)
        self._guided = True
        """Until the player moves through the game, the review goes to the turning point by itself."""

    @property
    def title(self) -> str:
        rivals = (self.kind.level_name(player.level) for player in self.record().players if player.level)
        return joined(self.kind.describe(self.review.options), *rivals, _("Review"))

    @property
    def reopener(self) -> Callable[[Record], None]:
        return self.kind.review

    def record(self) -> Record:
        return self._reel.record

    def moves_shown(self) -> int | None:
        """A record also has the passes and an opening's choices, which the review steps over."""
        counts = range(self._reel.last + 1)
        return bisect_left(
            counts, self.transport.position, key=lambda count: len(self._reel.view(count).moves)
        )

    def keys(self) -> list[tuple[str, str]]:
        return transport_keys() + self._onlooker.keys(self.review.options)

    def update(self, dt: float) -> None:
        self.transport.update(0 if self.shell.overlays else dt)
        self.analysing = self.coach.job == "study" or (self.analysing and not self.coach.failed)
        self.coach.follow("judge", self.trial)
        self.coach.update()
        if self.analysing and self.coach.job is None and (query := self.review.next_query()):
            self.coach.ask("study", query, self._found)

    def key(self, key: Key) -> bool:
        return self.transport.key(key) or self._onlooker.key(key, self._view(self.transport.position))

    def back(self) -> None:
        if self.trial:
            self._end_trial()
        else:
            super().back()

    def close(self) -> None:
        self.coach.cancel()

    def go(self, position: int) -> None:
        self._end_trial()
        self.transport.go(position)

    def toggle_analysis(self) -> None:
        self.analysing, self.coach.failed = not self.analysing, False
        if self.coach.job == "study":
            self.coach.cancel()

    def _found(self, finding: Finding) -> None:
        review = self.review
        review.add(finding)
        self.analysing = review.share_done < 1
        colour = self.loser if self._own is None else self._own
        if self._guided and (mark := review.turning_point(colour)):
            is_plain_loss = review.decided(mark, colour) and review.was_in_sight(mark)
            if is_plain_loss or not self.analysing:  # No earlier move can come before a plain loss.
                self.transport.go(mark.number)
        if not self.analysing and self._own is not None:
            view = self._view(self.transport.last)
            if new := keep_missed(self.shell.store.puzzles, self.record(), view, review.missed(self._own)):
                text = ngettext(
                    "{n} missed win has joined your puzzles.",
                    "{n} missed wins have joined your puzzles.",
                    new,
                )
                self.shell.notices.toast(text)

    def _moved(self, before: int) -> None:
        self._guided = False
        self._end_trial()
        forward = self.transport.position == before + 1
        self.shell.ui.audio.play(
            self.look.sound(self.review.game.colour_of_move(before)) if forward else "step"
        )

    def _view(self, position: int) -> RowView:
        if position not in self._views:
            rules = ROW_RULES[self.kind.name]
            self._views[position] = rules.view(rules.state_of(self._last.before(position)), None, False)
        return self._views[position]

    @property
    def _fork(self) -> int:
        """The position in which another move would be tried: for a marked move, the one before it."""
        return self.transport.position - (self.transport.position in self.review.marks)

    def _begin_trial(self, show_best: bool = False) -> None:
        self.transport.playing = self._guided = False
        if self.trial is None:
            self.trial = Trial(ROW_RULES[self.kind.name], self.review, self._fork, self._judged)
            self._cursor.cell = self.review.moves[self._fork - 1] if self._fork else None
        if show_best:
            self.trial.show_best()
        self.shell.ui.regions.focus = None

    def _judged(self, works: bool) -> None:
        self.shell.ui.audio.play("hint" if works else "refuse")

    def _end_trial(self) -> None:
        self.trial = None
        self.shell.ui.redraw()

    def _pick(self, cell: Cell) -> None:
        assert self.trial is not None
        self.shell.notices.clear_bubble()
        try:
            self.trial.play(cell)
        except Refusal as refusal:
            self.shell.refuse(refusal_text(refusal.code), foul_area(self.place, self.trial.start, cell))
        else:
            self.shell.ui.audio.play(self.look.sound(self.trial.start.turn))

    def _play_from_here(self, anchor: FRect) -> None:
        """From before the player's own marked move, or from after a try that worked."""
        view = self._view(self.transport.position)
        colour = view.turn if self._own is None else self._own
        if trial := self.trial:
            view, colour = trial.view if trial.can_play_on else trial.start, trial.start.turn
        elif self._own in (None, self._view(self._fork).turn):
            view = self._view(self._fork)
            colour = view.turn
        if ending(view):
            self.shell.refuse(refusal_text("game_over"), anchor)
        else:
            self._start_from(view, view.seat_of(colour), self.record().players)

    def draw(self, ui: Ui, area: FRect) -> None:
        board, side = board_and_panel(area)
        panel = Stack(side)
        foot = panel.bottom(theme.CONTROL_HEIGHT + 2, 14)
        labels = (_("Play from here"), _("Export"), *[_("Study")] * self.kind.can_study)
        play, save, *study = widgets.button_row(ui, foot, labels)
        controls = panel.bottom(theme.CONTROL_HEIGHT, 16)
        remark, choices = self._remark(play)
        self._draw_board(ui, board, remark)
        with scrolling_stack(ui, "cards", panel.rest, 90) as cards:
            self._draw_graph(ui, cards.top(clamp(side.height * 0.26, 148, 200), 14))
            sign = draw_card(ui, cards, remark, choices)
            if remark.tone == "plain":
                move = self.trial.number if self.trial else max(0, self._fork - 1)
                self.look.draw_badge(ui, sign, 26, self.review.game.colour_of_move(move))
            draw_moments(ui, cards.rest, self)
        self.transport.draw_buttons(ui, controls)
        widgets.button(ui, "play on", play, _("Play from here"), partial(self._play_from_here, play))
        widgets.button(ui, "export", save, _("Export"), partial(export, self.shell))
        for place in study:
            widgets.button(ui, "study", place, _("Study"), partial(studying.study, self.shell))

    def _draw_board(self, ui: Ui, rect: FRect, remark: Remark) -> None:
        diagram = self._trial_diagram(self.trial) if self.trial else self._diagram()
        diagram = appearing(ui, self.look, self._onlooker.marked(diagram))._replace(lights=remark.lights)
        if self.trial:
            self.place = draw_board(ui, rect, self.look, diagram._replace(pointed=self._cursor.cell))
            draw_aim(ui, rect, self.place, self.look, self._cursor, self.trial.start)
        else:
            self.place = draw_board(ui, rect, self.look, diagram)
            self._onlooker.take_input(ui, rect, self.place, self.transport)

    def _diagram(self) -> Diagram:
        position = self.transport.position
        mark, found = self.review.marks.get(position), self.review.findings.get(position)
        # A line here would give away the answer to the next move's mark.
        secret = mark is None and position + 1 in self.review.marks
        line = found.line if found and not secret and not self.transport.playing else ()
        if mark and mark.kind not in ("losing", "overlooked"):
            line = ()
        return Diagram(self._view(position), colour_of(wording.TONES[mark.kind]) if mark else None, line)

    def _trial_diagram(self, trial: Trial) -> Diagram:
        if trial.after:
            return Diagram(trial.view, GREEN if trial.works else theme.BAD, trial.after.line)
        mark = self.review.marks.get(trial.number + 1)
        played = (self.review.moves[trial.number], colour_of(wording.TONES[mark.kind])) if mark else None
        return Diagram(trial.view, spot=played)

    def _draw_graph(self, ui: Ui, rect: FRect) -> None:
        ui.card(rect)
        rows = Stack(inset(rect, 24 if rect.width >= 380 else 18, 10))
        head = Stack(rows.top(36, 6))
        leave = around(head.left(18, 14).center, 36)
        widgets.button(ui, "leave", leave, "", partial(Scene.back, self), "bare", "left", tip=_("Back"))
        self._onlooker.draw_numbers_button(ui, head.right(40, 6).move(8, 0))
        widgets.caption(
            ui, _("Who was ahead"), head.rest, f"{self.transport.position} / {self.transport.last}"
        )
        rows.bottom(12)
        players, side = self.record().players, Stack(rows.left(34, 10))
        faces = portraits_of(self.shell.store.players, self.kind.name, players, own_seat(players))
        for colour, place in {Colour.WHITE: side.top(34), Colour.BLACK: side.bottom(34)}.items():
            draw_portrait(ui, faces[self.review.game.seat_of(colour)], place.center, 34)
        draw_graph(ui, rows.rest, self.review, self.transport, INKS[self.kind.name])

    def _remark(self, anchor: FRect) -> tuple[Remark, list[Button]]:
        review, position = self.review, self.transport.position
        sides = [self.look.side_name(colour) for colour in Colour]
        show = Button("show", _("Show me"), partial(self._begin_trial, True))
        if self.trial:
            remark = wording.about_trial(review, self.trial, sides, self.coach.activity(_("Thinking…")))
            back = Button("to game", _("Back"), self._end_trial)
            go_on = Button("play try", _("Play from here"), partial(self._play_from_here, anchor)).as_main()
            return remark, [go_on if self.trial.can_play_on else show, back]
        if mark := review.marks.get(position):
            find = Button("find", _("Find a better move"), self._begin_trial).as_main()
            return wording.about_mark(review, mark, sides, self.loser, self._own), [find, show]
        title = _("The start")
        if position:
            move = review.options.grid.name(review.moves[position - 1])
            title = _("Move {number}: {move}").format(number=position, move=move)
        if position in review.findings and review.findings[position].over:
            players, variant = self.record().players, self._reel.rules.variant(review.options)
            verdict = library_words.verdict(self.kind, players, self._reel.outcome, None, variant)
            return Remark(title, verdict.text), []
        choices = [Button("find", _("Try a move"), self._begin_trial), show._replace(label=_("Best move"))]
        remark = wording.about_position(review, position, sides, title, bool(self._diagram().line))
        return remark, choices if position in review.findings else []
