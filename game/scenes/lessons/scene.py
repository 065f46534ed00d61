"""Playing a lesson: a challenge that is passed or not, with each move named as it is made."""

from pygame import FRect

from game.ai.coach.threats import threat_of
from game.challenges.challenge import Goal
from game.challenges.lessons import Lesson
from game.scenes.challenges.boards import RowChallenge
from game.scenes.games.in_a_row.board import GREEN, lit
from game.scenes.games.in_a_row.look import Look
from game.scenes.games.in_a_row.notes import Note, draw_note, note_height, warning_note
from game.scenes.games.in_a_row.shapes import explain, side_made
from game.scenes.shell.kind import GameKind
from game.scenes.shell.shell import Shell
from game.table.table import Table
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _, ngettext
from game.ui.layout import Stack, around, inset
from game.ui.scroll import scrolling

_TEXT = theme.BODY.sized(17)
_PADDING = 22


class LessonScene(RowChallenge):
    def __init__(self, shell: Shell, kind: GameKind, table: Table, look: Look, lesson: Lesson) -> None:
        super().__init__(shell, kind, table, look)
        self.lesson = lesson

    @property
    def note(self) -> Note | None:
        """What the player's last move did, unless it left a threat; at the start, what is on the board."""
        view, colour = self.view, self.view.colour_of(self.challenge.seat)
        if (usual := super().note) or view.line:
            return usual
        danger = warning_note(view, self.look) if view.turn == colour else None
        if own := [index for index, stone in enumerate(view.history) if stone.colour == colour]:
            text, lights = explain(view.before(own[-1]), view.moves[own[-1]])
            return danger or (Note(text, "bulb", theme.GOOD, lights) if text else None)
        if not danger and (threat := threat_of(view, colour)):
            text = side_made(self.look.side_name(colour), threat, view.options)
            return Note(text, "bulb", theme.GOOD, lit(threat, GREEN))
        return danger

    @property
    def _goal(self) -> str:
        if self.challenge.goal is Goal.HOLD:
            return ngettext("Hold out for {n} move", "Hold out for {n} moves", self.lesson.moves)
        return ngettext("Win in {n} move", "Win in {n} moves", self.lesson.moves)

    def draw_cards(self, ui: Ui, room: FRect) -> None:
        with scrolling(ui, "cards", room) as page:
            self._draw_task(ui, page)

    def _draw_task(self, ui: Ui, room: FRect) -> None:
        rows, task = Stack(room), _(self.challenge.idea)
        ui.card(card := rows.top(ui.paragraph_height(task, room.width - 2 * _PADDING, _TEXT) + 136, 14))
        words = Stack(inset(card, _PADDING, 16))
        widgets.caption(ui, self.ways.caption(), words.top(22))
        ui.text(_(self.challenge.title), words.top(34, 4), theme.HEADING.sized(22))
        ui.paragraph(task, words, _TEXT)
        goal = Stack(words.bottom(30))
        self.look.draw_badge(ui, goal.left(22, 10).center, 22, self.view.colour_of(self.challenge.seat))
        made = f"{len(self.table.attempt.own_moves)} / {self.lesson.moves}"
        ui.text(made, goal.right(44, 8), theme.STRONG.tinted(theme.QUIET), "right")
        ui.text(self._goal, goal.rest, theme.STRONG.tinted(theme.ACCENT))
        if note := self.note:
            draw_note(ui, rows.top(note_height(ui, note, room.width)), note)
        ui.need_height(rows.taken)

    def draw_result(self, ui: Ui, panel: FRect) -> None:
        passed = self.table.stars > 0
        text = _(self.lesson.moral if passed else self.challenge.idea)
        height = ui.paragraph_height(text, panel.width - 2 * theme.PADDING, _TEXT) + 330
        rows = Stack(
            inset(widgets.result_card(ui, around(panel.center, panel.width, height)), theme.PADDING, 18)
        )
        ui.text(_(self.challenge.title), rows.top(24, 6), theme.NOTE.sized(17), "centre")
        style = theme.DISPLAY.sized(36).tinted(theme.ACCENT if passed else theme.TEXT)
        ui.text(_("Done!") if passed else _("Not this time"), rows.top(46), style, "centre")
        ui.text(self._goal, rows.top(26, 12), theme.NOTE.sized(16), "centre")
        ui.paragraph(text, rows, _TEXT, "centre")
        self._draw_next_steps(ui, rows, self.table.stars)
