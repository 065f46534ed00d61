"""The first screen: a card for each game."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.scenes.games.in_a_row.puzzles import link as puzzles
from game.scenes.games.lines import daily
from game.scenes.library import link as your_games
from game.scenes.network import entry
from game.scenes.play.opponent import draw_suggestion
from game.scenes.players.pill import draw_pill
from game.scenes.shell.kind import GameKind, Mode, Suggestion
from game.scenes.shell.shell import Shell
from game.scenes.shell.stack import Scene
from game.storage.library import Entry
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import N_, _, language
from game.ui.layout import Stack, around, columns, inset
from game.ui.regions import Region

_CARD_GAP = 24
_CARD_TEXT = 140
"""A card's height beyond its width."""
_HEADER = 128
_LINK_HEIGHT = 84
_MODE = theme.STRONG.sized(14).tinted(theme.FOCUS)
_MODE_ROW, _MODE_PADDING = 28, 14


class Link(NamedTuple):
    """A way from Home to somewhere other than a game's card."""

    key: str
    title: str
    """Marked with `N_`."""
    about: Callable[[Shell], str]
    open: Callable[[Shell], None]


LINKS: tuple[Link, ...] = (
    Link("daily", N_("Today’s Lines board"), daily.about, daily.open_today),
    Link("puzzles", N_("Gomoku puzzles"), puzzles.about, puzzles.open_puzzles),
    Link("library", N_("Your games"), your_games.about, your_games.open_library),
)


class _Standing(NamedTuple):
    summary: str
    unfinished: Entry | None
    suggestion: Suggestion | None


class Home(Scene):
    has_time = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.shell = shell
        last = shell.store.library.last_played()
        self._kinds = {name: kind for name, kind in shell.games.items() if kind.at_home}
        self.game = last if last in self._kinds else next(iter(self._kinds))

    def draw(self, ui: Ui, area: FRect) -> None:
        count = len(self._kinds)
        room = inset(area, 64 if area.width >= 1200 else 32, 24)
        widest = min(320, (room.width - _CARD_GAP * (count - 1)) / count)
        modes = {kind: _flow(ui, kind.modes(), widest - 16) for kind in self._kinds.values()}
        modes_height = _MODE_ROW * max(map(len, modes.values()))
        beyond_art = _HEADER + _CARD_TEXT + modes_height + 34 + _LINK_HEIGHT
        art = min(widest, room.height - beyond_art)
        width = widest * count + _CARD_GAP * (count - 1)
        page = Stack(around(room.center, width, art + beyond_art))
        header = Stack(page.top(_HEADER))
        friends = FRect(header.rest.right - 236, header.rest.y + 22, 236, 48)
        action = partial(entry.open_friends, self.shell)
        widgets.button(ui, "friends", friends, _("Play with friends"), action, icon="person")
        pill = FRect(friends.x - 334, friends.y - 1, 320, 52)
        draw_pill(ui, self.shell, pill, partial(your_games.open_medals, self.shell))
        ui.text("Quadrille", header.top(68), theme.DISPLAY)
        ui.text(_("Four classics of squared paper"), header.top(28), theme.NOTE.sized(20))
        cards = columns(page.top(art + _CARD_TEXT + modes_height), count, _CARD_GAP)
        for kind, rect in zip(self._kinds.values(), cards, strict=True):
            self._draw_card(ui, kind, rect, art - 32, modes[kind])
        for link, rect in zip(LINKS, columns(page.bottom(_LINK_HEIGHT), len(LINKS), _CARD_GAP), strict=True):
            self._draw_link(ui, link, rect)

    def _draw_link(self, ui: Ui, link: Link, rect: FRect) -> None:
        ui.add(Region(link.key, rect, click=partial(link.open, self.shell)))
        glow = ui.glow(link.key)
        ui.card(rect, fill=theme.mix(theme.CARD, theme.CONTROL, glow))
        row = Stack(inset(rect, 24, 17))
        ui.icon("right", row.right(14, 8).move(4 * glow, 0).center, theme.ACCENT, 26)
        ui.text(_(link.title), row.top(26), theme.STRONG.sized(17))
        about = ui.remember(f"{link.key} {language()} {daily.today()}", partial(link.about, self.shell))
        ui.text(about, row.rest, theme.NOTE.sized(14))
        ui.focus_ring(link.key, rect, theme.CARD_RADIUS)

    def _standing(self, kind: GameKind) -> _Standing:
        library = self.shell.store.library
        suggestion = kind.suggestion()
        summary = suggestion.text if suggestion else kind.summary(library)
        return _Standing(summary, library.unfinished(kind.name), suggestion)

    def _draw_card(self, ui: Ui, kind: GameKind, place: FRect, art: float, modes: list[list[Mode]]) -> None:
        summary, unfinished, suggestion = ui.remember(
            f"{kind.name} {language()} {self.shell.catch_up.done}", partial(self._standing, kind)
        )
        keys = [
            f"{part} {kind.name}"
            for part in ("card", "play", "options", "rival", *(m.key for m in kind.modes()))
        ]
        if self.game != kind.name and any(ui.hovered(key) or ui.focused(key) for key in keys):
            self.game, ui.unsettled = kind.name, True
        chosen = self.game == kind.name
        lift = ui.ease(keys[0], chosen, 0.2)
        rect = place.move(0, -8 * lift)
        play = partial(self._play, kind, unfinished)
        ui.add(Region(keys[0], place.union(rect), click=play, focusable=False))
        ui.card(rect, lift)
        rows = Stack(inset(rect, 16))
        _draw_art(ui, kind, picture := rows.top(art, 16))
        ui.text(kind.title, inset(rows.top(34), 4, 0), theme.HEADING.sized(25))
        ui.text(summary, inset(rows.top(24, 19), 4, 0), theme.NOTE)
        buttons = Stack(rows.top(theme.CONTROL_HEIGHT, 11))
        small = buttons.right(46, 8)
        label = (
            kind.continue_label(unfinished)
            if unfinished
            else suggestion.play_label
            if suggestion
            else _("Play")
        )
        widgets.button(
            ui, keys[1], buttons.rest, label, play, "accent" if chosen else "plain", default=chosen
        )
        icon, tip = ("plus", _("New game")) if unfinished else ("options", _("Options"))
        widgets.button(ui, keys[2], small, "", kind.set_up, icon=icon, tip=tip)
        for row in modes:
            _draw_modes(ui, kind, rows.top(_MODE_ROW), row)
        if suggestion:
            draw_suggestion(ui, keys[3], picture, suggestion)

    def _play(self, kind: GameKind, unfinished: Entry | None) -> None:
        if unfinished:
            self.shell.resume(unfinished.id)
        else:
            kind.invite()


def _draw_art(ui: Ui, kind: GameKind, rect: FRect) -> None:
    """The game's square picture, cut down to the card's height."""
    ui.still(
        f"art {kind.name}",
        rect,
        lambda place: kind.draw_art(ui, around(place.center, place.width)),
        radius=12,
    )


def _mode_width(ui: Ui, mode: Mode) -> float:
    return ui.text_width(mode.title, _MODE) + _MODE_PADDING


def _flow(ui: Ui, modes: list[Mode], width: float) -> list[list[Mode]]:
    rows: list[list[Mode]] = []
    for mode in modes:
        if not rows or sum(_mode_width(ui, one) for one in (*rows[-1], mode)) > width:
            rows.append([])
        rows[-1].append(mode)
    return rows


def _draw_modes(ui: Ui, kind: GameKind, rect: FRect, modes: list[Mode]) -> None:
    row = Stack(around(rect.center, sum(_mode_width(ui, mode) for mode in modes), rect.height))
    for index, mode in enumerate(modes):
        key, place = f"{mode.key} {kind.name}", row.left(_mode_width(ui, mode))
        ui.add(Region(key, place, click=mode.open))
        if index:
            ui.disc(place.midleft, 3, theme.DISABLED)
        ui.box(place, theme.OUTLINE, 9, opacity=ui.glow(key))
        ui.text(mode.title, place, _MODE.tinted(theme.mix(theme.FOCUS, theme.TEXT, ui.glow(key))), "centre")
        ui.focus_ring(key, inset(place, 3), 6)
