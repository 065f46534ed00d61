"""Lines Together in a server's room."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.net.messages import Teams
from game.net.remote_team import RemoteTeamTable
from game.rules.lines_together import LINES_TOGETHER, TogetherOptions
from game.scenes.games.lines_together import panels
from game.scenes.games.lines_together.saved_memory import SavedMemory
from game.scenes.games.lines_together.scene import TogetherScene
from game.scenes.games.lines_together.talk import Talk
from game.scenes.games.lines_together.teammates import TeammatesDialog
from game.scenes.games.lines_together.wording import agent_name, team_name
from game.scenes.network import host_panel, wording
from game.scenes.network.visit import Visit
from game.scenes.network.wording import outage
from game.scenes.shell.buttons import Button
from game.scenes.shell.kind import GameKind
from game.storage.library import Score
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _
from game.ui.keys import Key
from game.ui.layout import Stack, inset


def top_ten(teams: Teams, options: TogetherOptions) -> list[Score]:
    scores = teams.scores.get(LINES_TOGETHER.variant(options), [])
    return [Score(one.lineage, team_name(one.names), one.points, one.when, False, False) for one in scores]


class RoomScene(TogetherScene):
    prompted = ("walk", "pick", "call", "talk")
    talks = True

    def __init__(self, visit: Visit, kind: GameKind, table: RemoteTeamTable) -> None:
        self._saved_memory = SavedMemory(visit.shell.store)
        table.memory = self._saved_memory.load(table.lineage, table.view) or table.memory
        super().__init__(visit.shell, kind, table)
        self._visit, self._remote = visit, table
        self._number = visit.client.room.number if visit.client.room else 0
        self.talk = Talk(visit, lambda: self.view.agents, partial(self.prompts.done, "talk"))
        self.leave_room = visit.leave_room
        visit.client.inquire()
        self.shell.ui.audio.play("start")

    @property
    def title(self) -> str:
        return f"{self.kind.describe(self.view.options)} · {wording.room_name(self._number)}"

    @property
    def entry(self) -> str:
        return self._remote.lineage

    @property
    def follow(self) -> Callable[[int], None] | None:
        return self._remote.follow if self._watching and self.view.eye is not None else None

    @property
    def writing(self) -> bool:
        return self.talk.writing

    @property
    def _watching(self) -> bool:
        return self.agent is None or self.agent.life == "out"

    def animate(self, dt: float) -> None:
        super().animate(dt)
        if self._saved_memory.is_due(dt):
            self._save_memory()

    def close(self) -> None:
        self._save_memory()
        super().close()

    def _save_memory(self) -> None:
        if self.agent:
            self._saved_memory.save(self._remote.lineage, self.view, self.team.memory)

    def scores(self) -> list[Score]:
        return top_ten(self._visit.client.teams, self.view.options)

    def open_top_ten(self) -> None:
        self._visit.client.inquire()
        super().open_top_ten()

    def key(self, key: Key) -> bool:
        if key.chord == "ctrl+s" and not self.snapshot.outcome:
            self._remote.save()
            return True
        return self.talk.key(key) or super().key(key)

    def back(self) -> None:
        if not self.talk.cancel():
            super().back()

    def tools(self) -> list[panels.Tool]:
        visit, tools = self._visit, super().tools()
        if self.agent and not self.snapshot.outcome:
            tools.insert(0, ("save", "save", _("Save on the server"), self._remote.save))
        if visit.client.seated and visit.client.seats_computers:
            tools.append(("teammates", "plus", _("Computer teammates"), self._choose_teammates))
        if visit.hosted:
            tools.append(("server", "options", _("Your server"), partial(host_panel.open_panel, visit)))
        return [*tools, ("leave", "close", _("Leave"), visit.leave_room)]

    def _choose_teammates(self) -> None:
        self.shell.open(TeammatesDialog(self.shell, self._visit.client))

    def result_buttons(self) -> list[Button]:
        lobby = Button("lobby", _("Lobby"), self._visit.leave_room)
        again = Button("rematch", _("Play again"), self.rematch)
        return [lobby, again] if self._visit.client.seated else [lobby]

    def banner(self) -> tuple[str, theme.Colour] | None:
        if self._visit.client.status.state != "connected":
            return outage(self._visit.client.status), theme.BAD
        return super().banner()

    def draw_foot(self, ui: Ui, rect: FRect) -> None:
        rows, eye = Stack(rect), self.view.eye
        if self._watching and not self.snapshot.outcome:
            text = _("You are watching.")
            if eye is not None:
                text = _("You see what {name} sees. The arrows choose another agent.")
                text = text.format(name=agent_name(self.view.agents[eye]))
            style = theme.NOTE.sized(14).tinted(theme.FOCUS)
            note = rows.top(ui.paragraph_height(text, rect.width - 24, style), 10)
            ui.paragraph(text, Stack(inset(note, 12, 0)), style, "centre")
        client = self._visit.client
        if len(self.view.agents) == 1 and self.agent and client.seats_computers and rows.rest.height > 150:
            place = rows.top(theme.CONTROL_HEIGHT, 12)
            widgets.button(ui, "invite", place, _("Computer teammates"), self._choose_teammates, icon="plus")
        self.talk.draw(ui, rows.rest)
