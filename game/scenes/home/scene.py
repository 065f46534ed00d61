"""Home: who is playing, the Journey, today's challenges, and a card for each game."""

from functools import partial

from pygame import FRect

from game.progress.days import PARTS, key_of, streak, today
from game.scenes.home.banner import draw_banner
from game.scenes.home.cards import ABOVE_MODES, Card
from game.scenes.library import link as your_games
from game.scenes.network import entry
from game.scenes.players.pill import draw_pill
from game.scenes.shell.shell import Shell
from game.scenes.shell.stack import Scene
from game.scenes.today.link import open_calendar
from game.scenes.today.rows import draw_row, streak_text
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _
from game.ui.layout import Stack, around, columns, inset
from game.ui.regions import Region

_LARGEST = (1340, 860)
_HEADER = 52
_TITLE = theme.DISPLAY.sized(50)
_TODAY_SHARE = 0.37
_LEAST_ART = 48


class Home(Scene):
    has_time = True
    least_height = 576

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.shell, self._day = shell, today()
        last = shell.store.library.last_played()
        self._kinds = shell.games.at_home
        self.game = last if last in self._kinds else next(iter(self._kinds))

    def update(self, dt: float) -> None:
        if self._day != today():
            self._day = today()
            self.shell.ui.redraw()

    def draw(self, ui: Ui, area: FRect) -> None:
        roomy = area.width >= 1200 and area.height >= 740
        room, gap = (inset(area, 64, 26), 22) if roomy else (inset(area, 22, 16), 14)
        page = Stack(around(room.center, *map(min, room.size, _LARGEST)))
        self._draw_header(ui, Stack(page.top(_HEADER, gap)))
        top = Stack(page.top(max(180, page.rest.height * 0.31), gap))
        challenges = top.right(top.rest.width * _TODAY_SHARE, gap)
        draw_banner(ui, self.shell, top.rest)
        self._draw_today(ui, challenges)
        in_sight = ui.bounds.height - theme.BAR_HEIGHT - (page.rest.top - area.top)
        self._draw_cards(ui, columns(page.rest, len(self._kinds), gap), in_sight)

    def _draw_header(self, ui: Ui, row: Stack) -> None:
        ui.text("Quadrille", row.left(ui.text_width("Quadrille", _TITLE), 16), _TITLE)
        friends, games = _("Play with friends"), _("Your games")
        places = [
            inset(row.right(ui.text_width(text, theme.STRONG) + 68, 12), 0, 2) for text in (friends, games)
        ]
        draw_pill(ui, self.shell, inset(row.rest, 0, 1), partial(your_games.open_medals, self.shell))
        open_library = partial(your_games.open_library, self.shell)
        widgets.button(ui, "library", places[1], games, open_library, icon="trophy")
        widgets.button(
            ui, "friends", places[0], friends, partial(entry.open_friends, self.shell), icon="person"
        )

    def _draw_today(self, ui: Ui, card: FRect) -> None:
        ui.card(card)
        rows, progress, day = Stack(inset(card, 14, 12)), self.shell.progress, self._day
        head = Stack(rows.top(30, 6))
        days = ui.remember(f"streak {day} {progress.player.id}", lambda: streak(progress.days_played(), day))
        words, colour = (streak_text(days), theme.ACCENT) if days else (_("Calendar"), theme.FOCUS)
        style = theme.STRONG.sized(14).tinted(colour)
        link = head.right(ui.text_width(words, style) + 44, 8)
        ui.text(_("Today").upper(), inset(head.rest, 8, 0), theme.CAPTION)
        ui.add(Region("calendar", link, click=partial(open_calendar, self.shell, day)))
        ui.box(link, theme.OUTLINE, 9, opacity=ui.glow("calendar"))
        parts = Stack(inset(link, 8, 0))
        ui.icon("calendar", parts.right(20, 8).center, colour, 19)
        ui.text(words, parts.rest, style)
        ui.focus_ring("calendar", inset(link, 3), 6)
        height = (rows.rest.height - 14) / len(PARTS)
        for part in PARTS:
            play = partial(open_calendar, self.shell, day, part)
            draw_row(ui, rows.top(height, 6), part, progress.stars(key_of(day, part)), play)

    def _draw_cards(self, ui: Ui, places: list[FRect], in_sight: float) -> None:
        """`in_sight` is how much of a card shows before the page is scrolled: Play must be in it."""
        cards = [Card(ui, self.shell, kind, places[0].width) for kind in self._kinds.values()]
        art_height = places[0].height - max(card.height_without_art for card in cards)
        art_height = min(art_height, max(_LEAST_ART, in_sight - ABOVE_MODES))
        for card, place in zip(cards, places, strict=True):
            if card.is_pointed_at:
                self.game = card.kind.name
            card.draw(place, min(art_height, place.width - 28))
