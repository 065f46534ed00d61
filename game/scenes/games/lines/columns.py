"""The king, who holds the next score to beat, and the pretender, whose column rises with the score."""

import math
from collections.abc import Sequence
from typing import Literal

from pygame import FRect

from game.progress.top_ten import score_to_beat
from game.scenes.games.lines import art
from game.scenes.games.lines.scores import draw_help_marks
from game.storage.library import Score
from game.ui import theme
from game.ui.context import Ui
from game.ui.i18n import _, number
from game.ui.layout import Point, Stack, around, columns, inset
from game.ui.motion import between, clamp, ease_in_out
from game.ui.theme import Role, mix

Mood = Literal["calm", "happy", "worried", "sad"]

_STONE, _CAP, _INK = Role("lines.column"), Role("lines.capital"), Role("lines.engraving")
_REIGN_SECONDS = 2.2
"""How long the pretender wears a crown before the next king takes it."""
_FACES: dict[Mood, str] = {
    "calm": "M40 69Q50 75 60 69",
    "happy": "M34 66Q50 86 66 66",
    "worried": "M39 73Q44 68 50 72T61 71M26 34L42 28M74 34L58 28",
    "sad": "M38 76Q50 64 62 76M26 35L42 29M74 35L58 29",
}


def draw_portrait(ui: Ui, rect: FRect, holder: Score | None, mood: Mood) -> None:
    """Of a score's holder, or of the player if there is none."""
    art.draw_ball_body(ui, rect, 5 if holder is None else 1)
    ui.sprite("sprites/ball-face", rect, lines=_FACES[mood], glance=2.5 if holder is None else -2.5)


class Columns:
    def __init__(self, ui: Ui, rivals: Sequence[Score], points: int) -> None:
        """`rivals` is the top ten without this game."""
        self._ui, self._rivals, self._points = ui, rivals, points
        self._king = self._king_for(points)
        self._reign = 0.0

    def _king_for(self, points: int) -> Score | None:
        """When nobody is left to beat, the best of them stays, without the crown."""
        return score_to_beat(self._rivals, points) or next(iter(self._rivals), None)

    @property
    def _target(self) -> int:
        return self._king.points if self._king else 0

    @property
    def _crowned(self) -> bool:
        return self._points > self._target

    @property
    def status(self) -> tuple[str, theme.Colour]:
        if self._king is None:
            return _("Your first best score") if self._points else _("Set your first best score"), theme.QUIET
        if not self._crowned:
            return _("{points} to the crown").format(
                points=number(self._target - self._points + 1)
            ), theme.QUIET
        place = 1 + sum(rival.points >= self._points for rival in self._rivals)
        return place_text(place), theme.GOOD

    def update(self, dt: float, points: int) -> None:
        was_crowned, self._points = self._crowned, points
        if self._crowned and not was_crowned:
            self._reign = _REIGN_SECONDS
            if self._king:
                self._ui.audio.play("record" if self._king == self._rivals[0] else "level-up")
        if self._reign:
            self._reign = max(0, self._reign - dt) if self._crowned else 0
            self._ui.redraw()
        if not self._reign:
            self._king = self._king_for(points)

    def draw(self, ui: Ui, rect: FRect, name: str, afraid: bool) -> None:
        room = Stack(rect)
        ui.box(room.bottom(9), theme.OUTLINE, 4.5)
        face = clamp(rect.height * 0.27, 52, 88)
        lowest, tallest = 38, room.rest.height - face * 1.5
        # With nobody to measure it against, the column still has room to rise.
        top = max(self._points, self._target) if self._king else self._points + 200
        left, right = columns(inset(room.rest, 8, 0), 2, 16)
        share = self._points / top
        heads = []
        for key, place, rise in (("pretender", left, share), ("king", right, self._target / top)):
            least = lowest if key == "pretender" else 66
            height = ui.ease(key, max(least, lowest + (tallest - lowest) * rise), 0.6)
            shaft = _draw_column(ui, place, height, min(place.width - 22, face * 1.25))
            heads.append(around((place.centerx, place.bottom - height - face / 2), face))
            if key == "pretender":
                _engrave(ui, around(shaft.center, shaft.width, 20), name or _("You"), 15)
            elif self._king:
                _engrave_holder(ui, shaft, self._king)
        crowned = self._crowned
        draw_portrait(
            ui, heads[0], None, "worried" if afraid else "happy" if crowned or share > 0.8 else "calm"
        )
        if self._king:
            mood: Mood = "sad" if crowned else "happy" if afraid else "worried" if share > 0.8 else "calm"
            draw_portrait(ui, heads[1], self._king, mood)
        seat = heads[1].midtop if self._king else heads[1].move(0, -face * 0.12).midbottom
        _draw_crown(ui, seat, heads[0].midtop, ui.ease("crown", crowned, 0.9), face * 0.72)


def place_text(place: int) -> str:
    return _("A new best!") if place == 1 else _("Place {rank} in the top ten").format(rank=place)


def _draw_column(ui: Ui, place: FRect, height: float, width: float) -> FRect:
    """Returns its shaft."""
    shaft = FRect(place.centerx - width / 2, place.bottom - height + 12, width, height - 12)
    ui.rule(shaft, _STONE)
    ui.rule(Stack(shaft).left(width * 0.1), mix(_STONE, theme.WHITE, 0.22))
    ui.rule(Stack(shaft).right(width * 0.12), mix(_STONE, theme.BLACK, 0.16))
    for flute in columns(inset(shaft, width * 0.14, 8), 4, 0):
        ui.box(around(flute.center, 5, flute.height), mix(_STONE, theme.BLACK, 0.07), 2.5)
    ui.rule(Stack(shaft).top(4), mix(_STONE, theme.BLACK, 0.25))
    ui.box(FRect(shaft.x - 10, shaft.y - 12, width + 20, 13), _CAP, 5)
    return shaft


def _engrave(ui: Ui, row: FRect, text: str, size: float) -> None:
    ui.text(text, inset(row, 4, 0), theme.STRONG.sized(size).tinted(_INK), "centre")


def _engrave_holder(ui: Ui, shaft: FRect, holder: Score) -> None:
    helped = (holder.used_undo or holder.used_hint) and shaft.height > 70
    rows = Stack(around(shaft.center, shaft.width, 44 + 20 * helped))
    _engrave(ui, rows.top(25), number(holder.points), 21)
    _engrave(ui, rows.top(19), holder.name or _("Player"), 15)
    if helped:
        marks = around(rows.rest.center, 19 * (holder.used_undo + holder.used_hint), 20)
        draw_help_marks(ui, Stack(marks), holder, _INK)


def _draw_crown(ui: Ui, start: Point, end: Point, share: float, width: float) -> None:
    x, y = between(start, end, ease_in_out(share))
    hop = 0 if ui.reduce_motion else math.sin(share * math.pi) * width * 0.6
    ui.sprite("sprites/crown", around((x, y - width * 0.2 - hop), width))
