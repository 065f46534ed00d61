"""What is written above and below a field."""

from typing import Literal, NamedTuple

from pygame import FRect

from game.rules.sea_battle import FieldView, SeaBattleView
from game.scenes.games.sea_battle.ships import draw_fleet_list
from game.scenes.games.sea_battle.wording import last_shot_text
from game.scenes.wording import joined
from game.ui import theme
from game.ui.context import Ui
from game.ui.i18n import _, ngettext
from game.ui.layout import Stack, columns, inset
from game.ui.speech import draw_speech, speech_fits

_BUTTON_ROOM = 180
"""At the end of a head, for a salvo's Fire."""


class Status(NamedTuple):
    text: str
    look: Literal["note", "pill", "call"] = "note"
    """A pill tells what is going on; a call asks this player to act."""


def field_status(
    view: SeaBattleView, owner: int, shooter: int | None, mine: tuple[int, ...], enemy: str, unmarked: int
) -> Status:
    """`shooter` is whose turn or shell is on show, and `enemy` names the player who fires here.

    `unmarked` is how many cells a salvo still lacks.
    """
    field = view.fields[owner]
    if not field.placed and not view.over:
        return Status(_("Placing ships…"), "pill")
    if shooter != 1 - owner:
        return Status(last_shot_text(field))
    if view.turn != shooter:
        return Status(last_shot_text(field), "pill")
    if shooter not in mine:
        return Status(_("{name} is firing…").format(name=enemy), "pill")
    if view.options.salvo:
        cells = ngettext("Mark {n} cell", "Mark {n} cells", unmarked)
        return Status(joined(enemy, cells) if len(mine) > 1 else cells, "pill") if unmarked else Status("")
    if view.events and view.events[-1].seat == shooter:
        return Status(_("Sunk! Fire again") if view.events[-1].sunk else _("Hit! Fire again"), "call")
    return Status(_("{name}, fire!").format(name=enemy) if len(mine) > 1 else _("Your shot"), "call")


def draw_head(ui: Ui, rect: FRect, title: str, status: Status, speech: str = "") -> None:
    """What the field's owner says takes the place of the title. Both give way to the status."""
    row, (text, look) = Stack(rect), status
    if text:
        style = theme.NOTE if look == "note" else theme.STRONG
        padding = 0 if look == "note" else 18
        most = max(rect.width * (0.5 if speech else 0.6), ui.least_width(text, style) + padding + 1)
        pill = row.right(min(ui.text_width(text, style) + 2 * padding, most), 10)
        if look != "note":
            ui.box(pill, theme.ACCENT if look == "call" else theme.CONTROL, pill.height / 2)
        ink = theme.ON_ACCENT if look == "call" else style.colour
        ui.text(text, inset(pill, padding / 2, 0), style.tinted(ink), "centre")
    room = Stack(row.rest).left(min(row.rest.width, rect.width - _BUTTON_ROOM)).inflate(0, 10).move(0, -5)
    place, style = row.rest.inflate(0, 4), theme.HEADING.sized(22 if rect.width > 340 else 18)
    if speech and speech_fits(ui, room, speech):
        draw_speech(ui, room, speech)
    elif not text or ui.fits(title, place, style):
        ui.text(title, place, style)


def draw_foot(ui: Ui, rect: FRect, ships: tuple[int, ...], afloat: tuple[int, ...], note: str) -> None:
    """The fleet's ships, or in their place a note."""
    ui.box(rect, theme.CARD, theme.CARD_RADIUS, theme.CARD_EDGE, 1.4)
    if not note:
        draw_fleet_list(ui, inset(rect, 16, 8), ships, afloat)
        return
    ui.text(note, inset(rect, 12, 1), theme.BODY.sized(14), "centre")


def draw_figures(ui: Ui, rect: FRect, shooter: str, field: FieldView) -> None:
    """How well the player who fired at this field did."""
    ui.card(rect)
    shots, hits = len(field.shots), sum(shot.result != "miss" for shot in field.shots)
    rows = Stack(inset(rect, 10, 8))
    ui.text(shooter, rows.top(20), theme.STRONG.sized(15).tinted(theme.QUIET), "centre")
    figures = {
        ngettext("shot", "shots", shots): str(shots),
        _("Accuracy"): f"{round(100 * hits / shots)}%" if shots else "–",
    }
    for (name, value), place in zip(figures.items(), columns(rows.rest, 2, 6), strict=True):
        lines = Stack(place)
        ui.text(value, lines.top(30), theme.HEADING, "centre")
        ui.text(name.upper(), lines.rest, theme.CAPTION.sized(11.5), "centre")
