"""The puzzles by chapter, each as a small board with the player's best result."""

from functools import partial

from pygame import FRect

from game.ai.lines.puzzles import CHAPTER_LENGTH, Puzzle, shipped
from game.core.rules import PUZZLE
from game.progress.lines_puzzles import best_of, count_solved, next_puzzle
from game.rules.catalogue import new_record, read_options
from game.scenes.games.lines import art
from game.scenes.games.lines.puzzles.wording import CHAPTERS, IDEAS, moves_text, puzzle_name
from game.scenes.shell.kind import GameKind
from game.scenes.shell.shell import Shell
from game.scenes.shell.stack import Scene
from game.scenes.wording import joined
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _
from game.ui.layout import Stack, around, inset, tile_page
from game.ui.regions import Region

_ACROSS = 6
_HEAD_HEIGHT, _WORDS_HEIGHT = 124, 80


def play(shell: Shell, kind: GameKind, puzzle: Puzzle) -> None:
    """Takes up the last try, if it was at this puzzle and is unfinished."""
    library = shell.store.library
    entry = library.unfinished(kind.name, PUZZLE)
    record = library.load(entry.id) if entry else None
    shell.ui.audio.play("start")
    if entry and record and read_options(kind.name, record.options) == puzzle.options:
        kind.start(record, entry.id)
    else:
        kind.start(new_record(kind.name, puzzle.options, 0))


class PickerScene(Scene):
    def __init__(self, shell: Shell, kind: GameKind, left: Puzzle | None = None) -> None:
        """`left` is the puzzle that the player has come from."""
        super().__init__(shell)
        self.game, self._kind, self._book = kind.name, kind, shell.store.puzzles
        self._play = partial(play, shell, kind)
        self._next = left if left and not best_of(self._book, left) else next_puzzle(self._book, left)
        self._page = shipped().index(left or self._next or shipped()[0]) // CHAPTER_LENGTH

    @property
    def title(self) -> str:
        return joined(self._kind.title, self.chapter)

    @property
    def chapter(self) -> str:
        return _("Puzzles")

    def draw(self, ui: Ui, area: FRect) -> None:
        room = inset(area, theme.PADDING, 8)
        rows, places = tile_page(room, _ACROSS, CHAPTER_LENGTH // _ACROSS, _HEAD_HEIGHT, _WORDS_HEIGHT)
        self._draw_head(ui, rows.top(50, 16))
        tabs, turn = dict(enumerate(map(_, CHAPTERS))), partial(setattr, self, "_page")
        widgets.segmented(ui, "page", rows.top(44), tabs, self._page, turn)
        for index, place in enumerate(places, start=self._page * CHAPTER_LENGTH):
            self._draw_tile(ui, place, index)

    def _draw_head(self, ui: Ui, rect: FRect) -> None:
        row, solved = Stack(rect), count_solved(self._book)
        widgets.back_button(ui, row, self.back)
        if puzzle := self._next:
            start = partial(self._play, puzzle)
            widgets.button(
                ui, "play", row.right(210, 28), puzzle_name(puzzle), start, "accent", "play", default=True
            )
        bar = row.right(150, 14)
        widgets.progress_bar(ui, around(bar.center, bar.width, 8), solved / len(shipped()), theme.GOOD)
        ui.text(f"{solved} / {len(shipped())}", row.right(70, 10), theme.STRONG.tinted(theme.QUIET), "right")
        ui.text(_("Clear the board in the fewest moves"), row.rest, theme.HEADING.sized(22))

    def _draw_tile(self, ui: Ui, rect: FRect, index: int) -> None:
        puzzle, key = shipped()[index], f"puzzle {index + 1}"
        ui.add(Region(key, rect, click=partial(self._play, puzzle)))
        ui.card(rect, max(0.7 * ui.glow(key), puzzle == self._next))
        rows = Stack(inset(rect, 10))
        head = Stack(inset(rows.top(24, 4), 2, 0))
        ui.text(str(index + 1), head.left(30), theme.SUBHEADING)
        ui.text(moves_text(puzzle.minimum), head.rest, theme.NOTE.sized(14), "right")
        ui.still(
            puzzle.id, rows.top(rows.rest.width, 6), lambda place: _draw_start(ui, place, puzzle), margin=12
        )
        ui.text(_(IDEAS[puzzle.idea][0]), rows.top(22), theme.STRONG.sized(14), "centre")
        self._draw_best(ui, rows.rest, puzzle)
        ui.focus_ring(key, rect, theme.CARD_RADIUS)

    def _draw_best(self, ui: Ui, rect: FRect, puzzle: Puzzle) -> None:
        if not (best := best_of(self._book, puzzle)):
            return
        icon, colour = ("trophy", theme.ACCENT) if best.figure <= puzzle.minimum else ("check", theme.GOOD)
        text, style = moves_text(best.figure), theme.STRONG.sized(14).tinted(colour)
        row = Stack(around(rect.center, 24 + ui.text_width(text, style) + 24 * best.helped, rect.height))
        ui.icon(icon, row.left(18, 6).center, colour, 18)
        if best.helped:
            ui.icon("bulb", row.right(18, 5).center, theme.QUIET, 17)
        ui.text(text, row.rest, style)


def _draw_start(ui: Ui, rect: FRect, puzzle: Puzzle) -> None:
    art.draw_diagram(ui, rect, puzzle.start)
