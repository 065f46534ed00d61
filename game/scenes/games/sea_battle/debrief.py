"""Sea Battle in the replay. A finished battle also has a verdict, and a heat map before each shot."""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace
from pygame import FRect

from game.ai.debrief.survey import Survey, survey_of, turns_of
from game.ai.debrief.verdict import Highlight, Summary, Turn, Verdict, key_turns
from game.ai.worker import Workers
from game.rules.sea_battle import SeaBattleView
from game.scenes.games.sea_battle import debrief_cards as cards
from game.scenes.games.sea_battle.captions import Status, draw_head
from game.scenes.games.sea_battle.field import MARGIN, draw_field, draw_sight, draw_target_frame
from game.scenes.games.sea_battle.ships import draw_fleet_list
from game.scenes.games.sea_battle.shots import landing_sound
from game.scenes.library.commentary import Commentary
from game.scenes.library.reel import Reel
from game.scenes.play.faces import draw_rival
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
_HEAD, _GAP, _FOOT, _TALLEST_FOOT = 38, 16, 184, 250


class Debrief(Commentary):
    """Position N is the moment before shot or salvo N + 1. The last has the verdict."""

    seconds = 1.2
    least_notes_height = 335  # The verdict and three key shots.

    def __init__(self, shell: SceneStack, workers: Workers, kind: GameKind, reel: Reel) -> None:
        self._turns = turns_of(reel.record)
        super().__init__(shell, kind, reel)
        # Before the end, a heat map would be a hint that nobody asked for.
        self.survey = survey_of(workers, self._turns) if reel.outcome else None
        self._fired_by = [[n for n, turn in enumerate(self._turns) if turn.seat == seat] for seat in (0, 1)]
        self._heat_shown: bool | None = None
        """Unless the player has chosen, the maps are for stepping and not for autoplay."""

    @property
    def last(self) -> int:
        return len(self._turns)

    @property
    def _turn(self) -> Turn | None:
        return self._turns[self.position] if self.position < self.last else None

    @property
    def _shows_heat(self) -> bool:
        return not self.transport.playing if self._heat_shown is None else self._heat_shown

    @property
    def moves_shown(self) -> int:
        return self.position + _FLEETS if self._turn else self.reel.last

    @property
    def _view(self) -> SeaBattleView:
        view: SeaBattleView = self.reel.view(self.moves_shown)
        return view

    @property
    def shows_review(self) -> bool:
        return self._turn is None

    def keys(self) -> list[tuple[str, str]]:
        return (
            [*super().keys(), ("H", _("Heat map")), ("K", _("The next key shot"))]
            if self.survey
            else super().keys()
        )

    def sound(self) -> str:
        return landing_sound(self._turn.shots) if self._turn else "step"

    def marks(self) -> Mapping[int, theme.Colour]:
        home = self._view.seat or 0
        return {
            index: theme.GOOD if turn.seat == home else theme.BAD
            for index, turn in enumerate(self._turns)
            if any(shot.sunk for shot in turn.shots)
        }

    def summary(self, seat: int) -> Summary | None:
        if not (self.survey and self.survey.estimated and self._fired_by[seat]):
            return None
        return Summary.of([aim for index in self._fired_by[seat] if (aim := self.survey.best_known(index))])

    @property
    def verdict(self) -> Verdict | None:
        first, second, outcome = self.summary(0), self.summary(1), self.reel.outcome
        return Verdict.of(first, second, outcome.winner) if first and second and outcome else None

    @property
    def key_turns(self) -> dict[int, Highlight]:
        """Of this screen's one player, or else of both. By the estimates, so that they hold still."""
        aims, seat = self.survey.estimates if self.survey and self.survey.estimated else {}, self._view.seat
        return key_turns({n: aim for n, aim in aims.items() if seat in (None, self._turns[n].seat)})

    def update(self, dt: float) -> None:
        survey = self.survey
        coming = range(self.position, min(self.position + _LOOK_AHEAD, self.last))
        if survey and not survey.done and survey.update([*coming, *self.key_turns]):
            self.shell.ui.redraw()
        is_ready = (
            not (survey and self._shows_heat)
            or survey.failed
            or all(index in survey.aims for index in coming)
        )
        super().update(dt if is_ready else 0)

    def key(self, key: Key) -> bool:
        if key.chord == "h" and self.survey:
            self.shell.ui.audio.play("toggle")
            self._show_heat(not self._shows_heat)
        elif key.chord == "k":
            later = (index for index in self.key_turns if index > self.position or not self._turn)
            self.transport.go(next(later, self.last))
        else:
            return super().key(key)
        return True

    def close(self) -> None:
        if self.survey:
            self.survey.pause()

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
            row = Stack(head)
            draw_rival(ui, row, self.kind.name, self.reel.record.players[1 - owner : 2 - owner], 36)
            draw_head(ui, row.rest, _("Shots: {name}").format(name=self.name(1 - owner)), Status(""))
            self._draw_field(ui, field, view, owner)
            card = Stack(rows.rest).right(side - MARGIN)
            ui.card(card)
            if self.survey:
                self._draw_shooting(ui, Stack(inset(card, 16, 14)), self.survey, 1 - owner)
            else:
                draw_fleet_list(ui, inset(card, 16, 13), view.options.ships, view.fields[owner].afloat)

    def _draw_field(self, ui: Ui, rect: FRect, view: SeaBattleView, owner: int) -> None:
        field, heat = view.fields[owner], None
        turn = self._turn if self._turn and self._turn.seat != owner else None
        if turn and self.survey and self._shows_heat and (aim := self.survey.aims.get(self.position)):
            field, heat = replace(field, fleet=()), aim.heat  # As the shooter saw it.
        place = draw_field(ui, rect, view.options, field, heat)
        if turn:
            draw_target_frame(ui, place)
        for shot in turn.shots if turn else ():
            if heat:
                for colour, width, grown in ((theme.WELL, 7, 12), (theme.FOCUS, 3.5, 8.5)):
                    ui.ring(place.centre(shot.cell), place.cell * 1.1 + grown, colour, width)
            else:
                draw_sight(ui, place, shot.cell)

    def _draw_shooting(self, ui: Ui, rows: Stack, survey: Survey, seat: int) -> None:
        cards.draw_summary(ui, rows.top(58, 12), self.summary(seat))
        own = self._fired_by[seat]
        marked = own.index(self.position) if self.position in own else None
        aims = [survey.best_known(index) for index in own]
        legend = rows.bottom(28, 0).move(0, 6)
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
            widgets.button(ui, "retry", rows.bottom(theme.CONTROL_HEIGHT, 10), _("Try again"), survey.pause)
            self._draw_foot_note(ui, rows, _("The chances could not be worked out."))
        elif not survey.estimated:
            widgets.progress_bar(ui, rows.bottom(8, 4), len(survey.estimates) / self.last)
            ui.text(_("Working out the chances…"), rows.bottom(22), theme.NOTE.sized(14))
        elif self._turn:
            widgets.switch(ui, "heat", rows.bottom(30), _("Heat map"), self._shows_heat, self._show_heat)
        if turn := self._turn:
            count = f"{number(self.position + 1)} / {number(self.last)}"
            widgets.caption(ui, self.name(turn.seat), rows.top(22, 4), count)
            cards.draw_turn(ui, rows, turn, survey.aims.get(self.position) if survey else None)
        elif survey:
            self._draw_verdict(ui, rows, survey)

    def _draw_verdict(self, ui: Ui, rows: Stack, survey: Survey) -> None:
        names, chosen = [self.name(0), self.name(1)], self.key_turns
        widgets.caption(ui, _("Verdict"), rows.top(20))
        if verdict := self.verdict:
            cards.draw_verdict(ui, rows, names, verdict)
        elif survey.estimated:
            ui.paragraph(_("Both sides must fire before they can be compared."), rows, gap=14)
        if chosen:
            widgets.caption(ui, _("Key shots"), rows.top(20, 4))
        height = min(62, rows.rest.height / 3)
        for index, highlight in chosen.items():
            turn, row = self._turns[index], rows.top(height)
            widgets.list_row(ui, f"key {index}", row.inflate(20, -2), partial(self.transport.go, index))
            name = names[turn.seat] if self._view.seat is None else ""
            cards.draw_key_turn(
                ui, row, highlight, name, turn, survey.aims.get(index) or survey.estimates[index]
            )
        if verdict:
            cards.draw_terms(ui, rows)

    def _draw_foot_note(self, ui: Ui, rows: Stack, text: str) -> None:
        ui.paragraph(text, Stack(rows.bottom(ui.paragraph_height(text, rows.rest.width))))
