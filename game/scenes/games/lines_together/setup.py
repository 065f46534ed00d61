"""Setting Lines Together up: alone or as a room, and going on with a saved game."""

from functools import partial

from msgspec import Struct
from pygame import FRect

from game.ai.cast import MOST_TEAMMATES, Rival, seat_name
from game.core.record import Player
from game.progress.cast_scores import with_cast
from game.rules.lines_together import LINES_TOGETHER, SEATS, TogetherOptions
from game.scenes.games.lines.scores import draw_top_ten
from game.scenes.games.lines_together.teammates import draw_choice
from game.scenes.games.lines_together.wording import options_text, team_name
from game.scenes.play.setup import Setup
from game.scenes.wording import continue_text, joined
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.form import Form
from game.ui.i18n import _, number
from game.ui.layout import Stack, inset

_PREVIEW = (
    *[(0, "join")] + [(0, "up")] * 9,
    *[(1, "join")] + [(1, "down")] * 6 + [(1, "right")],
)


class TogetherChoices(Struct, frozen=True):
    one_life: bool = False
    fog: bool = True
    ball_each: bool = False
    teammates: tuple[Rival, ...] = ()


class TogetherSetup(Setup[TogetherChoices]):
    def options(self) -> TogetherOptions:
        choices = self.choices
        return TogetherOptions(choices.one_life, choices.fog, choices.ball_each and self.networked)

    def players(self) -> tuple[Player, ...]:
        names = ["", *map(seat_name, dict.fromkeys(self.choices.teammates))][: 1 + MOST_TEAMMATES]
        return tuple(map(Player, names + [""] * (SEATS - len(names))))

    def _toggle(self, rival: Rival) -> None:
        """One too many takes the place of the first."""
        chosen = self.choices.teammates
        others = tuple(one for one in chosen if one is not rival)
        self.set(teammates=others if rival in chosen else (*others, rival)[-MOST_TEAMMATES:])

    def draw_preview(self, ui: Ui, rect: FRect) -> None:
        world = LINES_TOGETHER.start(self.options(), 15)
        for seat, command in _PREVIEW:
            if seat == 0 or self.networked or self.choices.teammates:
                world = LINES_TOGETHER.apply(world, seat, f"0 {command}")
        self.kind.draw_position(ui, rect, LINES_TOGETHER.view(world, 0, over=False))

    def draw_players(self, form: Form) -> None:
        def choose(networked: bool) -> None:
            self.networked = networked

        form.choice("team", _("Team"), {False: _("Alone"), True: _("Network")}, self.networked, choose)
        library = self.shell.store.library
        if not self.networked and (
            entry := form.ui.remember("unfinished", partial(library.unfinished, self.kind.name))
        ):
            label = continue_text(entry.score)
            form.button("continue", label, partial(self.shell.resume, entry.id), "play")
            form.stack.top(6)
        if not self.networked:
            draw_choice(form, self.choices.teammates, self._toggle)

    def draw_options(self, form: Form) -> None:
        lives = {False: _("Comes back"), True: _("Has one life")}
        form.choice("lives", _("A crushed agent"), lives, self.choices.one_life, self.setter("one_life"))
        form.switch("fog", _("Fog"), self.choices.fog, self.setter("fog"))
        form.stack.top(6)
        form.note(
            _("An agent sees only what is near it.")
            if self.choices.fog
            else _("Everybody sees the whole board. Good for young players.")
        )
        if self.networked:
            form.switch("ball each", _("A ball each"), self.choices.ball_each, self.setter("ball_each"))
            form.stack.top(6)
            form.note(
                _("Each agent calls the ball that it has picked.")
                if self.choices.ball_each
                else _("Anybody can call the ball that was picked last.")
            )
        if self.networked and self.shell.session:
            self._draw_server(form)
        elif not self.networked:
            variant, library = LINES_TOGETHER.variant(self.options()), self.shell.store.library
            scores = form.ui.remember(f"scores {variant}", partial(library.top_ten, self.kind.name, variant))
            form.caption(_("Top ten"))
            draw_top_ten(form.ui, form.stack.top(272), with_cast(scores, self.options()))

    def _draw_server(self, form: Form) -> None:
        from game.scenes.games.lines_together.room import top_ten
        from game.scenes.library.wording import when
        from game.scenes.network.visit import Visit

        ui, client = form.ui, Visit.of(self.shell).client
        ui.remember(f"inquiry {client.status.state}", client.inquire)
        if client.teams.saved:
            form.caption(_("Or resume a saved game"))
        for index, saved in enumerate(client.teams.saved):
            rect = form.stack.top(52, 6)
            ui.box(rect, theme.WELL, 9)
            widgets.list_row(ui, f"saved {index}", rect, partial(client.resume, saved.id))
            row = Stack(inset(rect, 12, 5))
            ui.icon("right", row.right(14, 6).center, theme.ACCENT, 18)
            ui.text(number(saved.score), row.right(52, 6), theme.STRONG.tinted(theme.ACCENT), "right")
            ui.text(team_name(saved.names), row.top(22), theme.STRONG.sized(15))
            about = joined(when(saved.when), _("on leaving") * saved.automatic, options_text(saved.options))
            ui.text(
                _("Opening the game") if client.resuming == saved.id else about,
                row.rest,
                theme.NOTE.sized(13),
            )
        if scores := top_ten(client.teams, self.options()):
            form.stack.top(10)
            form.caption(_("Teams’ top ten"))
            draw_top_ten(ui, form.stack.top(272), scores)
