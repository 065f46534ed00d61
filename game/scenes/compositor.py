"""Putting a frame together: the backdrop, the screen, the menu bar, dialogs and notices."""

from collections.abc import Hashable
from contextlib import AbstractContextManager

from pygame import Surface

from game.scenes.menus import bar
from game.scenes.players.moment import Moments
from game.scenes.shell.shell import Shell
from game.scenes.shell.stack import Overlay, Scene
from game.ui import theme
from game.ui.cache import PICTURES
from game.ui.fade import Fade
from game.ui.layout import Stack
from game.ui.ration import Ration
from game.ui.repaint import Mark, repaint
from game.ui.scroll import scrolling

_ART_SECONDS = 0.003
"""Of each frame while a screen or a dialog opens. The art that is left waits for the next."""
_PEN_SECONDS = 0.001
"""Of each frame, for sketches that are half drawn."""
_LAYOUT_PASSES = 5


class Compositor:
    """Serves one size of window."""

    def __init__(self, shell: Shell, moments: Moments) -> None:
        self._shell, self._ui, self._moments = shell, shell.ui, moments
        self.size = shell.ui.surface.size
        self._backdrops: dict[theme.Theme, Surface] = {}
        self._shown: set[tuple[int, Hashable]] = set()
        """The screen and the dialogs that were painted last: their serial numbers and pages."""
        self._fade: Fade | None = None
        self._offscreen: Surface | None = None
        """Kept from fade to fade: so much new memory takes longer to get than a frame takes to paint."""
        self._ration, self._painting = Ration(0), False
        self._moving = False
        self._behind: tuple[object, list[Mark]] | None = None
        """The screen under a dialog, kept while it stands still, and what it depended on."""
        self._painted: list[Mark] | None = None

    def scene_changed(self) -> None:
        self._behind, self._moving = None, True

    def window_spoiled(self) -> None:
        """The system may have thrown away what was painted."""
        self._painted = self._fade = None

    def lay_out(self) -> None:
        """Find the regions without painting, and so without making art."""
        self._ration = Ration(0)
        self._compose(painting=False)

    def paint(self) -> bool:
        """Returns whether the window's pixels have changed."""
        ui, shell, shown = self._ui, self._shell, self._shown
        layers: list[Scene | Overlay] = [shell.scene, *(top for top in shell.overlays if top.fades_in)]
        self._shown = {(layer.serial, page) for layer in layers for page in (None, layer.shown_page)}
        if self._painted is not None and self._shown - shown:
            # Measuring new text is work enough for a frame in which a fade would show next to nothing.
            self._begin_fade()
            self.lay_out()
            changed = False
        else:
            changed = self._paint_marks()
        if self._fade:
            ui.labels = [label._replace(fading=True) for label in ui.labels]
            ui.redraw()
        return changed

    def _paint_marks(self) -> bool:
        ui, fade = self._ui, self._fade
        self._ration = Ration(_ART_SECONDS)
        marks = self._compose(painting=True)
        self._moving = False
        painted, self._painted = self._painted, None
        changed = repaint(fade.goal if fade else ui.surface, marks, painted)
        self._painted, ui.marks = marks, []
        if fade and not fade.advance(ui.surface, ui.time, self._ration.fell_short):
            self._fade = None
        return changed or bool(fade)

    def _begin_fade(self) -> None:
        self._offscreen = self._offscreen or Surface(self.size, 0, self._ui.surface)
        self._fade, self._painted = Fade(self._offscreen, self._ui.time), []

    def _compose(self, painting: bool) -> list[Mark]:
        ui, shell = self._ui, self._shell
        self._painting, ui.pen_time = painting, Ration(_PEN_SECONDS) if painting else self._ration
        ui.art_time = self._ration
        for _ in range(_LAYOUT_PASSES):
            ui.begin_frame()
            marks = ui.marks = []
            self._draw_scene(marks)
            for overlay in shell.overlays:
                ui.layer(f"overlay {overlay.serial}")
                with self._art_of_layer(overlay.shown_page, overlay.fades_in):
                    overlay.draw(ui)
            ui.tell_cut_label()
            shell.notices.draw(ui)
            self._moments.draw(ui)
            ui.end_frame()
            if not ui.unsettled:
                break
        ui.dirty |= self._ration.fell_short or ui.pen_time.fell_short
        return marks

    def _art_of_layer(self, page: Hashable, fades_in: bool = True) -> AbstractContextManager[None]:
        """A screen or a dialog that fades in makes its art over several frames."""
        can_wait = (self._ui.is_new(f"page {page}") and fades_in and self._fade) or not self._painting
        return PICTURES.rationed(self._ration if can_wait else None)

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
        with (
            self._art_of_layer(shell.scene.shown_page),
            scrolling(ui, "page", below_bar.rest, shell.scene.least_height) as page,
        ):
            shell.scene.draw(ui, page)
        bar.draw_bar(ui, shell)
        ui.dirty |= self._ration.fell_short
        is_still = shell.overlays and not (ui.dirty or ui.unsettled or self._moving)
        self._behind = (depends_on, marks.copy()) if is_still else None
