"""Each game's own screen, with a challenge's panel in place of its usual one."""

from functools import partial

from pygame import FRect

from game.challenges.attempt import Standing
from game.rules.fleet_puzzle import PuzzleView
from game.rules.in_a_row import RowView
from game.rules.lines import LinesView, parse_move
from game.rules.sea_battle import SeaBattleView
from game.scenes.challenges.scene import ChallengeScene
from game.scenes.games.fleet_puzzle.scene import PuzzleScene, draw_fleet
from game.scenes.games.in_a_row.notes import draw_note, note_height
from game.scenes.games.in_a_row.scene import RowScene
from game.scenes.games.lines import art
from game.scenes.games.lines.board_scene import BoardScene
from game.scenes.games.sea_battle.field import MARGIN, draw_field
from game.scenes.games.sea_battle.layout import Side
from game.scenes.games.sea_battle.scene import BattleScene
from game.scenes.play import panels
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _, ngettext
from game.ui.layout import Point, Stack, around, columns, inset

_LOW_CARD = 60
"""The least height of a player's card."""


class LinesChallenge(ChallengeScene[LinesView], BoardScene):
    @property
    def extras_height(self) -> int:
        return 130 if self.view.options.arrivals else 0

    def draw_extras(self, ui: Ui, rect: FRect) -> None:
        shown = self.board.view
        if not shown.next_colours:
            return
        card = Stack(rect).top(130 if shown.options.move_limit else 112)
        ui.card(card)
        rows = Stack(inset(card, 20, 14))
        widgets.caption(ui, _("Next balls"), rows.top(24))
        if limit := shown.options.move_limit:
            moves = ngettext("{n} move left", "{n} moves left", limit - shown.moves)
            ui.text(moves, rows.bottom(22), theme.STRONG, "centre")
        row = around(rows.rest.center, min(rows.rest.width, 72 * len(shown.next_colours)), 52)
        for place, colour in zip(columns(row, len(shown.next_colours), 0), shown.next_colours, strict=True):
            art.draw_resting_ball(ui, place.center, min(48, place.width - 6), colour)

    def point_of(self, move: str) -> Point:
        start, goal = parse_move(move, self.grid)
        return self.place.centre(goal if self.board.selected == start else start)

    def draw_effects(self, ui: Ui, area: FRect) -> None:
        self.board.effects.draw(ui, self.place, area)


class RowChallenge(ChallengeScene[RowView], RowScene):
    @property
    def extras_height(self) -> int:
        return 2 * _LOW_CARD + 10

    def draw_extras(self, ui: Ui, rect: FRect) -> None:
        rows, seats = Stack(rect), panels.seats_in_order(self)[::-1]
        if note := self.note:
            draw_note(ui, rows.top(note_height(ui, note, rect.width), 10), note)
        for seat in seats[: int(rows.rest.height // 90)] if note else seats:
            colour = self.view.colour_of(seat)
            room = rows.rest.height - (0 if note or seat == seats[-1] else _LOW_CARD + 10)
            card = rows.top(min(panels.player_height(self, seat), room), 10)
            badge = partial(self.look.draw_badge, ui, colour=colour)
            panels.draw_player(ui, card, self, seat, self.look.side_name(colour), badge)

    def point_of(self, move: str) -> Point:
        return self.place.centre(self.place.grid.parse(move))


class BattleChallenge(ChallengeScene[SeaBattleView], BattleScene):
    """The enemy's field is the board, and the player's own is small. The start places the player's fleet."""

    def _draw_board(self, ui: Ui, rect: FRect) -> None:
        rows = Stack(around(rect.center, rect.height - 106, rect.height))
        head, foot = (Stack(row).right(row.width - MARGIN) for row in (rows.top(36, 8), rows.bottom(50, 12)))
        self._draw_side(ui, Side(head, rows.rest, foot), 1 - self._seat, alone=True)
        self._offer_fire(ui, head)

    def draw_extras(self, ui: Ui, rect: FRect) -> None:
        view, seat, row = self.on_show.view, self._seat, Stack(rect)
        field = row.right(min(rect.height, rect.width - 90), 8)
        square, labels = around(field.center, field.width), field.width > 180
        self.places[seat] = draw_field(
            ui, square, view.options, view.fields[seat], None, self._water.time, labels
        )
        self._guard_own_field(ui)
        words = Stack(around(row.rest.center, row.rest.width, 110))
        self.faces.draw(ui, seat, words.top(56, 6).center, 52)
        ui.paragraph(_("Your fleet"), words, theme.NOTE, "centre")

    def draw_effects(self, ui: Ui, area: FRect) -> None:
        if not self.result_due:
            self._draw_aim(ui)
            self._shots.draw(ui, self.places)

    def point_of(self, move: str) -> Point:
        place = self.places[1 - self._seat]
        return place.centre(place.grid.parse(move))


class FleetChallenge(ChallengeScene[PuzzleView], PuzzleScene):
    @property
    def standing(self) -> Standing:
        """The clock runs between the moves too."""
        seconds = int(self._seconds)
        return super().standing._replace(figure=seconds, stars=self.challenge.stars_for(seconds))

    def draw_extras(self, ui: Ui, rect: FRect) -> None:
        if self.advice:
            self._draw_advice(ui, rect, self.advice)
            return
        rows = Stack(rect)
        tools = rows.right(200, 10) if rect.height < 180 else rows.bottom(theme.CONTROL_HEIGHT, 10)
        self._draw_tools(ui, around(tools.center, tools.width, theme.CONTROL_HEIGHT))
        draw_fleet(ui, rows.rest, self.view.clues.ships, self.marking.preview.unfound())

    def point_of(self, move: str) -> Point:
        return self.marking.place.centre(self.view.options.grid.parse(move.split()[1]))
