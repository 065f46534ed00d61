"""What the screen of any challenge has beside its game's board: the goal, the progress and the result."""

import math
from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.challenges.attempt import Standing
from game.challenges.challenge import Challenge
from game.challenges.table import ChallengeTable
from game.core.rules import ViewT
from game.scenes.challenges import wording
from game.scenes.challenges.cards import draw_limits
from game.scenes.play.game_scene import GameScene
from game.scenes.shell.buttons import Button
from game.scenes.wording import joined
from game.table.table import Request
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _, pgettext
from game.ui.keys import Key
from game.ui.layout import Point, Stack, around, board_and_panel, columns, inset
from game.ui.motion import clamp, overshoot
from game.ui.scroll import scrolling, scrolling_stack
from game.ui.speech import draw_speech
from game.ui.stars import draw_star

_IDEA = theme.NOTE
_PADDING = 20
_GOAL, _LIMITS = 128, 90
"""Heights: of the goal's card without its idea, and of the limits for the stars."""
_TAPPING_SECONDS = 6
"""After so long without input the pointer rests, so that a still screen draws nothing."""


class Ways(NamedTuple):
    """Where a challenge's screen leads."""

    caption: Callable[[], str]
    """Says what the challenge is a part of."""
    back: str
    """Names the screen below; marked with `N_`."""
    retry: Callable[[], None]
    onward: Callable[[], Callable[[], None] | None]
    """Gives the way to the next challenge, if there is one now."""


class ChallengeScene(GameScene[ViewT]):
    """Goes before a game's own scene among the bases of a class. `play.py` sets `ways`."""

    table: ChallengeTable
    ways: Ways
    _standing: Standing | None = None

    _draw_board: Callable[[Ui, FRect], None]
    """The game's own."""

    @abstractmethod
    def draw_extras(self, ui: Ui, rect: FRect) -> None:
        """What else the game needs in view, under the goal."""

    @abstractmethod
    def point_of(self, move: str) -> Point:
        """Where the player must click next to make this move."""

    def draw_effects(self, ui: Ui, area: FRect) -> None:
        """What flies over the board and the panel."""

    @property
    def extras_height(self) -> int:
        """The least that `draw_extras` needs."""
        return 130

    @property
    def challenge(self) -> Challenge:
        return self.table.challenge

    @property
    def title(self) -> str:
        names_the_game = set(self.challenge.title.lower().split()) & set(self.kind.name.split("-"))
        return joined("" if names_the_game else self.kind.title, _(self.challenge.title))

    @property
    def standing(self) -> Standing:
        """It waits for the animation, or it would tell a shot's result before the shell lands."""
        if self._standing is None or not self.busy:
            self._standing = self.table.attempt.standing
        return self._standing

    def key(self, key: Key) -> bool:
        if key.chord == "r":
            self.ways.retry()
        return key.chord == "r" or super().key(key)

    def keys(self) -> list[tuple[str, str]]:
        usual = self.kind.keys()
        return [*(row for row in usual if row[0] not in ("R", "Ctrl+Y")), ("R", _("Retry"))]

    def draw(self, ui: Ui, area: FRect) -> None:
        board, panel = board_and_panel(area)
        self._draw_board(ui, board)
        with scrolling(ui, f"panel {self.result_due}", panel) as room, ui.arriving(self.result_due):
            (self.draw_result if self.result_due else self.draw_panel)(ui, room)
        self.draw_effects(ui, area)
        self.draw_pointer(ui)
        self.confetti.draw_over(ui)

    def draw_pointer(self, ui: Ui) -> None:
        if self.busy or self.advice or not (move := self.table.attempt.pointer):
            return
        x, y = self.point_of(move)
        x, y = ui.ease("pointer x", x, 0.45), ui.ease("pointer y", y, 0.45)
        tapping = not ui.reduce_motion and ui.time - ui.input_at < _TAPPING_SECONDS
        beat = ui.time % 1.1 / 1.1 if tapping else 0.3
        if tapping:
            ui.redraw()
        ui.ring((x, y), 30 + 4 * round(12 * beat), theme.ACCENT, 4, 1 - beat)
        lift = 10 * math.sin(math.pi * beat)
        ui.sprite("sprites/hand", FRect(x - 20 + lift / 2, y + lift, 72, 72))

    def draw_panel(self, ui: Ui, panel: FRect) -> None:
        rows = Stack(panel)
        back, retry = columns(rows.bottom(theme.CONTROL_HEIGHT + 2, 10), 2, 10)
        widgets.button(ui, "back", back, _(self.ways.back), self.back, icon="left")
        widgets.button(ui, "again", retry, _("Retry"), self.ways.retry, icon="turn")
        self.draw_requests(ui, rows.bottom(theme.CONTROL_HEIGHT, 14), self.on_show)
        self.draw_cards(ui, rows.rest)

    def draw_cards(self, ui: Ui, room: FRect) -> None:
        idea = ui.paragraph_height(_(self.challenge.idea), room.width - 2 * _PADDING, _IDEA)
        left = room.height - (_GOAL + idea + 14)
        with scrolling_stack(ui, "cards", room) as cards:
            if not self.extras_height or left - _LIMITS >= self.extras_height:
                self._draw_goal(ui, cards.top(_GOAL + idea + _LIMITS, 0), with_limits=True)
                self.draw_extras(ui, cards.rest.move(0, 14).move_to(height=max(0, left - _LIMITS)))
            else:  # Play needs the extras, so it is the limits that go out of sight.
                self._draw_goal(ui, cards.top(_GOAL + idea, 14), with_limits=False)
                self.draw_extras(ui, cards.top(max(left, self.extras_height), 14))
                ui.card(card := cards.top(_LIMITS + 28, 0))
                self._draw_limits(ui, inset(card, _PADDING, 14))

    def _draw_limits(self, ui: Ui, rect: FRect) -> None:
        stars = self.standing.stars
        most = min(3 if self.challenge.more_is_better else stars, 3 - self.table.helped)
        draw_limits(ui, rect, self.challenge, min(most, stars), most)

    def _draw_goal(self, ui: Ui, card: FRect, with_limits: bool) -> None:
        ui.card(card)
        rows, challenge, standing = Stack(inset(card, _PADDING, 14)), self.challenge, self.standing
        widgets.caption(ui, self.ways.caption(), rows.top(22))
        ui.text(_(challenge.title), rows.top(34), theme.HEADING)
        ui.paragraph(_(challenge.idea), rows, _IDEA)
        if with_limits:
            self._draw_limits(ui, rows.bottom(_LIMITS, 2))
        line = Stack(rows.bottom(32))
        figure, style = wording.figure_text(challenge, standing.figure), theme.STRONG.tinted(theme.ACCENT)
        ui.text(figure, line.right(ui.text_width(figure, style), 10), style)
        ui.text(joined(wording.goal_text(challenge), wording.count_text(standing)), line.rest, theme.STRONG)

    def draw_result(self, ui: Ui, panel: FRect) -> None:
        challenge, stars, rival = self.challenge, self.table.stars, 1 - self.challenge.seat
        card = widgets.result_card(ui, around(panel.center, panel.width, 496 + 62 * bool(challenge.level)))
        rows = Stack(inset(card, theme.PADDING, 18))
        ui.text(_(challenge.title), rows.top(24, 6), theme.NOTE.sized(17), "centre")
        _draw_won_stars(ui, rows.top(84).center, stars)
        headline = (_("Not this time"), _("Done!"), _("Well done!"), _("Perfect!"))[stars]
        style = theme.DISPLAY.sized(36).tinted(theme.ACCENT if stars else theme.TEXT)
        ui.text(headline, rows.top(46), style, "centre")
        ui.text(self._verdict(), rows.top(26, 10), theme.NOTE.sized(16), "centre")
        draw_limits(ui, inset(rows.top(90, 12), 8, 0), challenge, stars)
        if challenge.level:
            row = Stack(rows.top(56))
            self.faces.draw(ui, rival, row.left(56, 14).center, 56)
            if line := self.faces.line(rival):
                draw_speech(ui, row.rest, line)
            else:
                ui.text(self.player_name(rival), row.rest, theme.SUBHEADING)
        self._draw_next_steps(ui, rows, stars)

    def _verdict(self) -> str:
        assert self.snapshot.outcome is not None
        challenge, standing = self.challenge, self.table.attempt.standing
        if not standing.stars:
            rival = self.kind.level_name(challenge.level) if challenge.level else ""
            return wording.failure_text(challenge, self.snapshot.outcome, rival)
        if self.table.stars < standing.stars:
            return _("Hints and undo cost the third star")
        return wording.figure_text(challenge, standing.figure)

    def _draw_next_steps(self, ui: Ui, rows: Stack, stars: int) -> None:
        widgets.button(ui, "home", rows.bottom(34, 10).move(0, 6), _("Home"), self.go_home, "bare", "home")
        back = Button("back", _(self.ways.back), self.back)
        retry = Button("again", _("Retry"), self.ways.retry)
        onward = self.ways.onward()
        spare = [Button("next", pgettext("challenge", "Next"), onward)] if onward else []
        if not stars and Request.UNDO in self.snapshot.allowed:
            spare = [Button("undo", _("Undo"), partial(self.request, Request.UNDO))]
        first, *others = [*spare, back, retry] if stars else [retry, back, *spare]
        places = columns(rows.bottom(44, 14), len(others), 10)
        first.as_main().draw(ui, rows.bottom(54))
        for step, place in zip(others, places, strict=True):
            step.draw(ui, place)


def _draw_won_stars(ui: Ui, centre: Point, won: int) -> None:
    """They pop in one by one."""
    shown = ui.ease("stars", 1, 1.4, start=None if ui.reduce_motion else 0)
    for index in range(3):
        size = 76 if index == 1 else 60
        place = (centre[0] + (index - 1) * 76, centre[1] + (index != 1) * 8)
        draw_star(ui, place, size * 0.7, theme.OUTLINE)
        if index < won and (share := clamp(3 * shown - index)):
            draw_star(ui, place, 2 * round(size * overshoot(share) / 2))
