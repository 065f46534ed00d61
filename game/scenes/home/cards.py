"""A game's card at Home: its picture, its next rival, Play and its modes."""

from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.scenes.lessons.link import lesson_modes
from game.scenes.menus.pop_up import Item, MoreMenu
from game.scenes.play.opponent import draw_suggestion
from game.scenes.shell.kind import GameKind, Mode, Suggestion
from game.scenes.shell.shell import Shell
from game.storage.library import Entry
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _, language
from game.ui.layout import Stack, around, inset
from game.ui.regions import Region

_PADDING = 14
_BELOW_ART = 130
"""The title, the summary and Play."""
ABOVE_MODES = _PADDING + _BELOW_ART - 2
"""From a card's top to just under Play, without the picture."""
_MODE = theme.STRONG.sized(14).tinted(theme.FOCUS)
_MODE_ROW, _MODE_PADDING = 25, 14
_MOST_ROWS, _MOST_IN_ROW = 2, 3
_MORE = "more"


class _Standing(NamedTuple):
    summary: str
    unfinished: Entry | None
    suggestion: Suggestion | None


def _standing(shell: Shell, kind: GameKind) -> _Standing:
    library, suggestion = shell.store.library, kind.suggestion()
    summary = suggestion.text if suggestion else kind.summary(library)
    return _Standing(summary, library.unfinished(kind.name), suggestion)


class Card:
    """Lasts for one frame."""

    def __init__(self, ui: Ui, shell: Shell, kind: GameKind, width: float) -> None:
        self.kind, self._ui, self._shell = kind, ui, shell
        self._modes = self._fold(lesson_modes(shell, kind) + kind.modes(), width - 12)
        parts = ("card", "play", "options", "rival", *(mode.key for row in self._modes for mode in row))
        self._keys = [f"{part} {kind.name}" for part in parts]

    def _fold(self, modes: list[Mode], width: float) -> list[list[Mode]]:
        """The rows of links. The rare modes, and any that do not fit, go under More."""
        shown = [mode for mode in modes if not mode.rare]
        while True:
            folded = [mode for mode in modes if mode not in shown]
            more = [Mode(_MORE, _("More…"), partial(self._offer, folded))] if folded else []
            if len(rows := _flow(self._ui, shown + more, width)) <= _MOST_ROWS:
                return rows
            shown.pop()

    def _offer(self, modes: list[Mode]) -> None:
        if link := self._ui.regions.find(f"{_MORE} {self.kind.name}"):
            items = [Item(mode.title, partial(_open, mode)) for mode in modes]
            self._shell.open(MoreMenu(self._shell, items, link.rect))

    @property
    def height_without_art(self) -> float:
        return 2 * _PADDING + _BELOW_ART + _MODE_ROW * len(self._modes) - 4

    @property
    def is_pointed_at(self) -> bool:
        return any(self._ui.hovered(key) or self._ui.focused(key) for key in self._keys)

    def draw(self, place: FRect, art_height: float) -> None:
        ui, kind, (card_key, play_key, options_key, rival_key, *_modes) = self._ui, self.kind, self._keys
        summary, unfinished, suggestion = ui.remember(
            f"{kind.name} {language()} {self._shell.progress.player.id} {self._shell.catch_up.done}",
            partial(_standing, self._shell, kind),
        )
        lift = ui.ease(card_key, self.is_pointed_at, 0.2)
        rect = place.move(0, -4 * lift)
        play = partial(self._shell.resume, unfinished.id) if unfinished else kind.invite
        ui.add(Region(card_key, place.union(rect), click=play, focusable=False))
        ui.card(rect, lift)
        rows = Stack(inset(rect, _PADDING))
        _draw_art(ui, kind, picture := rows.top(art_height, 12))
        margin, size = (4, 22) if place.width > 232 else (0, 20)
        ui.text(kind.title, inset(rows.top(28), margin, 0), theme.HEADING.sized(size))
        ui.text(summary, inset(rows.top(32, 6), margin, 0), theme.NOTE.sized(14))
        buttons = Stack(rows.top(theme.CONTROL_HEIGHT, 8))
        small, label = buttons.right(46, 8), suggestion.play_label if suggestion else _("Play")
        if unfinished:
            label = kind.continue_label(unfinished)
            if ui.text_width(label, theme.STRONG) > buttons.rest.width - 16:
                label = _("Continue")
        widgets.button(ui, play_key, buttons.rest, label, play)
        icon, tip = ("plus", _("New game")) if unfinished else ("options", _("Options"))
        widgets.button(ui, options_key, small, "", kind.set_up, icon=icon, tip=tip)
        for row in self._modes:
            _draw_modes(ui, kind, rows.top(_MODE_ROW), row)
        if suggestion:
            draw_suggestion(ui, rival_key, picture, suggestion)


def _draw_art(ui: Ui, kind: GameKind, rect: FRect) -> None:
    """The game's square picture, cut down to the card's height."""

    def draw(place: FRect) -> None:
        cut = (place.width - place.height) * kind.art_focus
        kind.draw_art(ui, FRect(place.x, place.y - cut, place.width, place.width))

    ui.still(f"art {kind.name}", rect, draw, radius=12)


def _open(mode: Mode, shell: Shell) -> None:
    mode.open()


def _mode_width(ui: Ui, mode: Mode) -> float:
    return ui.text_width(mode.title, _MODE) + _MODE_PADDING


def _flow(ui: Ui, modes: list[Mode], width: float) -> list[list[Mode]]:
    rows: list[list[Mode]] = []
    for mode in modes:
        is_full = not rows or len(rows[-1]) == _MOST_IN_ROW
        if is_full or sum(_mode_width(ui, one) for one in (*rows[-1], mode)) > width:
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
