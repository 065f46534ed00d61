"""Playing Sea Battle: against the computer, two at one screen, from one seat, or as a watcher."""

from pygame import FRect

from game.core.errors import Refusal
from game.core.grid import Cell
from game.rules.sea_battle import SEA_BATTLE, Fired, Fleet, SeaBattleView, fleet_text, parse_fleet
from game.scenes.games.sea_battle.captions import Status, draw_figures, draw_head, field_status
from game.scenes.games.sea_battle.curtain import Curtain
from game.scenes.games.sea_battle.field import draw_field, draw_sight
from game.scenes.games.sea_battle.layout import Side, battle_layout, result_layout
from game.scenes.games.sea_battle.placing import Placing, PlacingActions
from game.scenes.games.sea_battle.setup import BattleChoices, BattleSetup
from game.scenes.games.sea_battle.ships import draw_fleet_list
from game.scenes.games.sea_battle.shots import Pace, ShotAnimation
from game.scenes.games.sea_battle.water import WaterClock, corner_radius
from game.scenes.games.sea_battle.wording import last_shot_text
from game.scenes.play import panels
from game.scenes.play.game_scene import GameScene
from game.scenes.shell.kind import GameKind
from game.scenes.shell.shell import Shell
from game.table.table import Request, Snapshot, Table
from game.ui import theme, widgets
from game.ui.board import BoardCursor, Placement, draw_cursor
from game.ui.context import Ui
from game.ui.i18n import _, ngettext
from game.ui.keys import Key
from game.ui.layout import Stack, around, columns, inset
from game.ui.regions import Press, Region

_PERSON = Pace(aim=0, flight=0.32, pause=0.35)
_HANDING_OVER = Pace(aim=0, flight=0.32, pause=0.9)
_COMPUTER = Pace(aim=0.45, flight=0.4, pause=0.4)
_FAST = Pace(aim=0, flight=0.16, pause=0.1)


class BattleScene(GameScene[SeaBattleView]):
    ending_seconds = 1.4

    def __init__(self, shell: Shell, kind: GameKind, table: Table) -> None:
        super().__init__(shell, kind, table)
        self.places: dict[int, Placement] = {}
        """Where the fields were last drawn, by their owner's seat."""
        self.placing: Placing | None = None
        self._shots, self._water = ShotAnimation(shell.ui), WaterClock(shell.ui)
        self._curtain = Curtain(shell.ui)
        self._cursors = [BoardCursor(self._fire) for _seat in (0, 1)]
        self._before = self.snapshot
        """What is shown until the shell lands."""
        self._sent: str | None = None
        """A move that the table has not answered yet."""
        self._updated_at = shell.ui.time
        self._follow_placing()

    @property
    def title(self) -> str:
        parts = [self.kind.describe(self.view.options)]
        levels = [self.kind.level_name(player.level) for player in self.snapshot.players if player.level]
        return " · ".join(parts + levels)

    @property
    def _variant(self) -> str:
        return SEA_BATTLE.variant(self.view.options)

    @property
    def _shares_screen(self) -> bool:
        return len(self.snapshot.mine) > 1

    @property
    def curtained(self) -> bool:
        return self._shares_screen and not self.view.over and self._curtain.hides(self.snapshot.seat)

    @property
    def _home(self) -> int:
        """Whose field is on the left."""
        return self.snapshot.seat or 0

    @property
    def _shown(self) -> Snapshot[SeaBattleView]:
        return self.snapshot if self._shots.landed else self._before

    @property
    def narrowest(self) -> float:
        return super().narrowest if self.placing or self.result_due else 640

    @property
    def busy(self) -> bool:
        return self._shots.shot is not None

    def hurry(self) -> None:
        self._shots.finish()

    def animate(self, dt: float) -> None:
        now = self.shell.ui.time
        if now - self._updated_at > dt + 1e-6:
            self._curtain.drop()  # Another screen was on top, and anybody may have come back from it.
        self._updated_at = now
        self._shots.update(dt)
        if not self.shell.overlays:
            self._water.update(dt)

    def show(self, previous: Snapshot[SeaBattleView]) -> None:
        self.hurry()
        self._water.wake()
        self._sent, view, before = None, self.view, previous.view
        if self.snapshot.seat != previous.seat or (before.over and not view.over):
            self.placing = None
            self._curtain.drop()
            self._shots.clear()
            self.shell.notices.clear_bubble()
        elif self.snapshot.cause == "move" and _shot_count(view) == _shot_count(before) + 1:
            [shot] = view.events
            self.shell.notices.clear_bubble()  # "Not your turn" must not outlast the turn.
            earlier = before.fields[1 - shot.seat].shots
            self._before = previous
            self._shots.fire(shot, self._pace(shot), earlier[-1].cell if earlier else shot.cell)
        elif before.turn is None and view.turn is not None:
            self.shell.ui.audio.play("start")
        self._follow_placing()

    def _pace(self, shot: Fired) -> Pace:
        if self._against_computer and self.shell.settings.fast_computer:
            return _FAST
        if self.snapshot.players[shot.seat].level:
            return _COMPUTER
        return _HANDING_OVER if self._shares_screen and self.view.turn != shot.seat else _PERSON

    @property
    def _against_computer(self) -> bool:
        return any(player.level for player in self.snapshot.players)

    def _follow_placing(self) -> None:
        if not self.snapshot.my_turn or self.view.fields[self._home].placed:
            self.placing = None
        elif self.placing is None:
            actions = PlacingActions(
                self._send_fleet, self.refuse, self.shell.notices.clear_bubble, self.shell.next_seed
            )
            self.placing = Placing(self.shell.ui, self.view.options, actions, self._last_fleet())

    def _last_fleet(self) -> Fleet | None:
        """Two at one screen get none: it would show one player's fleet to the other."""
        if self._shares_screen:
            return None
        text = BattleSetup(self.shell, self.kind, BattleChoices()).choices.last_fleets.get(self._variant, "")
        try:
            return parse_fleet(self.view.options, text)
        except Refusal:
            return ()

    def _send_fleet(self, fleet: Fleet, anchor: FRect) -> None:
        text = fleet_text(self.view.options, fleet)
        if not self._shares_screen:
            setup = BattleSetup(self.shell, self.kind, BattleChoices())
            setup.set(last_fleets=setup.choices.last_fleets | {self._variant: text})
        self._submit_once(text, anchor)

    def _submit_once(self, move: str, anchor: FRect) -> None:
        if move != self._sent:
            self.catch_up()
            self._sent = move
            self.submit(move, anchor)

    def _fire(self, cell: Cell) -> None:
        anchor, shot = self.places[1 - self._home].rect(cell), self._shots.shot
        is_repeat = shot and (shot.seat, shot.cell) == (self._home, cell)
        if is_repeat or not self.view.options.grid.holds(cell):
            return
        if self.view.turn is None:
            self.refuse("game_over" if self.view.over else "not_begun", anchor)
        elif not self.snapshot.my_turn:
            self.refuse("not_your_turn", anchor)
        else:
            self._submit_once(self.view.options.grid.name(cell), anchor)

    def _press_own_field(self, press: Press) -> None:
        self.refuse("own_field", around(press.point, 20))

    def refuse(self, code: str, anchor: FRect | None) -> None:
        self._sent = None
        super().refuse(code, anchor)

    def request(self, request: Request, anchor: FRect | None = None) -> None:
        # The table would take it for a wish of the player who has not come to the screen yet.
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
        name = self.player_name(self._home)
        if self.curtained:
            shot = last_shot_text(self.view.fields[self._home])
            news = _("Last shot: {shot}").format(shot=shot) if shot else ""
            self._curtain.draw(ui, area, self._home, name, news, self._water.time)
        elif self.placing:
            heading = self._field_title(self._home) if self._shares_screen else _("Place your fleet")
            self.placing.draw(ui, area, heading, self._water.time, self.draw_way_out)
        elif self.result_due:
            self._draw_result(ui, area)
        else:
            self._draw_battle(ui, area)
        self.confetti.draw_over(ui)

    def _draw_battle(self, ui: Ui, area: FRect) -> None:
        left, right, own_buttons, requests = battle_layout(area)
        view, home, shot = self._shown.view, self._home, self._shots.shot
        shooter = shot.seat if shot else view.turn if self.snapshot.to_act else None
        for owner, side in ((home, left), (1 - home, right)):
            place = self._draw_side(
                ui,
                side,
                owner,
                field_status(view, owner, shooter, self.snapshot.mine, self.player_name(1 - owner)),
            )
            lit = ui.ease(f"under fire {owner}", shooter == 1 - owner, 0.2)
            if lit > 0:
                colour = theme.mix(theme.WELL, theme.ACCENT, round(lit * 8) / 8)
                ui.box(place.area.inflate(9, 9), None, corner_radius(place) + 4, colour, 2)
            ui.box(side.foot, theme.CARD, theme.CARD_RADIUS, theme.CARD_EDGE, 1.4)
            draw_fleet_list(ui, inset(side.foot, 16, 8), view.options.ships, view.fields[owner].afloat)
        if self.snapshot.mine:
            self._draw_aim(ui)
        self.draw_requests(ui, requests, self._shown)  # A greyed Hint would give a miss away.
        if self._against_computer:
            own_buttons, switch = columns(own_buttons, (1, 1.15), 20)
            label, fast = _("Fast shots"), self.shell.settings.fast_computer
            switch = Stack(switch).right(min(switch.width, ui.text_width(label, theme.BODY) + 62))
            widgets.switch(ui, "fast", switch, label, fast, self._set_fast)
        self.draw_way_out(ui, own_buttons)
        self._shots.draw(ui, self.places)

    def _draw_aim(self, ui: Ui) -> None:
        home, place = self._home, self.places[1 - self._home]
        ui.add(Region("own field", self.places[home].area, press=self._press_own_field, focusable=False))
        aimed = self._cursors[home].aim(ui, "enemy field", place)
        if self._sent:
            draw_sight(ui, place, place.grid.parse(self._sent), theme.ACCENT)
        elif aimed and self._shown.view.turn == home and aimed not in self._shown.view.fields[1 - home].known:
            draw_sight(ui, place, aimed)
        draw_cursor(ui, "enemy field", place, aimed)

    def _field_title(self, owner: int) -> str:
        if len(self.snapshot.mine) != 1:
            return _("Fleet: {name}").format(name=self.player_name(owner))
        return _("Your fleet") if owner == self._home else _("Enemy waters")

    def _draw_side(self, ui: Ui, side: Side, owner: int, status: Status) -> Placement:
        view = self._shown.view
        is_own = owner == self.snapshot.seat
        reveal = 1 if is_own else ui.ease(f"reveal {owner}", view.over, 0.9)
        heat = None if is_own or not self._shots.landed else self.advice
        draw_head(ui, side.head, self._field_title(owner), status)
        self.places[owner] = draw_field(
            ui, side.field, view.options, view.fields[owner], heat, self._water.time, reveal=reveal
        )
        return self.places[owner]

    def _draw_result(self, ui: Ui, area: FRect) -> None:
        left, right, card = result_layout(area)
        for owner, side in ((self._home, left), (1 - self._home, right)):
            self._draw_side(ui, side, owner, Status(""))
            draw_figures(ui, side.foot, self.player_name(owner), self.view.fields[1 - owner])
        shots = next((len(field.shots) for field in self.view.fields if not field.afloat), 0)
        panels.draw_result(
            ui, card, self, ngettext("Fleet sunk in {n} shot", "Fleet sunk in {n} shots", shots)
        )


def _shot_count(view: SeaBattleView) -> int:
    return sum(len(field.shots) for field in view.fields)
