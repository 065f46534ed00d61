"""Putting a frame together: the backdrop, the screen, the menu bar, dialogs and notices."""

from pygame import Surface

from game.scenes.menus import bar
from game.scenes.players.moment import Moments
from game.scenes.shell.shell import Shell
from game.scenes.shell.stack import Scene
from game.ui import theme
from game.ui.layout import Stack
from game.ui.motion import ease_in_out
from game.ui.repaint import Mark, repaint
from game.ui.scroll import scrolling

_FADE_SECONDS = 0.18
_LAYOUT_PASSES = 5


class Compositor:
    """Serves one size of window."""

    def __init__(self, shell: Shell, moments: Moments) -> None:
        self._shell, self._ui, self._moments = shell, shell.ui, moments
        self.size = shell.ui.surface.size
        self._backdrops: dict[theme.Theme, Surface] = {}
        self._shown: Scene | None = None
        self._fade: tuple[Surface, float] | None = None
        self._moving = False
        self._behind: tuple[object, list[Mark]] | None = None
        """The screen under a dialog, kept while it stands still, and what it depended on."""
        self._painted: list[Mark] | None = None

    def scene_changed(self) -> None:
        self._behind, self._moving = None, True

    def window_spoiled(self) -> None:
        """The system may have thrown away what was painted."""
        self._painted = None

    def lay_out(self) -> None:
        """Find the regions without painting."""
        self._compose()

    def paint(self) -> None:
        ui, scene = self._ui, self._shell.scene
        if self._shown not in (None, scene) and self._painted:
            self._fade = (ui.surface.copy(), ui.time)
        self._shown = scene
        marks = self._compose()
        self._moving = False
        if self._fade:
            before, began = self._fade
            if (share := (ui.time - began) / _FADE_SECONDS) < 1:
                ui.picture(before, ui.bounds, 0.92 * (1 - ease_in_out(share)))
                ui.labels = [label._replace(fading=True) for label in ui.labels]
                ui.redraw()
            else:
                self._fade = None
        painted, self._painted = self._painted, None
        repaint(ui.surface, marks, painted)
        self._painted, ui.marks = marks, []

    def _compose(self) -> list[Mark]:
        ui, shell = self._ui, self._shell
        for _ in range(_LAYOUT_PASSES):
            ui.begin_frame()
            marks = ui.marks = []
            self._draw_scene(marks)
            for overlay in shell.overlays:
                ui.layer(f"overlay {overlay.serial}")
                overlay.draw(ui)
            ui.tell_cut_label()
            shell.notices.draw(ui)
            self._moments.draw(ui)
            ui.end_frame()
            if not ui.unsettled:
                break
        return marks

    def _draw_scene(self, marks: list[Mark]) -> None:
        ui, shell = self._ui, self._shell
        ui.layer(f"scene {shell.scene.serial}")
        depends_on = (shell.scene, shell.settings)
        if shell.overlays and self._behind and self._behind[0] == depends_on:
            ui.keep_layer()
            marks += self._behind[1]
            return
        if ui.theme not in self._backdrops:
            self._backdrops[ui.theme] = ui.medium.backdrop(self.size, ui.scale)
        ui.picture(self._backdrops[ui.theme], ui.bounds)
        below_bar = Stack(ui.bounds)
        below_bar.top(theme.BAR_HEIGHT)
        with scrolling(ui, "page", below_bar.rest, shell.scene.least_height) as page:
            shell.scene.draw(ui, page)
        bar.draw_bar(ui, shell)
        is_still = shell.overlays and not (ui.dirty or ui.unsettled or self._moving)
        self._behind = (depends_on, marks.copy()) if is_still else None
