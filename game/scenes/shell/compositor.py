"""Putting a frame together: the backdrop, the screen, the menu bar, dialogs and notices."""

from pygame import Surface

from game.scenes.shell import menus
from game.scenes.shell.scene import Scene
from game.scenes.shell.shell import Shell
from game.ui import theme, window
from game.ui.layout import Stack
from game.ui.motion import ease_in_out

_FADE_SECONDS = 0.18
_LAYOUT_PASSES = 4


class Compositor:
    """Serves one size of window."""

    def __init__(self, shell: Shell) -> None:
        self._shell, self._ui = shell, shell.ui
        self._backdrop = window.backdrop(shell.ui.surface, shell.ui.scale)
        self.size = self._backdrop.size
        self._shown: Scene | None = None
        self._fade: tuple[Surface, float] | None = None
        self._moving = False
        self._behind: tuple[object, Surface] | None = None
        """The screen under a dialog, kept while it stands still, and what it depended on."""

    def scene_changed(self) -> None:
        self._behind, self._moving = None, True

    def lay_out(self) -> None:
        """Find the regions without painting."""
        self._ui.surface.set_clip((0, 0, 0, 0))
        try:
            self._compose(painting=False)
        finally:
            self._ui.surface.set_clip(None)

    def paint(self) -> None:
        ui, scene = self._ui, self._shell.scene
        if self._shown not in (None, scene):
            self._fade = (ui.surface.copy(), ui.time)
        self._shown = scene
        self._compose(painting=True)
        self._moving = False
        if self._fade:
            before, began = self._fade
            if (share := (ui.time - began) / _FADE_SECONDS) < 1:
                before.set_alpha(round(235 * (1 - ease_in_out(share))))
                ui.surface.blit(before, (0, 0))
                ui.redraw()
            else:
                self._fade = None

    def _compose(self, painting: bool) -> None:
        ui, shell = self._ui, self._shell
        for _ in range(_LAYOUT_PASSES):
            ui.begin_frame()
            self._draw_scene(painting)
            for overlay in shell.overlays:
                ui.layer(f"overlay {overlay.serial}")
                overlay.draw(ui)
            shell.notices.draw(ui)
            ui.end_frame()
            if not ui.unsettled:
                break

    def _draw_scene(self, painting: bool) -> None:
        ui, shell = self._ui, self._shell
        ui.layer(f"scene {shell.scene.serial}")
        depends_on = (shell.scene, shell.settings)
        if shell.overlays and self._behind and self._behind[0] == depends_on:
            ui.keep_layer()
            ui.surface.blit(self._behind[1], (0, 0))
            return
        ui.surface.blit(self._backdrop, (0, 0))
        below_bar = Stack(ui.bounds)
        below_bar.top(theme.BAR_HEIGHT)
        shell.scene.draw(ui, below_bar.rest)
        menus.draw_bar(ui, shell)
        is_still = painting and shell.overlays and not (ui.dirty or ui.unsettled or self._moving)
        self._behind = (depends_on, ui.surface.copy()) if is_still else None
