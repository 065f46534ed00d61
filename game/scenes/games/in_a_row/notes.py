"""What the coach says beside a game in progress: the reason for a hint, or a warning."""

from typing import NamedTuple

from pygame import FRect

from game.ai.coach.reasons import warning
from game.core.grid import Cell
from game.rules.in_a_row import RowPosition
from game.scenes.games.in_a_row.board import Light, lit
from game.scenes.games.in_a_row.look import Look
from game.scenes.games.in_a_row.shapes import explain, side_made
from game.ui import theme
from game.ui.context import Ui
from game.ui.i18n import _
from game.ui.layout import Stack, around, inset

_TEXT = theme.BODY.sized(15)
_PADDING, _SIGN = 16, 36


class Note(NamedTuple):
    text: str
    icon: str
    ink: theme.Colour
    lights: tuple[Light, ...] = ()


def hint_note(position: RowPosition, cell: Cell) -> Note:
    text, lights = explain(position, cell)
    quiet = _("{move} is a quiet move, and the best by the computer’s estimate.")
    return Note(text or quiet.format(move=position.options.grid.name(cell)), "bulb", theme.GOOD, lights)


def warning_note(position: RowPosition, look: Look) -> Note | None:
    if (threat := warning(position)) is None:
        return None
    text = side_made(look.side_name(threat.colour), threat, position.options)
    if threat.shape == "four":
        text += " " + _("Block it now.")
    elif threat.shape == "open_three":
        text += " " + _("Block it, or make a four.")
    return Note(text, "warning", theme.BAD, lit(threat))


def note_height(ui: Ui, note: Note, width: float) -> float:
    return max(56, ui.paragraph_height(note.text, width - 2 * _PADDING - _SIGN, _TEXT) + 20)


def draw_note(ui: Ui, rect: FRect, note: Note) -> None:
    ui.card(rect, highlight=1)
    row = Stack(inset(rect, _PADDING, 0))
    ui.icon(note.icon, row.left(24, _SIGN - 24).center, note.ink, 24)
    height = ui.paragraph_height(note.text, row.rest.width, _TEXT)
    ui.paragraph(note.text, Stack(around(row.rest.center, row.rest.width, height)), _TEXT)
