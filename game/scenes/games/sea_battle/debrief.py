"""Sea Battle in the replay. A finished battle also shows the heat map before each shot, and judges it."""

from collections.abc import Mapping

from msgspec.structs import replace
from pygame import FRect

from game.ai.debrief.survey import Survey
from game.ai.debrief.verdict import Summary
from game.ai.worker import Workers
from game.core.match import ENDINGS
from game.rules.sea_battle import Fired, SeaBattleView
from game.scenes.games.sea_battle import debrief_cards as cards
from game.scenes.games.sea_battle.captions import Status, draw_head
from game.scenes.games.sea_battle.field import MARGIN, draw_field, draw_sight
from game.scenes.games.sea_battle.ships import draw_fleet_list
from game.scenes.games.sea_battle.shots import SOUNDS
from game.scenes.library.commentary import Commentary
from game.scenes.library.reel import Reel
from game.scenes.shell.kind import GameKind
from game.scenes.shell.stack import SceneStack
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _, number
from game.ui.keys import Key
from game.ui.layout import Stack, around, columns, inset

_FLEETS = 2
"""The moves that come before the first shot."""
_LOOK_AHEAD = 3
"""Autoplay waits until this many shots have their maps."""
_HEAD, _GAP, _FOOT, _TALLEST_FOOT = 38, 16, 170, 250


class Debrief(Commentary):
    """Position N is the moment before shot N + 1."""

    seconds = 1.2

    def __init__(self, shell: SceneStack, workers: Workers, kind: GameKind, reel: Reel) -> None:
        moves = enumerate(reel.record.moves[_FLEETS:], start=_FLEETS)
        self._shots: list[tuple[SeaBattleView, Fired]] = [
            (reel.view_at_the_time(index, move.seat), reel.view(index + 1).events[0])
            for index, move in moves
            if move.text not in ENDINGS
        ]
        super().__init__(shell, kind, reel)
        # Before the end, a heat map would be a hint that nobody asked for.
        self.survey = Survey(workers, self._shots) if reel.outcome else None
        self._fired_by = [
            [index for index, (_view, shot) in enumerate(self._shots) if shot.seat == seat] for seat in (0, 1)
        ]
        self._heat_shown = True

    @property
    def last(self) -> int:
        return len(self._shots)

    @property
    def _shot(self) -> Fired | None:
        return self._shots[self.position][1] if self.position < self.last else None

    @property
    def moves_shown(self) -> int:
        return self.position + _FLEETS if self._shot else self.reel.last

    @property
    def _view(self) -> SeaBattleView:
        view: SeaBattleView = self.reel.view(self.moves_shown)
        return view

    def keys(self) -> list[tuple[str, str]]:
        return [*super().keys(), ("H", _("Heat map"))] if self.survey else super().keys()

    def sound(self) -> str:
        return SOUNDS[self._shot.result] if self._shot else "step"

    def marks(self) -> Mapping[int, theme.Colour]:
        home = self._view.seat or 0
        return {
            index: theme.GOOD if shot.seat == home else theme.BAD
            for index, (_view, shot) in enumerate(self._shots)
            if shot.sunk
        }

    def summary(self, seat: int) -> Summary | None:
        if not (self.survey and self.survey.done and self._fired_by[seat]):
            return None
        return Summary.of([self.survey.aims[index] for index in self._fired_by[seat]])

    def update(self, dt: float) -> None:
        survey = self.survey
        if survey and survey.update(self.position):
            self.shell.ui.redraw()
        coming = range(self.position, min(self.position + _LOOK_AHEAD, self.last))
        is_ready = not survey or survey.failed or all(index in survey.aims for index in coming)
        super().update(dt if is_ready else 0)

    def key(self, key: Key) -> bool:
        if key.chord == "h" and self.survey:
            self.shell.ui.audio.play("toggle")
            self._show_heat(not self._heat_shown)
            return True
        return super().key(key)

    def close(self) -> None:
        if self.survey:
            self.survey.close()

    def _show_heat(self, shown: bool) -> None:
        self._heat_shown = shown

    def draw_board(self, ui: Ui, rect: FRect) -> None:
        view, foot = self._view, _FOOT if self.survey else 50
        side = min((rect.width - _GAP) / 2, rect.height - _HEAD - _GAP - foot)
        if self.survey:
            foot = int(min(_TALLEST_FOOT, rect.height - _HEAD - _GAP - side))
        whole = around(rect.center, 2 * side + _GAP, _HEAD + side + _GAP + foot)
        home = view.seat or 0
        for owner, place in zip((home, 1 - home), columns(whole, 2, _GAP), strict=True):
            rows = Stack(place)
            head, field = Stack(rows.top(_HEAD)).right(side - MARGIN), rows.top(side, _GAP)
            draw_head(ui, head, _("Shots: {name}").format(name=self.name(1 - owner)), Status(""))
            self._draw_field(ui, field, view, owner)
            card = Stack(rows.rest).right(side - MARGIN)
            ui.card(card)
            if self.survey:
                self._draw_shooting(ui, Stack(inset(card, 16, 14)), self.survey, 1 - owner)
            else:
                draw_fleet_list(ui, inset(card, 16, 13), view.options.ships, view.fields[owner].afloat)

    def _draw_field(self, ui: Ui, rect: FRect, view: SeaBattleView, owner: int) -> None:
        """A field keeps the map of the next shot at it while the other side fires."""
        coming = next((index for index in self._fired_by[1 - owner] if index >= self.position), -1)
        field, aim = view.fields[owner], None
        if self.survey and self._heat_shown and coming >= 0:
            field, aim = replace(field, fleet=()), self.survey.aims.get(coming)  # As the shooter saw it.
        place = draw_field(ui, rect, view.options, field, aim.heat if aim else None)
        if (shot := self._shot) and coming == self.position:
            ui.box(place.area.inflate(8, 8), None, 15, theme.ACCENT, 2)
            if aim:
                for colour, width, grown in ((theme.WELL, 7, 12), (theme.FOCUS, 3.5, 8.5)):
                    ui.ring(place.centre(shot.cell), place.cell * 1.15 + grown, colour, width)
            else:
                draw_sight(ui, place, shot.cell)

    def _draw_shooting(self, ui: Ui, rows: Stack, survey: Survey, seat: int) -> None:
        cards.draw_summary(ui, rows.top(52, 12), self.summary(seat))
        own = self._fired_by[seat]
        marked = own.index(self.position) if self.position in own else None
        aims = [survey.aims.get(index) for index in own]
        legend = rows.bottom(18, 6)
        cards.draw_chart(ui, f"shots {seat}", rows.rest, aims, marked, lambda n: self.transport.go(own[n]))
        ui.text(_("Each shot’s chance; a dot is a hit"), legend, theme.NOTE.sized(12.5), "centre")

    def draw_notes(self, ui: Ui, rect: FRect) -> None:
        ui.card(rect)
        rows, survey = Stack(inset(rect, 22, 18)), self.survey
        if not survey:
            self._draw_foot_note(
                ui, rows, _("The heat maps and the hidden ships appear once the battle is over.")
            )
        elif survey.failed:
            self._draw_foot_note(ui, rows, _("The chances could not be worked out."))
        elif survey.done:
            widgets.switch(ui, "heat", rows.bottom(30), _("Heat map"), self._heat_shown, self._show_heat)
        else:
            widgets.progress_bar(ui, rows.bottom(8, 4), len(survey.aims) / self.last)
            ui.text(_("Working out the chances…"), rows.bottom(22), theme.NOTE.sized(14))
        sides = [summary for seat in (0, 1) if (summary := self.summary(seat))]
        names = [self.name(0), self.name(1)]
        if shot := self._shot:
            if len(sides) == 2 and rows.rest.height > 310:
                cards.draw_leads(ui, rows.bottom(78), names, sides)
            count = f"{number(self.position + 1)} / {number(self.last)}"
            widgets.caption(ui, self.name(shot.seat), rows.top(22, 4), count)
            cards.draw_shot(ui, rows, shot, survey.aims.get(self.position) if survey else None)
        elif len(sides) == 2:
            cards.draw_comparison(ui, rows, names, sides)
        else:
            widgets.caption(ui, _("Shots"), rows.top(22), number(self.last))

    def _draw_foot_note(self, ui: Ui, rows: Stack, text: str) -> None:
        ui.paragraph(text, Stack(rows.bottom(ui.paragraph_height(text, rows.rest.width))))
