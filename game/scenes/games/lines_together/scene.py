"""Playing Lines Together: what is the same alone and in a room."""

from abc import abstractmethod
from collections.abc import Callable, Sequence

from msgspec.structs import replace
from pygame import FRect

from game.core.grid import Cell
from game.progress.cast_scores import without_cast
from game.rules.lines_together import Agent, News, TogetherView
from game.rules.lines_together.commands import MARK
from game.rules.lines_together.lattice import LATTICE, PLACES
from game.rules.lines_together.memory import Memory
from game.scenes.games.lines_together import art, panels
from game.scenes.games.lines_together.controls import Controls
from game.scenes.games.lines_together.pilot import Pilot
from game.scenes.games.lines_together.prompts import Prompts
from game.scenes.games.lines_together.stage import Stage, draw_errand
from game.scenes.play.game_scene import GameScene
from game.scenes.shell.buttons import Button
from game.scenes.shell.kind import GameKind
from game.scenes.shell.shell import Shell
from game.storage.library import Score
from game.table.table import Snapshot
from game.table.team import TeamTable
from game.ui import theme
from game.ui.board import Placement
from game.ui.context import Ui
from game.ui.i18n import _
from game.ui.layout import Stack, board_and_panel
from game.ui.scroll import scrolling, scrolling_stack

_EXPLAINED_BUMPS = 2


class TogetherScene(GameScene[TogetherView]):
    ending_seconds = 1.6
    prompted: Sequence[str] = ("walk", "pick", "call")
    talks = False
    """Whether the foot of the panel is a chat, which stays under the result."""

    def __init__(self, shell: Shell, kind: GameKind, table: TeamTable) -> None:
        super().__init__(shell, kind, table)
        self.team = table
        self.stage = Stage(shell.ui, table.memory, self.view)
        self.pilot = Pilot(table, self._blocked)
        self.controls = Controls(self._arrow, self._go, self._mark)
        self.prompts = Prompts(shell, self.prompted)
        self.ground = Placement(LATTICE, FRect(), 1)
        self._bumps = 0

    @abstractmethod
    def scores(self) -> list[Score]:
        """The top ten of games with these options."""

    @property
    @abstractmethod
    def entry(self) -> str | None:
        """This game's id in the top ten."""

    @abstractmethod
    def result_buttons(self) -> list[Button]: ...

    @abstractmethod
    def draw_foot(self, ui: Ui, rect: FRect) -> None:
        """What is left of the side panel."""

    def tools(self) -> list[panels.Tool]:
        return [("top ten", "trophy", _("Top ten"), self.open_top_ten)]

    def banner(self) -> tuple[str, theme.Colour] | None:
        if self.snapshot.outcome:
            return None
        if self.agent and self.agent.life == "crushed":
            return _("Crushed! You will be back at the rim in a moment."), theme.BAD
        if self.controls.cursor:
            return _("Choose a place to mark, and press Space."), theme.FOCUS
        return None

    @property
    def follow(self) -> Callable[[int], None] | None:
        """How to choose whose sight to share, for somebody who only watches."""
        return None

    @property
    def writing(self) -> bool:
        """Whether the player is typing a message, which needs the prompt's room."""
        return False

    @property
    def agent(self) -> Agent | None:
        return None if self.snapshot.seat is None else self.view.agents[self.snapshot.seat]

    @property
    def busy(self) -> bool:
        return False

    def hurry(self) -> None:
        """Nothing holds an update back: the world does not wait."""

    def show(self, previous: Snapshot[TogetherView]) -> None:
        if self.snapshot.cause == "start":
            self.team.memory = Memory()
            self.stage = Stage(self.shell.ui, self.team.memory, self.view)
            self._anchor = None
            self.pilot.stop()
            self.shell.ui.audio.play("start")
        for news in self.stage.show(self.view):
            self._tell(news)
        self._place_figures()

    def animate(self, dt: float) -> None:
        ui = self.shell.ui
        listening = ui.regions.focus == Controls.KEY and not self.shell.overlays
        self.pilot.pass_time(dt, [key.chord for key in ui.held_keys.values()] if listening else ())
        self._drive()
        self.team.pass_time(dt)
        self.stage.update(dt)

    def celebrate(self) -> None:
        ui = self.shell.ui
        self.stage.tumbled = not ui.reduce_motion
        self.stage.effects.tumble(bytes(map(self.team.memory.colour, PLACES.cells())))
        ui.audio.play("tumble")
        if [score.game_id for score in without_cast(self.scores())[:1]] == [self.entry] and self.agent:
            ui.audio.play("record")
            if not ui.reduce_motion:
                self.confetti.throw()

    def refuse(self, code: str, anchor: FRect | None) -> None:
        self.pilot.stop()
        if code == "no_ball" and self.view.options.ball_each:
            code = "no_own_ball"
        super().refuse(code, anchor or self._own_rect())

    def open_top_ten(self) -> None:
        self.shell.open(panels.TopTenDialog(self.shell, self.view.options, self.scores))

    def _replay(self) -> None:
        if record := self.record():
            self.kind.replay(record)
        else:
            self.refuse("offline", None)

    def _tell(self, news: News) -> None:
        own, audio, agent = news.seat == self.snapshot.seat, self.shell.ui.audio, self.agent
        if news.kind == "blocked" and own and news.goal:
            self.refuse("no_path", art.tile_rect(self.ground, news.goal))
        elif news.kind == "called":
            roll = self.view.roll
            audio.play("warn" if agent and roll and not own and agent.cell in roll.lit else "turn")
        elif news.kind in ("picked", "crushed"):
            audio.play("select" if news.kind == "picked" else "crush")
        if own and news.kind in ("picked", "called"):
            self.shell.notices.clear_bubble()
            self.prompts.done("pick" if news.kind == "picked" else "call")

    def _drive(self) -> None:
        if (agent := self.agent) and not self.snapshot.outcome:
            before = self.pilot.cell(agent)
            self.pilot.drive(self.view, agent)
            if self.pilot.cell(agent) != before:
                self.shell.ui.audio.play("step")
                self.prompts.done("walk")
        self._place_figures()

    def _place_figures(self) -> None:
        self.stage.follow(self.snapshot.seat, self.pilot.cell(self.agent) if self.agent else None)

    def _may_act(self) -> bool:
        if self.agent is None or self.snapshot.outcome:
            self.refuse("game_over" if self.snapshot.outcome else "not_seated", None)
        elif not self.agent.walks:
            self.refuse("crushed", None)
        return self.snapshot.my_turn

    def _arrow(self, step: str, reach: bool) -> None:
        if (follow := self.follow) and self.view.eye is not None:
            seats = [agent.seat for agent in self.view.agents if agent.present and agent.life != "out"]
            if self.view.eye in seats:
                follow(
                    seats[
                        (seats.index(self.view.eye) + (1 if step in ("right", "down") else -1)) % len(seats)
                    ]
                )
        elif self._may_act():
            self.pilot.tap(step, reach)
            self._drive()

    def _go(self, cell: Cell, place: Cell | None) -> None:
        if not self._may_act():
            return
        self.shell.ui.audio.play("click")
        if place is None:
            self.pilot.walk_to(cell)
        else:
            self.pilot.visit(place)
        self._drive()

    def _mark(self, place: Cell) -> None:
        if self.agent:
            self.team.submit(f"{MARK} {PLACES.name(place)}")
        else:
            self.refuse("not_seated", None)

    def _blocked(self, code: str, step: str | None) -> None:
        """The pilot's other orders stand."""
        if step:
            self.stage.bump(self.snapshot.seat or 0, step)
        self._bumps += code == "no_way"
        if code != "no_way" or self._bumps <= _EXPLAINED_BUMPS:
            super().refuse(code, self._own_rect())
        else:
            self.shell.ui.audio.play("toggle")

    def _own_rect(self) -> FRect | None:
        if self.agent is None:
            return None
        return self.ground.rect(self.pilot.cell(self.agent)).inflate(0, self.ground.cell)

    def draw(self, ui: Ui, area: FRect) -> None:
        board, panel = board_and_panel(area)
        self.ground, agent, outcome = art.fit(ui, board), self.agent, self.snapshot.outcome
        self.stage.draw(ui, board, self.ground)
        if not self.result_due:
            self.controls.draw(ui, self.ground, self.pilot.cell(agent) if agent else None)
        for errand in self.pilot.errands:
            draw_errand(ui, self.ground, errand.cells[0], errand.place, self.snapshot.seat or 0)
        if outcome and self.result_due:
            with scrolling(ui, "result", panel) as room, ui.arriving():
                self._draw_result(ui, Stack(room), outcome.reason)
        else:
            with scrolling_stack(ui, "panel", panel, 150) as rows:
                self._draw_panel(ui, rows, roomy=panel.height > 660)
        self.stage.draw_actors(ui, self.ground)
        self.stage.draw_effects(ui, self.ground, area)
        if banner := self.banner():
            eye = self.view.agents[self.view.eye] if self.view.eye is not None else agent
            panels.draw_banner(ui, board, *banner, low=eye is not None and eye.cell[1] < LATTICE.height // 2)
        self.confetti.draw_over(ui)

    def _draw_result(self, ui: Ui, panel: Stack, reason: str) -> None:
        scores, buttons = self.scores(), self.result_buttons()
        if self.agent:
            buttons.insert(1, Button("replay", _("Replay"), self._replay))
        is_listed = (self.entry, self.view.score) in [(score.game_id, score.points) for score in scores]
        foot = panel.bottom(max(62, panel.rest.height - 520), 10) if self.talks else None
        marked = self.entry if is_listed else None
        panels.draw_result(ui, panel.rest, self.view, reason, scores, marked, buttons, self.go_home)
        if foot:
            self.draw_foot(ui, foot)

    def _draw_panel(self, ui: Ui, panel: Stack, roomy: bool) -> None:
        view = self.view
        gap, seat = 14 if roomy else 10, self.snapshot.seat
        if own := self.agent:  # Its coordinates answer a key at once, as its figure does.
            foreseen = replace(own, cell=self.pilot.cell(own))
            view = replace(view, agents=tuple(foreseen if one is own else one for one in view.agents))
        panels.draw_score(ui, panel.top(100 if roomy else 84, gap), view)
        card = panel.top(panels.agents_height(len(view.agents), roomy), gap)
        panels.draw_agents(ui, card, view, seat, self.team.away, self.tools(), self.follow)
        panels.draw_news(ui, panel.top(66 if roomy else 58, gap), view)
        learning = own and own.life != "out" and not (self.snapshot.outcome or self.writing)
        if learning and (prompt := self.prompts.current):
            height = panels.prompt_height(ui, prompt[1], panel.rest.width)
            panels.draw_prompt(ui, panel.top(height, gap), *prompt, self.prompts.skip)
        self.draw_foot(ui, panel.rest)
