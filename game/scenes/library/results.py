"""Wins by level and best scores, a card for each game."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from pygame import FRect

from game.ai.roster import levels_of
from game.rules.catalogue import rules_for
from game.scenes.shell.kind import GameKind
from game.storage.library import Library
from game.storage.shelf import Standing
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _, language, ngettext, number
from game.ui.layout import Stack, around, columns, inset
from game.ui.scroll import scroll_area

_LEVEL_ROW, _BEST_ROW, _CAPTION, _HEAD, _GAP = 42, 58, 34, 116, 18
_NARROWEST_CARD = 220


class _Results(NamedTuple):
    kind: GameKind
    played: int
    levels: dict[str, Standing]
    bests: dict[str, str]

    @classmethod
    def read(cls, kind: GameKind, library: Library) -> "_Results":
        standings = library.shelf.standings(kind.name)
        levels = levels_of(kind.name) if rules_for(kind.name).seats == 2 else ()
        played = sum(standing.played for standing in standings.values())
        return cls(
            kind, played, {level: standings.get(level, Standing()) for level in levels}, kind.bests(library)
        )

    @property
    def height(self) -> float:
        parts = (len(self.levels) * _LEVEL_ROW, len(self.bests) * _BEST_ROW)
        return _HEAD + sum(_CAPTION + part for part in parts if part)


def draw_results(ui: Ui, rect: FRect, kinds: Iterable[GameKind], library: Library) -> None:
    def read() -> list[_Results]:
        every = [_Results.read(kind, library) for kind in kinds]
        return [results for results in every if results.played or results.levels or results.bests]

    cards = ui.remember(f"results {language()}", read)
    across = min(len(cards), int((rect.width + _GAP) // (_NARROWEST_CARD + _GAP)))
    with scroll_area(ui, "results", rect) as page:
        for line in range(math.ceil(len(cards) / across)):
            row = cards[line * across : (line + 1) * across]
            places = columns(page.top(max(card.height for card in row), _GAP), across, _GAP)
            for card, place in zip(row, places, strict=False):
                _draw_card(ui, place, card)


def _draw_card(ui: Ui, rect: FRect, results: _Results) -> None:
    kind = results.kind
    ui.card(rect)
    rows = Stack(inset(rect, 20))
    head, side = Stack(rows.top(64, 12)), 64 if rect.width > 270 else 40
    kind.draw_emblem(ui, around(head.left(side, side / 4).center, side))
    ui.text(kind.title, head.top(38).move(0, 4), theme.SUBHEADING)
    played = ngettext("{n} game played", "{n} games played", results.played)
    ui.text(played, head.top(20), theme.NOTE.sized(14))
    if results.levels:
        widgets.caption(ui, _("Wins by level"), rows.top(_CAPTION))
    for level, (games, won) in results.levels.items():
        place = Stack(rows.top(_LEVEL_ROW))
        line, ink = Stack(place.top(24, 2)), theme.TEXT if games else theme.DISABLED
        share = f"{number(won)} / {number(games)}" if games else "–"
        style = theme.STRONG.sized(15).tinted(ink)
        ui.text(share, line.right(ui.text_width(share, style), 8), style, "right")
        ui.text(kind.level_name(level), line.rest, theme.BODY.sized(15).tinted(ink))
        widgets.progress_bar(ui, place.top(6), won / max(1, games), theme.GOOD)
    if results.bests:
        widgets.caption(ui, _("Best scores"), rows.top(_CAPTION))
    for name, best in results.bests.items():
        place = Stack(rows.top(_BEST_ROW))
        ui.text(best, place.top(28), theme.HEADING.sized(23).tinted(theme.ACCENT))
        ui.text(name, place.top(20), theme.NOTE.sized(14))
