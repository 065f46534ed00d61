"""The lessons, each as a small board. Any may be played at any time."""

from functools import partial

from pygame import FRect

from game.challenges.attempt import Attempt
from game.challenges.lessons import LESSONS, PREFIX, Lesson
from game.scenes.challenges.play import play
from game.scenes.games.in_a_row.board import Diagram, draw_board
from game.scenes.games.in_a_row.gomoku import Gomoku
from game.scenes.lessons.scene import LessonScene
from game.scenes.shell.shell import Shell
from game.scenes.shell.stack import Scene
from game.scenes.wording import joined
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import N_, _
from game.ui.layout import Stack, inset, tile_page
from game.ui.regions import Region

_ACROSS = 6
_HEAD_HEIGHT, _WORDS_HEIGHT = 66, 74


def _name(lesson: Lesson) -> str:
    return _("Lesson {number}").format(number=LESSONS.index(lesson) + 1)


class LessonPicker(Scene):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.shell, self.game = shell, Gomoku.name

    @property
    def title(self) -> str:
        return joined(self.shell.games[Gomoku.name].title, _("Lessons"))

    def play(self, lesson: Lesson) -> None:
        """Always from its start, since it is only a few moves long."""
        following = LESSONS[LESSONS.index(lesson) + 1 :]
        onward = partial(self.play, following[0]) if following else None
        screen = partial(LessonScene, look=Gomoku.look, lesson=lesson)
        play(
            self.shell, lesson.challenge, partial(_name, lesson), N_("Lessons"), lambda: onward, True, screen
        )

    def draw(self, ui: Ui, area: FRect) -> None:
        stars = self.shell.progress.all_stars(PREFIX)
        left = [lesson for lesson in LESSONS if not stars.get(lesson.challenge.key)]
        room = inset(area, theme.PADDING, 8)
        rows, places = tile_page(room, _ACROSS, len(LESSONS) // _ACROSS, _HEAD_HEIGHT, _WORDS_HEIGHT)
        self._draw_head(ui, rows.top(50, 16), left)
        for lesson, place in zip(LESSONS, places, strict=True):
            self._draw_tile(ui, place, lesson, lesson not in left, [lesson] == left[:1])

    def _draw_head(self, ui: Ui, rect: FRect, left: list[Lesson]) -> None:
        row, done = Stack(rect), len(LESSONS) - len(left)
        widgets.back_button(ui, row, self.back)
        if left:
            start = partial(self.play, left[0])
            widgets.button(
                ui, "play", row.right(210, 28), _name(left[0]), start, "accent", "play", default=True
            )
        ui.text(f"{done} / {len(LESSONS)}", row.right(70, 10), theme.STRONG.tinted(theme.QUIET), "right")
        ui.text(_("Learn Gomoku by playing"), row.rest, theme.HEADING.sized(22))

    def _draw_tile(self, ui: Ui, rect: FRect, lesson: Lesson, done: bool, is_next: bool) -> None:
        number, challenge = LESSONS.index(lesson) + 1, lesson.challenge
        key = f"lesson {number}"
        ui.add(Region(key, rect, click=partial(self.play, lesson)))
        ui.card(rect, max(0.7 * ui.glow(key), is_next))
        rows = Stack(inset(rect, 10))
        head = Stack(inset(rows.top(24, 4), 2, 0))
        ui.text(str(number), head.left(30), theme.SUBHEADING)
        if done:
            ui.icon("check", head.right(20).center, theme.GOOD, 20)

        def draw_start(place: FRect) -> None:
            view = Attempt(challenge, challenge.record()).view(None)
            draw_board(ui, place, Gomoku.look, Diagram(view, labelled=False))

        ui.still(challenge.key, rows.top(rows.rest.width, 4), draw_start, margin=12)
        ui.text(_(challenge.title), rows.rest.inflate(8, 4), theme.STRONG.sized(14), "centre")
        ui.focus_ring(key, rect, theme.CARD_RADIUS)
