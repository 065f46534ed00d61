"""Playing Sea Battle: against the computer, two at one screen, from one seat, or as a watcher."""

from collections.abc import Hashable

from pygame import FRect

from game.ai.debrief.heat_map import HeatMap
from game.ai.debrief.survey import Survey, survey_of, turns_of
from game.core.errors import Refusal
from game.core.grid import Cell
from game.rules.sea_battle import Fleet, SeaBattleView, fleet_text
from game.scenes.games.sea_battle.aiming import FIRE, SalvoMarks, draw_fire_button
from game.scenes.games.sea_battle.captions import Status, draw_foot, field_status
from game.scenes.games.sea_battle.curtain import Curtain
from game.scenes.games.sea_battle.field import draw_sight, draw_target_frame
from game.scenes.games.sea_battle.layout import Side, battle_layout
from game.scenes.games.sea_battle.placing import Placing, PlacingActions
from game.scenes.games.sea_battle.setup import BattleChoices, BattleSetup
from game.scenes.games.sea_battle.shots import COMPUTER, FAST, PERSON, Pace, ShotAnimation
from game.scenes.games.sea_battle.sides import draw_result, draw_side, field_title
from game.scenes.games.sea_battle.water import WaterClock
from game.scenes.games.sea_battle.wording import detour_text
from game.scenes.play.game_scene import GameScene
from game.scenes.shell.kind import GameKind
from game.scenes.shell.shell import Shell
from game.table.table import Request, Snapshot, Table
from game.ui import theme, widgets
from game.ui.board import BoardCursor, Placement, draw_cursor
from game.ui.context import Ui
from game.ui.i18n import _
from game.ui.keys import Key
from game.ui.layout import Stack, around
from game.ui.regions import Press, Region

_LAST_CALL_SECONDS = 1.5


class BattleScene(GameScene[SeaBattleView]):
    ending_seconds = 1.4

    def __init__(self, shell: Shell, kind: GameKind, table: Table) -> None:
        super().__init__(shell, kind, table)
        self.places: dict[int, Placement] = {}
        """Where the fields were last drawn, by their owner's seat."""
        self.placing: Placing | None = None
        self._shots, self._water = ShotAnimation(shell.ui), WaterClock(shell.ui)
        self._curtain = Curtain(shell.ui)
        self._cursors = [BoardCursor(self._pick) for _seat in (0, 1)]
        self._marks = SalvoMarks()
        self._survey: Survey | None = None
        self._before = self.snapshot
        """What is shown until the shell lands."""
        self._sent: str | None = None
        """A move that the table has not answered yet."""
        self._updated_at = shell.ui.time
        self._follow_placing()

    @property
    def shown_page(self) -> Hashable:
        return None if self.curtained else (bool(self.placing), self.result_due)

    @property
    def title(self) -> str:
        parts = [self.kind.describe(self.view.options)]
        levels = [self.kind.level_name(player.level) for player in self.snapshot.players if player.level]
        return " · ".join(parts + levels)

    @property
    def chapter(self) -> str:
        return _("Salvo") if self.view.options.salvo else ""

    @property
    def _shares_screen(self) -> bool:
        return len(self.snapshot.mine) > 1

    @property
    def curtained(self) -> bool:
        return self._shares_screen and bool(self.placing) and self._curtain.hides(self.snapshot.seat)

    @property
    def _home(self) -> int:
        """Whose field is on the left."""
        return 0 if self._shares_screen else self._seat

    @property
    def _seat(self) -> int:
        return self.snapshot.seat or 0

    @property
    def on_show(self) -> Snapshot[SeaBattleView]:
        return self.snapshot if self._shots.landed else self._before

    @property
    def narrowest(self) -> float:
        return super().narrowest if self.placing or self.result_due else 640

    @property
    def busy(self) -> bool:
        return bool(self._shots.shown)

    def hurry(self) -> None:
        self._shots.finish()

    def animate(self, dt: float) -> None:
        now = self.shell.ui.time
        if now - self._updated_at > dt + 1e-6:
            self._curtain.drop()  # Another screen was on top, and anybody may have come back from it.
        self._updated_at = now
        self._shots.update(dt)
        self._send_late_fleet()
        if not self.shell.overlays:
            self._water.update(dt)
        if self.result_due and not (self._survey and self._survey.estimated) and (record := self.record()):
            # Begun now, so that the debrief opens on its verdict.
            self._survey = self._survey or survey_of(self.shell.workers, turns_of(record))
            self._survey.update()

    def close(self) -> None:
        if self._survey:
            self._survey.pause()
        super().close()

    def show(self, previous: Snapshot[SeaBattleView]) -> None:
        self.hurry()
        self._water.wake()
        self._sent, view, before = None, self.view, previous.view
        if view != before:
            self._marks = SalvoMarks()
        if (before.over and not view.over) or (before.turn is None and self._seat != (previous.seat or 0)):
            self.placing = self._survey = None
            self._curtain.drop()
            self._shots.clear()
            self.shell.notices.clear_bubble()
        elif self.snapshot.cause == "move" and _is_next_turn(before, view):
            first = view.events[0]
            self.shell.notices.clear_bubble()  # "Not your turn" must not outlast the turn.
            earlier = before.fields[1 - first.seat].shots
            self._before = previous
            self._shots.fire(view.events, self._pace(first.seat), (earlier[-1] if earlier else first).cell)
        elif before.turn is None and view.turn is not None:
            self.shell.notices.clear_bubble()
            self.shell.ui.audio.play("start")
        self._follow_placing()

    def _pace(self, seat: int) -> Pace:
        fast = self._against_computer and self.shell.settings.fast_computer
        return FAST if fast else COMPUTER if self.snapshot.players[seat].level else PERSON

    @property
    def _against_computer(self) -> bool:
        return any(player.level for player in self.snapshot.players)

    def _follow_placing(self) -> None:
        if not self.snapshot.my_turn or self.view.fields[self._seat].placed:
            self.placing = None
        elif self.placing is None:
            actions = PlacingActions(
                self._send_fleet, self.refuse, self.shell.notices.clear_bubble, self.shell.next_seed
            )
            # Two at one screen get no last fleet: it would show one player's to the other.
            last = None if self._shares_screen else self._setup().last_fleet(self.view.options)
            self.placing = Placing(self.shell.ui, self.view.options, actions, last)

    def _setup(self) -> BattleSetup:
        return BattleSetup(self.shell, self.kind, BattleChoices())

    def _send_fleet(self, fleet: Fleet, anchor: FRect) -> None:
        text = fleet_text(self.view.options, fleet)
        if not self._shares_screen:
            self._setup().keep_fleet(self.view.options, text)
        self._submit_once(text, anchor)

    def _send_late_fleet(self) -> None:
        """Just before a server would place one at random, the fleet on the screen goes, if it is whole."""
        clocks, placing = self.snapshot.clocks, self.placing
        left = clocks.placing_seconds if clocks and not clocks.paused else None
        if left is None or left > _LAST_CALL_SECONDS or self._sent:
            return
        if placing and not placing.editor.left_to_place:
            self._send_fleet(tuple(placing.editor.ships), around(self.shell.ui.bounds.center, 0))

    def _submit_once(self, move: str, anchor: FRect) -> None:
        if move != self._sent:
            self.catch_up()
            self._sent = move
            self.submit(move, anchor)

    def _pick(self, cell: Cell) -> None:
        anchor, grid = self.places[1 - self._seat].rect(cell), self.view.options.grid
        is_repeat = any((shot.seat, shot.cell) == (self._seat, cell) for shot in self._shots.shown)
        if is_repeat or not grid.holds(cell):
            return
        if self.view.turn is None:
            self.refuse("game_over" if self.view.over else "not_begun", anchor)
        elif not self.snapshot.my_turn:
            self.refuse("wrong_field" if self._shares_screen else "not_your_turn", anchor)
        elif not self.view.options.salvo:
            self._submit_once(grid.name(cell), anchor)
        elif not self._sent:
            self._mark(cell, anchor)

    def _mark(self, cell: Cell, anchor: FRect) -> None:
        self.hurry()
        try:
            self._marks.toggle(self.view, self._seat, cell)
        except Refusal as refusal:
            self.refuse(refusal.code, anchor)
            return
        ui = self.shell.ui
        ui.audio.play("select")
        self.shell.notices.clear_bubble()
        if not self._marks.left(self.view, self._seat) and not ui.regions.typing:
            ui.regions.focus = FIRE

    def _fire_salvo(self, anchor: FRect) -> None:
        self._submit_once(" ".join(map(self.view.options.grid.name, self._marks.cells)), anchor)

    def _press_own_field(self, press: Press) -> None:
        if self._shares_screen and self.view.turn == 1 - self._seat:
            self.catch_up()  # The next player is quicker than the last one's shell.
            self._pick(self.places[1 - self._seat].cell_at(press.point))
        else:
            self.refuse("wrong_field" if self._shares_screen else "own_field", around(press.point, 20))

    def refuse(self, code: str, anchor: FRect | None) -> None:
        self._sent = None
        super().refuse(code, anchor)

    def request(self, request: Request, anchor: FRect | None = None) -> None:
        # The table would take it for a wish of the player whose turn is not on show yet.
        if self._shares_screen and not self.view.over and (self.curtained or not self.snapshot.my_turn):
            self.refuse("not_your_turn", anchor)
        elif request is Request.HINT and self.view.turn is None and not self.view.over:
            self.refuse("not_begun", anchor)
        elif request is Request.HINT and self.advice:
            self.advice = None
        else:
            super().request(request, anchor)

    def key(self, key: Key) -> bool:
        if self.placing and not self.curtained and self.placing.key(key):
            return True
        if key.chord == "f" and self._against_computer:
            self.shell.ui.audio.play("toggle")
            self._set_fast(not self.shell.settings.fast_computer)
            return True
        return super().key(key)

    def back(self) -> None:
        if not (self.placing and self.placing.put_back()):
            super().back()

    def _set_fast(self, fast: bool) -> None:
        self.shell.change(fast_computer=fast)

    def draw(self, ui: Ui, area: FRect) -> None:
        if self.curtained:
            self._curtain.draw(ui, area, self._seat, self.player_name(self._seat), self._water.time)
        elif self.placing:
            heading = field_title(self, self._seat) if self._shares_screen else _("Place your fleet")
            self.placing.draw(ui, area, heading, self._water.time, self.draw_way_out)
        elif self.result_due:
            self.places = draw_result(ui, area, self, self._home, self._water.time)
        else:
            self._draw_battle(ui, area)
        self.confetti.draw_over(ui)

    @property
    def _unmarked(self) -> int:
        """The shots of a salvo that are still to be marked."""
        return self._marks.left(self.on_show.view, self._seat) if self._shots.landed else 0

    def _draw_side(self, ui: Ui, side: Side, owner: int, alone: bool = False) -> None:
        """A side that is drawn alone also says when the computer has failed."""
        view, shots, seat = self.on_show.view, self._shots.shown, self._seat
        shooter = shots[0].seat if shots else view.turn if self.snapshot.to_act else None
        advised = self.advice and self._shots.landed and owner != seat
        odds = HeatMap.of(view, seat, self.advice) if advised else None
        status = field_status(
            view, owner, shooter, self.snapshot.mine, self.player_name(1 - owner), self._unmarked
        )
        if self.stalled and (alone or status.look == "pill"):
            status = Status(_("Could not move"), "pill")
        place = self.places[owner] = draw_side(ui, side, self, owner, status, self._water.time, odds)
        draw_target_frame(ui, place, ui.ease(f"under fire {owner}", shooter == 1 - owner, 0.2))
        note = detour_text(odds.detour) if odds and odds.detour else ""
        foot = Stack(side.foot)
        self.draw_clock(ui, foot, owner, side.foot.height)
        draw_foot(ui, foot.rest, view.options.ships, view.fields[owner].afloat, note)

    def _offer_fire(self, ui: Ui, head: FRect) -> None:
        if self._marks.cells and not self._unmarked:
            draw_fire_button(ui, head, self._fire_salvo)

    def _draw_battle(self, ui: Ui, area: FRect) -> None:
        left, right, own_buttons, requests = battle_layout(area)
        self._draw_side(ui, left, self._home)
        self._draw_side(ui, right, 1 - self._home)
        if self.snapshot.mine:
            self._guard_own_field(ui)
            self._draw_aim(ui)
        self._offer_fire(ui, (right if self._seat == self._home else left).head)
        self.draw_requests(ui, requests, self.on_show)  # A greyed Hint would give a miss away.
        rows = Stack(own_buttons)
        way_out = Stack(rows.bottom(theme.CONTROL_HEIGHT, 12))
        if self._against_computer:
            label, fast = _("Fast shots"), self.shell.settings.fast_computer
            width = min(own_buttons.width * 0.52, ui.text_width(label, theme.BODY) + 62)
            switch = rows.rest if rows.rest.height > 0 else way_out.right(width, 16)
            widgets.switch(ui, "fast", switch, label, fast, self._set_fast)
        self.draw_way_out(ui, way_out.rest)
        self._shots.draw(ui, self.places)

    def _guard_own_field(self, ui: Ui) -> None:
        area = self.places[self._seat].area
        ui.add(Region("own field", area, press=self._press_own_field, focusable=False))

    def _draw_aim(self, ui: Ui) -> None:
        seat, view, place = self._seat, self.on_show.view, self.places[1 - self._seat]
        aimed = self._cursors[seat].aim(ui, "enemy field", place)
        self._marks.draw(ui, place)
        if self._sent and not view.options.salvo and view.turn is not None:
            draw_sight(ui, place, place.grid.parse(self._sent), theme.ACCENT)
        elif (
            aimed and view.turn == seat and aimed not in view.fields[1 - seat].known.union(self._marks.cells)
        ):
            draw_sight(ui, place, aimed)
        draw_cursor(ui, "enemy field", place, aimed)


def _is_next_turn(before: SeaBattleView, view: SeaBattleView) -> bool:
    earlier, now = (sum(len(field.shots) for field in each.fields) for each in (before, view))
    return now - earlier == len(view.events) > 0
