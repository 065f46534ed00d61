"""A tournament's screen: who has entered, then the standings beside the live boards, then the podium."""

import math
from functools import partial

from pygame import FRect

from game.net.messages import Tournament
from game.scenes.network import wording as room_wording
from game.scenes.network.tournament import wording
from game.scenes.network.tournament.boards import draw_boards
from game.scenes.network.tournament.entries import draw_entries
from game.scenes.network.tournament.podium import draw_podium
from game.scenes.network.tournament.standings import draw_standings
from game.scenes.network.visit import Visit
from game.scenes.shell.buttons import Button
from game.scenes.shell.dialogs import Confirm
from game.scenes.shell.stack import Scene
from game.ui import theme, widgets
from game.ui.confetti import Confetti
from game.ui.context import Ui
from game.ui.i18n import _, pgettext
from game.ui.layout import Stack, around, inset

_PAGE_SECONDS = 8


class TournamentScene(Scene):
    least_height = 0

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit.shell)
        self.shell, self.visit, self._news = visit.shell, visit, visit.client.tournament_news
        assert self._news.tournament is not None
        self.tournament = self._news.tournament
        self.game = self.tournament.setup.game
        self.projector = self._was_fullscreen = False
        self._confetti: Confetti | None = None
        self._timers: list[int] = []
        self._news.spectate(True)

    @property
    def title(self) -> str:
        return _("Tournament")

    def back(self) -> None:
        if self.projector:
            self._project(False)
        else:
            super().back()

    def close(self) -> None:
        self._project(False)
        self._news.spectate(False)

    def update(self, dt: float) -> None:
        ui, news = self.shell.ui, self._news
        self.tournament = news.tournament or self.tournament
        state = self.visit.client.status.state
        if state == "failed" or (state == "connected" and news.tournament is None):
            self.shell.pop()
        if self.tournament.stage == "over" and self._confetti is None:
            self._confetti = Confetti()
            ui.audio.play("win")
            if not ui.reduce_motion:
                self._confetti.throw()
        if self._confetti and self._confetti.moving:
            self._confetti.update(dt)
            ui.redraw()
        clocks = [board.clocks for board in news.boards.values() if board.clocks]
        timers = [math.ceil(clock.seconds(seat)) for clock in clocks for seat in (0, 1)]
        timers += [math.ceil(news.seconds), self._page or 0]
        if timers != self._timers:
            self._timers = timers
            ui.redraw()

    @property
    def _page(self) -> int | None:
        return int(self.shell.ui.time / _PAGE_SECONDS) if self.projector else None

    def _project(self, on: bool) -> None:
        if on != self.projector:
            self.projector, was = on, self._was_fullscreen
            self._was_fullscreen = self.shell.settings.fullscreen
            self.shell.change(fullscreen=on or was)

    def draw(self, ui: Ui, area: FRect) -> None:
        tournament, client = self.tournament, self.visit.client
        page = Stack(inset(area, 28, 24 if area.height > 600 else 12))
        self._draw_head(ui, page, tournament)
        left = page.left(max(360, page.rest.width * 0.37), 22)
        draw_standings(ui, left, tournament, client.name, self._page)
        if tournament.stage == "entries":
            draw_entries(ui, page.rest, self.visit, tournament, self.projector)
        elif tournament.stage == "over":
            draw_podium(ui, page.rest, tournament)
        elif self._news.tournament:
            watch = None if self.projector else partial(client.enter, watch=True)
            draw_boards(ui, page.rest, self._news, self.shell.games[tournament.setup.game], watch)
        if self._confetti:
            self._confetti.draw_over(ui)

    def _draw_head(self, ui: Ui, page: Stack, tournament: Tournament) -> None:
        client, head = self.visit.client, Stack(page.top(46, 2))
        widgets.back_button(ui, head, self.back, _("Back") if self.projector else _("Lobby"))
        for button in [] if self.projector else self._buttons(tournament):
            width = ui.text_width(button.label, theme.STRONG) + 30
            button.draw(ui, around(head.right(width, 10).center, width, theme.CONTROL_HEIGHT))
        heading = wording.progress(tournament) if tournament.round else self.title
        ui.text(heading, head.rest, theme.DISPLAY.sized(40 if self.projector else 32))
        game = room_wording.game_text(self.shell.games, tournament.setup)
        about = f"{room_wording.with_clock(game, tournament.setup)} · {wording.system(tournament)}"
        step, ink = wording.next_step(self._news, client.name), theme.ACCENT
        if client.status.state != "connected":
            step, ink = room_wording.outage(client.status), theme.BAD
        size = 20 if self.projector else 15
        style, line = theme.STRONG.sized(size).tinted(ink), Stack(page.top(28, 12))
        if step:
            ui.text(
                step, line.right(min(line.rest.width, ui.text_width(step, style) + 1), 20), style, "right"
            )
        line.left(34)
        if ui.text_width(about, theme.NOTE.sized(size)) <= line.rest.width:
            ui.text(about, line.rest, theme.NOTE.sized(size))

    def _buttons(self, tournament: Tournament) -> list[Button]:
        """From the right."""
        client, hosted = self.visit.client, self.visit.hosted
        buttons = [Button("projector", _("Projector"), partial(self._project, True))]
        if hosted:
            buttons.append(Button("end", _("Remove") if tournament.stage == "over" else _("End"), self._end))
            if tournament.stage in ("break", "paused"):
                buttons.append(Button("go on", _("Continue"), partial(hosted.command, "tournament start")))
        if tournament.stage in ("entries", "over"):
            return buttons
        if tournament.plays_on(client.name):
            buttons.append(Button("withdraw", pgettext("tournament", "Withdraw"), self._withdraw))
        elif tournament.takes_entries or tournament.standing_of(client.name):
            buttons.append(Button("enter", _("Enter"), client.tournament_news.register))
        return buttons

    def _withdraw(self) -> None:
        text = _("You keep your points, and may enter again for a later round.")
        leave = partial(self.visit.client.tournament_news.register, False)
        self.shell.open(
            Confirm(
                self.shell,
                _("Withdraw from the tournament?"),
                text,
                pgettext("tournament", "Withdraw"),
                leave,
            )
        )

    def _end(self) -> None:
        if hosted := self.visit.hosted:
            running = self.tournament.stage not in ("entries", "over")
            text = _("The present standings become final.") if running else _("It disappears from the lobby.")
            end = partial(hosted.command, "tournament end")
            title, label = _("End the tournament?"), _("End")
            if self.tournament.stage == "over":
                title, label = _("Remove the tournament?"), _("Remove")
            self.shell.open(Confirm(self.shell, title, text, label, end))
