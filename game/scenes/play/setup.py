"""Choosing the options of a new game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import UNSET, Struct
from msgspec.structs import replace
from pygame import FRect

from game.core.errors import Refusal
from game.core.record import Player, Timing
from game.rules.catalogue import new_record, rules_for
from game.scenes.play.clocks import Clock, clock_name, draw_clock_choice
from game.scenes.shell.kind import GameKind
from game.scenes.shell.shell import Shell
from game.scenes.shell.stack import Scene
from game.scenes.wording import joined, refusal_text
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.form import Form
from game.ui.i18n import _
from game.ui.layout import Stack, board_and_panel, inset
from game.ui.scroll import scroll_area

ChoicesT = TypeVar("ChoicesT", bound=Struct)


class Setup(ABC, Generic[ChoicesT]):
    """A game's choices, which are remembered in the settings, and the form that changes them."""

    def __init__(self, shell: Shell, kind: GameKind, defaults: ChoicesT) -> None:
        self.shell, self.kind = shell, kind
        stored = msgspec.to_builtins(defaults) | shell.settings.setups.get(kind.name, {})
        try:
            self.choices = msgspec.convert(stored, type(defaults))
        except msgspec.ValidationError:
            self.choices = defaults
        self.showing_more = False
        self.networked = False
        """Whether this is to be a room on a server. Never remembered: Play at Home starts at once."""

    @abstractmethod
    def options(self) -> Struct: ...

    @abstractmethod
    def draw_preview(self, ui: Ui, rect: FRect) -> None: ...

    @abstractmethod
    def draw_options(self, form: Form) -> None:
        """The choices of rules."""

    def draw_players(self, form: Form) -> None:
        """The choices of who plays."""

    def draw_more(self, form: Form) -> None:
        """The second page, offered if `more_summary` has something to say."""

    @property
    def more_summary(self) -> str:
        return ""

    @property
    def alternates(self) -> bool:
        """Whether the player and the computer change sides for a rematch."""
        return False

    def players(self) -> tuple[Player, ...]:
        return ()

    def take_back_limit(self) -> int | None:
        return None

    @property
    def clock(self) -> Clock | None:
        """For a game on this machine."""
        return None

    def draw_clock(self, form: Form) -> None:
        """The choice of it, on the second page."""

    def set(self, **fields: object) -> None:
        self.choices = replace(self.choices, **fields)
        setups = self.shell.settings.setups
        mine = setups.get(self.kind.name, {}) | msgspec.to_builtins(self.choices)
        self.shell.change(setups=setups | {self.kind.name: mine})

    def setter(self, field: str) -> Callable[[Any], None]:
        return lambda value: self.set(**{field: value})

    def play(self) -> None:
        if self.problem:
            self.shell.go(SetupScene(self))
            return
        if self.networked:
            self.kind.create_room(self.options())
            return
        seed = self.shell.next_seed()
        record = new_record(self.kind.name, self.options(), seed, self.players(), self.take_back_limit())
        self.shell.ui.audio.play("start")
        self.kind.start(replace(record, clock=Timing(*self.clock) if self.clock else UNSET))

    @property
    def problem(self) -> str | None:
        """The code of what the rules have against these options."""
        try:
            rules_for(self.kind.name).start(self.options(), 0)
        except Refusal as refusal:
            return refusal.code
        return None


class SetupScene(Scene):
    least_height = 0

    def __init__(self, setup: Setup[Any]) -> None:
        super().__init__(setup.shell)
        self.game, self.setup = setup.kind.name, setup

    @property
    def shown_page(self) -> Hashable:
        return self.setup.showing_more

    @property
    def title(self) -> str:
        return self.setup.kind.title

    @property
    def game_options(self) -> object:
        return self.setup.options()

    @property
    def heading(self) -> str:
        return _("New game")

    @property
    def play_label(self) -> str:
        return _("Create room") if self.setup.networked else _("Play")

    def play(self) -> None:
        self.setup.play()

    def draw_players(self, form: Form) -> None:
        self.setup.draw_players(form)

    def back(self) -> None:
        if self.setup.showing_more:
            self.setup.showing_more = False
        else:
            super().back()

    def draw(self, ui: Ui, area: FRect) -> None:
        board, panel = board_and_panel(area)
        self.setup.draw_preview(ui, board)
        ui.card(panel)
        rows = Stack(inset(panel, theme.PADDING, 22))
        head = Stack(rows.top(36, 16))
        widgets.back_button(ui, head, self.back)
        ui.text(_("More options") if self.setup.showing_more else self.heading, head.rest, theme.HEADING)
        start = rows.bottom(54, 18)
        if problem := self.setup.problem and refusal_text(self.setup.problem, self.setup.kind.refusals):
            style = theme.NOTE.tinted(theme.BAD)
            ui.paragraph(problem, Stack(rows.bottom(ui.paragraph_height(problem, start.width), 10)), style)
        with scroll_area(ui, f"form {self.setup.showing_more}", rows.rest) as stack:
            self._draw_form(Form(ui, stack))
        widgets.button(
            ui, "play", start, self.play_label, self._play, "accent", enabled=not problem, default=True
        )

    def _play(self) -> None:
        if self.setup.problem:
            self.stack.ui.audio.play("refuse")
        else:
            self.play()

    def _draw_form(self, form: Form) -> None:
        if self.setup.showing_more:
            self.setup.draw_clock(form)
            self.setup.draw_more(form)
            return
        self.draw_players(form)
        self.setup.draw_options(form)
        if self.setup.networked and self.setup.kind.timed:
            shell = self.setup.shell
            draw_clock_choice(form, shell.settings.room_clock, lambda clock: shell.change(room_clock=clock))
        if summary := self.setup.more_summary:
            ui, clock = form.ui, self.setup.clock
            summary = joined(summary.partition(" · ")[0], clock_name(clock)) if clock else summary
            ui.rule(form.stack.top(1, 7), theme.OUTLINE)
            rect = form.stack.top(40)
            widgets.list_row(ui, "more", rect.inflate(16, 0), self._open_more)
            row = Stack(rect)
            ui.icon("right", row.right(16, 6).center, theme.ACCENT, 20)
            label = ui.text(_("More options"), row.rest, theme.STRONG)
            row.left(label.width, 10)
            ui.text(summary, row.rest, theme.NOTE.sized(14), "right")

    def _open_more(self) -> None:
        self.setup.showing_more = True
