"""The moment for new stars, a beaten rival and a medal: a card at the top, which takes no input."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from pygame import FRect

from game.ai.cast import NAMES, Mood, rival_for
from game.progress.events import MOST_STARS, Earned
from game.scenes.players.wording import name_of
from game.scenes.shell.shell import Shell
from game.scenes.wording import joined
from game.ui import theme
from game.ui.context import Ui
from game.ui.i18n import _, ngettext
from game.ui.layout import Point, Stack, around, inset
from game.ui.motion import clamp, ease_out, overshoot
from game.ui.portraits import draw_portrait
from game.ui.stars import draw_star

_HEIGHT, _WIDEST_TEXT = 96, 420
_FADE = 0.2
_FIRST_PICTURE, _NEXT_PICTURE, _BURST = 0.2, 0.28, 0.7
"""When the first picture lands, how much later each next one does, and how long its sparks fly."""
_DEAF = 0.5
"""A click as early as this was meant for the game."""
_MOST_CARDS, _MOST_BADGES = 2, 5
"""More medals than so many share one card."""
_SPARKS = 10


class _Card(NamedTuple):
    caption: str
    title: str
    about: str
    stars: int = 0
    rival: str = ""
    medals: tuple[str, ...] = ()

    @property
    def sounds(self) -> list[str]:
        """One for each picture that lands."""
        if self.stars:
            return [f"star-{number + 1}" for number in range(self.stars)]
        return ["level-up" if self.rival else "medal"]

    @property
    def seconds(self) -> float:
        return 2.6 if self.stars else 4


class Moments:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._queue: list[tuple[Earned, int]] = []
        """Each card as its place among those of one event: the language may change before it is shown."""
        self._age = 0.0

    @property
    def _card(self) -> _Card:
        earned, place = self._queue[0]
        return list(self._cards_for(earned))[place]

    def skip(self) -> None:
        """On any click or key, which goes on to do what it would have done."""
        if self._queue and self._age > _DEAF:
            self._age = max(self._age, self._card.seconds - _FADE)

    def update(self, dt: float) -> None:
        shell = self._shell
        while shell.progress.news and shell.scene.settled:
            earned = shell.progress.news.pop(0)
            self._queue += [(earned, place) for place, _card in enumerate(self._cards_for(earned))]
        if not self._queue:
            return
        card, before = self._card, self._age
        self._age += dt
        for index, sound in enumerate(card.sounds):
            if before < _FIRST_PICTURE + index * _NEXT_PICTURE <= self._age:
                shell.ui.audio.play(sound)
        if (
            before < _FIRST_PICTURE + _MOST_BADGES * _NEXT_PICTURE + _BURST
            or self._age > card.seconds - _FADE
        ):
            shell.ui.redraw()
        if self._age >= card.seconds:
            self._queue, self._age = self._queue[1:], 0

    def _cards_for(self, earned: Earned) -> Iterator[_Card]:
        shell = self._shell
        players, kind = shell.store.players.present, shell.games.get(earned.game)
        who = next((name_of(p) for p in players if p.id == earned.player and len(players) > 1), "")
        if earned.stars > earned.stars_before:
            caption = _("Better than before") if earned.stars_before else _("Well done")
            title = ngettext("{n} star", "{n} stars", earned.stars)
            yield _Card(joined(caption, who), title, "", stars=earned.stars)
        if kind and earned.rival and (rival := rival_for(earned.game, earned.rival)):
            yield _Card(joined(_("Beaten for the first time"), who), _(NAMES[rival]), kind.title, rival=rival)
        if len(earned.medals) > _MOST_CARDS or (earned.medals and not kind):
            caption = _("New medals") if kind else _("For your earlier games")
            title = ngettext("{n} medal", "{n} medals", len(earned.medals))
            about = _("See them in Your games")
            yield _Card(joined(caption, who), title, about, medals=earned.medals[-_MOST_BADGES:])
        else:
            from game.scenes.players.medal_words import WORDS

            for medal in earned.medals:
                name, task = WORDS[medal]
                yield _Card(joined(_("New medal"), who), _(name), _(task), medals=(medal,))

    def draw(self, ui: Ui) -> None:
        if not self._queue:
            return
        card = self._card
        opacity = clamp(min(self._age, card.seconds - self._age) / _FADE)
        lines = [
            (card.caption.upper(), theme.CAPTION.tinted(theme.ACCENT), 18),
            (card.title, theme.HEADING.sized(24), 32),
            *([(card.about, theme.NOTE.sized(14), 18)] if card.about else []),
        ]
        count = MOST_STARS if card.stars else len(card.medals) or 1
        size, step = (52, 56) if card.stars else (80, 58)
        pictures = size + step * (count - 1)
        words = min(_WIDEST_TEXT, max(ui.text_width(text, style) for text, style, _height in lines))
        rect = around((ui.bounds.centerx, 10 + _HEIGHT / 2), pictures + words + 62, _HEIGHT)
        if not ui.reduce_motion:
            rect.y -= 40 * (1 - ease_out(opacity))
        if opacity == 1:
            ui.shadow(rect, 16)
        ui.box(rect, theme.WELL, 24, theme.ACCENT, 2, opacity)
        row = Stack(inset(rect, 18, 0))
        left = row.left(pictures, 16).x + size / 2
        for index in range(count):
            self._draw_picture(ui, index, (left + index * step, rect.centery), size, opacity)
        rows = Stack(around(row.rest.center, row.rest.width, sum(line[2] for line in lines)))
        for text, style, height in lines:
            ui.text(text, rows.top(height), style, opacity=opacity)

    def _draw_picture(self, ui: Ui, index: int, centre: Point, size: float, opacity: float) -> None:
        card = self._card
        since = math.inf if ui.reduce_motion else self._age - _FIRST_PICTURE - index * _NEXT_PICTURE
        if card.stars:
            draw_star(ui, centre, size * 0.7, theme.OUTLINE, opacity)
        if since <= 0 or index >= card.stars > 0:
            return
        if since < _BURST:
            _draw_burst(ui, around(centre, size), since / _BURST)
        size = 2 * round(size * (0.3 + 0.7 * overshoot(since / 0.35)) / 2)
        if card.stars:
            draw_star(ui, centre, size, opacity=opacity)
        elif card.rival:
            draw_portrait(ui, card.rival, centre, size * 0.9, Mood.WORRIED, opacity)
        else:
            from game.scenes.players.badge import draw_badge

            draw_badge(ui, card.medals[index], centre, size, opacity=opacity)


def _draw_burst(ui: Ui, rect: FRect, share: float) -> None:
    ui.sprite("sprites/glow", rect.inflate(rect.size), 0.8 * (1 - share), colour=theme.ACCENT)
    for spark in range(_SPARKS):
        angle, reach = spark * math.tau / _SPARKS, rect.width * (0.9 + spark % 2 * 0.3) * ease_out(share)
        place = (rect.centerx + reach * math.sin(angle), rect.centery + reach * math.cos(angle))
        draw_star(ui, place, 14 - spark % 2 * 5, opacity=1 - share**2)
