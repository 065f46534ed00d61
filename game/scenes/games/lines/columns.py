"""The king, who holds the next score to beat, and the pretender, whose column rises with the score."""

import math
from collections.abc import Sequence

from pygame import FRect

from game.ai.cast import Mood
from game.progress.cast_scores import holder
from game.progress.top_ten import score_to_beat
from game.scenes.games.lines.scores import draw_help_marks, holder_name
from game.storage.library import Score
from game.storage.players import Players
from game.ui import theme
from game.ui.context import Ui
from game.ui.i18n import _, number
from game.ui.layout import Point, Stack, around, columns, inset
from game.ui.motion import between, clamp, ease_in_out
from game.ui.portraits import Blink, draw_portrait
from game.ui.theme import Role, mix

_STONE, _CAP, _INK = Role("lines.column"), Role("lines.capital"), Role("lines.engraving")
_REIGN_SECONDS = 2.2
"""How long the pretender wears a crown before the next king takes it."""


class Columns:
    def __init__(self, ui: Ui, household: Players, rivals: Sequence[Score], points: int) -> None:
        """`rivals` is the top ten without this game."""
        self._ui, self._rivals, self._points = ui, rivals, points
        self._household, self._blink = household, Blink(ui)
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
        self._blink.update()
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
        left, right = columns(inset(room.rest, min(8, (rect.width - 226) / 6), 0), 2, 2)
        share = self._points / top
        heads = []
        for key, place, rise in (("pretender", left, share), ("king", right, self._target / top)):
            least = lowest if key == "pretender" else 66
            height = ui.ease(key, max(least, lowest + (tallest - lowest) * rise), 0.6)
            shaft = _draw_column(ui, place, height, min(place.width - 20, max(92, face * 1.25)))
            heads.append(around((place.centerx, place.bottom - height - face / 2), face))
            if key == "pretender":
                _engrave(ui, around(shaft.center, shaft.width, 20), name or _("You"), 15)
            elif self._king:
                _engrave_holder(ui, shaft, self._king)
        crowned = self._crowned
        hopeful, worried, pleased = crowned or share > 0.8, Mood.WORRIED, Mood.PLEASED
        mood = worried if afraid else pleased if hopeful else Mood.CALM
        draw_portrait(ui, self._household.current.portrait, heads[0].center, face, mood)
        if self._king:
            mood = pleased if afraid and not crowned else worried if hopeful else Mood.CALM
            draw_portrait(
                ui, self._portrait(self._king), heads[1].center, face, mood, eyes_shut=self._blink.shut
            )
        seat = heads[1].midtop if self._king else heads[1].move(0, -face * 0.12).midbottom
        _draw_crown(ui, seat, heads[0].midtop, ui.ease("crown", crowned, 0.9), face * 0.72)

    def _portrait(self, score: Score) -> str:
        player = self._household.named(score.name)
        return holder(score) or (player.portrait if player else "")


def place_text(place: int) -> str:
    return _("A new best!") if place == 1 else _("Place {rank} in the top ten").format(rank=place)


def _draw_column(ui: Ui, place: FRect, height: float, width: float) -> FRect:
    """Returns its shaft."""
    shaft = FRect(place.centerx - width / 2, place.bottom - height + 12, width, height - 12)
    ui.box(shaft, _STONE, 0)
    for flute in columns(inset(shaft, width * 0.14, 8), 4, 0):
        ui.box(around(flute.center, 5, flute.height), Role("lines.flute"), 2.5)
    if not ui.theme.manner.flat:
        ui.rule(Stack(shaft).left(width * 0.1), mix(_STONE, theme.WHITE, 0.22))
        ui.rule(Stack(shaft).right(width * 0.12), mix(_STONE, theme.BLACK, 0.16))
        ui.rule(Stack(shaft).top(4), mix(_STONE, theme.BLACK, 0.25))
    ui.box(FRect(shaft.x - 10, shaft.y - 12, width + 20, 13), _CAP, 5)
    return shaft


def _engrave(ui: Ui, row: FRect, text: str, size: float) -> None:
    ui.text(text, inset(row, 4, 0), theme.STRONG.sized(size).tinted(_INK), "centre")


def _engrave_holder(ui: Ui, shaft: FRect, score: Score) -> None:
    helped = (score.used_undo or score.used_hint) and shaft.height > 70
    rows = Stack(around(shaft.center, shaft.width, 44 + 20 * helped))
    _engrave(ui, rows.top(25), number(score.points), 21)
    _engrave(ui, rows.top(19), holder_name(score), 15)
    if helped:
        marks = around(rows.rest.center, 19 * (score.used_undo + score.used_hint), 20)
        draw_help_marks(ui, Stack(marks), score, _INK)


def _draw_crown(ui: Ui, start: Point, end: Point, share: float, width: float) -> None:
    x, y = between(start, end, ease_in_out(share))
    hop = 0 if ui.reduce_motion else math.sin(share * math.pi) * width * 0.6
    ui.sprite("sprites/crown", around((x, y - width * 0.2 - hop), width))
