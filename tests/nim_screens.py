"""The least that the toy game needs to appear in the window."""

from functools import partial

from game.scenes.games.base import BaseKind
from game.scenes.play.game_scene import GameScene
from game.scenes.play.setup import Setup
from game.ui import theme, widgets
from game.ui.layout import Stack
from tests.nim import NimOptions


class NimSetup(Setup):
    def options(self):
        return self.choices

    def draw_preview(self, ui, rect):
        pass

    def draw_options(self, form):
        pass


class NimScene(GameScene):
    busy = False
    title = "Nim"

    def show(self, previous):
        pass

    def animate(self, dt):
        pass

    def hurry(self):
        pass

    def draw(self, ui, area):
        rows = Stack(area)
        self.kind.draw_position(ui, rows.top(60), self.view)
        take = rows.top(60)
        widgets.button(ui, "take", take, "Take 1", partial(self.submit, "1", take))


class NimKind(BaseKind):
    name, title = "nim", "Nim"

    def draw_art(self, ui, rect):
        ui.box(rect, theme.CONTROL)

    def draw_position(self, ui, rect, view):
        ui.text(f"{view.left} matches", rect, theme.HEADING)

    def summary(self, library):
        return ""

    def lessons(self):
        return []

    def keys(self):
        return []

    def setup(self):
        return NimSetup(self.shell, self, NimOptions())

    def scene(self, table):
        return NimScene(self.shell, self, table)
