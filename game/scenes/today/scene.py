"""The calendar: any day up to today, its three challenges, and its result for a chat."""

from collections.abc import Callable
from datetime import date
from functools import partial

from pygame import FRect

from game.challenges.daily import challenge_of
from game.progress.days import ONE_DAY, PARTS, Part, key_of, streak, today
from game.rules.lines import LINES
from game.rules.lines.options import FIRST_DAY
from game.scenes.challenges.play import play
from game.scenes.shell.dialogs import Message
from game.scenes.shell.shell import Shell
from game.scenes.shell.stack import Scene
from game.scenes.today import wording
from game.scenes.today.month import Month, draw_month, months_later
from game.scenes.today.rows import draw_row, streak_text
from game.scenes.wording import joined
from game.storage.library import Daily
from game.ui import clipboard, theme, widgets
from game.ui.context import Ui
from game.ui.i18n import N_, _, day_text, number
from game.ui.keys import ARROWS, Key
from game.ui.layout import Stack, around, inset
from game.ui.regions import Region
from game.ui.stars import draw_star

_PANEL, _SHEET = 420, 592
_LOW = 580
"""In a lower panel the rows close up, and the buttons share one."""
_MONTH_KEYS = {"page_up": -1, "page_down": 1}


class CalendarScene(Scene):
    least_height = 0

    def __init__(self, shell: Shell, day: date) -> None:
        super().__init__(shell)
        self.shell, self.day, self._today = shell, day, today()

    @property
    def title(self) -> str:
        return _("Daily challenges")

    def keys(self) -> list[tuple[str, str]]:
        return [
            (_("Arrows"), _("Choose a day")),
            ("Page Up, Page Down", _("Another month")),
            (_("Enter, Space"), _("Play")),
            ("Ctrl+C", _("Copy the result")),
        ]

    def update(self, dt: float) -> None:
        if self._today != today():
            self._today = today()
            self._choose(self.day)  # The clock may have been put back.
            self.shell.ui.redraw()

    def key(self, key: Key) -> bool:
        if key.chord in _MONTH_KEYS:
            self._turn(_MONTH_KEYS[key.chord])
        elif key.chord == "ctrl+c":
            self._copy()
        else:
            return False
        return True

    def play(self, part: Part) -> None:
        def caption() -> str:
            return joined(_("Daily challenges"), day_text(self.day))

        play(self.shell, challenge_of(self.day, part), caption, N_("Calendar"), partial(self._onward, part))

    def _stars(self, day: date) -> list[int]:
        return [self.shell.progress.stars(key_of(day, part)) for part in PARTS]

    def _untouched(self) -> list[Part]:
        return [part for part, stars in zip(PARTS, self._stars(self.day), strict=True) if not stars]

    def _onward(self, after: Part) -> Callable[[], None] | None:
        return next((partial(self.play, part) for part in self._untouched() if part != after), None)

    def _play_next(self) -> None:
        """The first with the fewest stars."""
        self.play(min(PARTS, key=lambda part: self.shell.progress.stars(key_of(self.day, part))))

    def _choose(self, day: date) -> None:
        self.day = min(max(day, FIRST_DAY), today())

    def _turn(self, months: int) -> None:
        self._choose(months_later(self.day, months))

    def _month_key(self, key: Key) -> bool:
        if key.chord in ARROWS:
            across, down = ARROWS[key.chord]
            self._choose(self.day + (across + 7 * down) * ONE_DAY)
        elif key.activates:
            self._play_next()
        else:
            return False
        return True

    def _copy(self) -> None:
        if not any(self._stars(self.day)):
            button = self.shell.ui.regions.find("copy")
            self.shell.refuse(_("Win a star first."), button.rect if button else None)
        elif clipboard.copy(text := wording.result_line(self.shell.progress, self.day)):
            self.shell.ui.audio.play("ping")
            self.shell.notices.toast(_("The result is copied: paste it anywhere."))
        else:
            self.shell.open(Message(self.shell, _("The clipboard cannot be used"), text))

    def draw(self, ui: Ui, area: FRect) -> None:
        room = inset(area, 24, 24 if area.height >= _LOW + 48 else 10)
        width = min(room.width, max(room.height, _SHEET) + 24 + _PANEL)
        page = Stack(around(room.center, width, room.height))
        panel, sheet = page.right(_PANEL, 24), page.rest
        played = ui.remember("played", self.shell.progress.days_played)
        ui.card(sheet)
        rows = Stack(inset(sheet, 22, 12 if sheet.height < _LOW else 22))
        self._draw_head(ui, Stack(rows.top(40, 6 if sheet.height < _LOW else 14)))
        ui.add(Region("month", rows.rest, keys=self._month_key, default=True))
        draw_month(ui, rows.rest, Month(self.day, self._stars, played, self._choose))
        self._draw_day(ui, panel, played)

    def _draw_head(self, ui: Ui, head: Stack) -> None:
        widgets.back_button(ui, head, self.back)
        is_latest = self.day.replace(day=1) == today().replace(day=1)
        later, earlier = head.right(44, 8), head.right(44, 8)
        if not is_latest:
            widgets.button(ui, "today", head.right(120, 8), _("Today"), lambda: self._choose(today()))
        widgets.button(ui, "earlier", earlier, "", partial(self._turn, -1), icon="left")
        widgets.button(ui, "later", later, "", partial(self._turn, 1), icon="right", enabled=not is_latest)
        ui.text(wording.month_text(self.day), head.rest, theme.HEADING)

    def _draw_day(self, ui: Ui, panel: FRect, played: set[date]) -> None:
        ui.card(panel)
        is_low = panel.height < _LOW
        rows, stars = Stack(inset(panel, 20, 12 if is_low else 22)), self._stars(self.day)
        head, is_today = Stack(inset(rows.top(40, 6 if is_low else 14), 4, 0)), self.day == today()
        ui.text(f"{sum(stars)} / 9", head.right(48, 6), theme.SUBHEADING, "right")
        draw_star(ui, head.right(22, 8).center, 22)
        ui.text(_("Today") if is_today else day_text(self.day), head.rest, theme.HEADING)
        for part, won in zip(PARTS, stars, strict=True):
            note = wording.note_text(self.shell.progress, self.day, part)
            draw_row(
                ui, rows.top(58, 6) if is_low else rows.top(76, 10), part, won, partial(self.play, part), note
            )
        if board := ui.remember("boards", self._boards).get(self.day):
            label = joined(_("A day’s board"), number(board.score))
            widgets.button(ui, "board", rows.top(38), label, partial(self.shell.resume, board.id), "bare")
        labels, done = (_("Play"), _("Copy the result")), all(stars)
        copy = rows.bottom(48, 10)
        main, copy = widgets.button_row(ui, copy, labels) if is_low else (rows.bottom(48, 10), copy)
        widgets.button(ui, "play", main, labels[0], self._play_next, "plain" if done else "accent")
        look: widgets.Look = "accent" if done else "plain"
        widgets.button(ui, "copy", copy, labels[1], self._copy, look, "copy", enabled=any(stars))
        words = Stack(inset(rows.bottom(min(rows.rest.height, 112)), 6, 0))
        if length := streak(played, today()):
            ui.text(streak_text(length), words.top(34), theme.SUBHEADING.tinted(theme.ACCENT), "centre")
        if not is_today and self.day not in played:
            ui.paragraph(
                _("A past day gives its stars, but adds nothing to the streak."), words, align="centre"
            )

    def _boards(self) -> dict[date, Daily]:
        """Release 1's endless boards: the one played last on each day."""
        return {game.day: game for game in reversed(self.shell.store.library.dailies(LINES.game))}
