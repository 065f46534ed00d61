"""The card with a move's comment. Where there is none, the owl says what the move did."""

from collections.abc import Callable

from pygame import FRect

from game.ai.cast import Rival
from game.ui import theme
from game.ui.context import Ui
from game.ui.i18n import _
from game.ui.layout import Stack, inset
from game.ui.portraits import draw_portrait
from game.ui.text_area import TextArea

KEY = "comment"

_LONGEST = 100_000
_FACE, _MARGIN = 54, 14


class CommentCard:
    def __init__(self, write: Callable[[str], None], done: Callable[[], None]) -> None:
        self._area = TextArea(limit=_LONGEST, on_change=self._changed, on_enter=done)
        self._write, self._comment = write, ""

    def show(self, comment: str) -> None:
        if comment != self._comment:
            self._comment = comment
            self._area.set(comment)

    def height(self, ui: Ui, width: float, remark: str) -> float:
        """The height that shows the whole text."""
        return self._area.height(ui, width - _FACE - 3 * _MARGIN - 20, remark) + 16

    def draw(self, ui: Ui, rect: FRect, remark: str, author: str) -> None:
        """`author` is the player's portrait."""
        writing = ui.regions.focus == KEY
        ui.card(rect, highlight=ui.ease("writing", writing))
        row = Stack(inset(rect, _MARGIN, 8))
        face = row.left(_FACE, _MARGIN).center
        if writing:
            draw_portrait(ui, author, face, min(_FACE, rect.height - 16))
        elif self._comment:
            ui.disc(face, min(_FACE, rect.height - 16), theme.CONTROL)
            ui.icon("chat", face, theme.FOCUS, 24)
        else:
            draw_portrait(ui, Rival.OWL, face, min(_FACE, rect.height - 16))
        pencil = Stack(row.right(20)).top(24)
        self._area.draw(ui, KEY, row.rest, remark, asks=True)
        if not writing and (field := ui.regions.find(KEY)):
            field.rect = rect
            ui.icon(
                "pencil", pencil.move(4, 0).center, theme.mix(theme.DISABLED, theme.TEXT, ui.glow(KEY)), 15
            )
            if ui.hovered(KEY) and not self._comment:
                ui.tip = _("Click, or just type, to write a comment"), rect

    def _changed(self, text: str) -> None:
        self._comment = text
        self._write(text)


def draw_remark(ui: Ui, rect: FRect, remark: str) -> None:
    """The owl alone."""
    ui.card(rect)
    row = Stack(inset(rect, _MARGIN, 6))
    draw_portrait(ui, Rival.OWL, row.left(_FACE, _MARGIN).center, min(_FACE, rect.height - 16))
    ui.text(remark, row.rest, theme.BODY.sized(15))
