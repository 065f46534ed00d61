"""The one loop: events in, a frame out when something has changed."""

import gc
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import pygame
from pygame.event import Event

from game.scenes.compositor import Compositor
from game.scenes.games.catalogue import GAMES
from game.scenes.home import Home
from game.scenes.menus import bar, commands
from game.scenes.players.moment import Moments
from game.scenes.shell.dialogs import Message
from game.scenes.shell.shell import Network, Shell
from game.scenes.wording import problem_text
from game.storage.store import Store
from game.ui import pacing, window
from game.ui.audio import Audio
from game.ui.cache import PICTURES
from game.ui.context import Ui
from game.ui.events import Dispatcher
from game.ui.i18n import _
from game.ui.keys import Key

_SPARE_SECONDS = 0.008
"""Of a turn that draws nothing, for counting stored games."""
_YOUNG_OBJECTS = 10_000
"""Between sweeps for garbage. A frame makes thousands, and the next one frees them without a sweep."""
_LONGEST_STEP = 0.1
_SIZE_SETTLES = 0.5
_INPUT = {
    pygame.MOUSEMOTION,
    pygame.MOUSEBUTTONDOWN,
    pygame.MOUSEBUTTONUP,
    pygame.MOUSEWHEEL,
    pygame.KEYDOWN,
    pygame.KEYUP,
    pygame.TEXTINPUT,
    pygame.TEXTEDITING,
    pygame.WINDOWLEAVE,
    pygame.WINDOWFOCUSLOST,
}


@dataclass(frozen=True)
class Launch:
    """What the command line asked for."""

    data_dir: Path | None = None
    language: str | None = None
    window: tuple[int, int] | None = None
    seed: int | None = None
    network: Network | None = None


class App:
    def __init__(self, launch: Launch) -> None:
        gc.set_threshold(_YOUNG_OBJECTS)
        store = Store(launch.data_dir)
        self.window = window.open_window(launch.window, store.settings.window)
        if launch.window and store.settings.fullscreen:
            store.change(fullscreen=False)
        self.ui = Ui(self.window.get_surface(), Audio())
        self.shell = Shell(self.ui, store, GAMES, Home, launch.language, launch.seed, launch.network)
        self._moments = Moments(self.shell)
        self._dispatcher = Dispatcher(self.ui, self._shortcut)
        self._compositor = self._fit_window()
        self._fullscreen = False
        self._resized_at: float | None = None
        self._stale = True
        """Whether input has changed things since the regions were last laid out."""
        self._drawn_at = 0.0
        self._refresh_rate = pacing.refresh_rate(0)  # A window opens on the first display.
        self._failures = 0

    def run(self) -> None:
        self.step(pygame.event.get(), 0)
        self.ui.audio.open()  # After the first frame: a sound device can be slow to answer.
        gc.freeze()  # Sweeping all that the start has loaded would cost a frame now and then.
        gc.enable()
        pacer = pacing.Pacer()
        while self.shell.running:
            dt = pacer.wait(self.turn_rate)
            self.step(pygame.event.get(), min(dt, _LONGEST_STEP))

    @property
    def turn_rate(self) -> int:
        ui = self.ui
        return pacing.turn_rate(self._refresh_rate, ui.time - self._drawn_at, ui.time - ui.input_at)

    def close(self) -> None:
        self._remember_size()
        self.shell.close()
        self.window.destroy()

    def step(self, events: Iterable[Event], dt: float) -> None:
        try:
            self._step(events, dt)
        except Exception as error:
            self.recover(error)
        else:
            self._failures = 0

    def recover(self, error: Exception) -> None:
        """Log an unexpected error and tell the player. If it comes again at once, leave its screen."""
        self._failures += 1
        if self._failures > 3:
            raise error
        from game.storage.error_log import log_error

        log = log_error(self.shell.store.folder, error)
        self.shell.overlays.clear()
        if self._failures > 1:
            self.shell.go_home()
        text = _("You can carry on, or continue your game from Home.")
        if log:
            text += "\n" + _("The details are in this file:") + f"\n{log}"
        self.shell.open(Message(self.shell, _("Something went wrong"), text))

    def _step(self, events: Iterable[Event], dt: float) -> None:
        ui, shell = self.ui, self.shell
        ui.time += dt
        self._follow_window()
        for event in events:
            self._handle(event)
        for overlay in shell.overlays.copy():
            overlay.update(dt)
        dirty, ui.dirty = ui.dirty, False
        if shell.hosting:
            shell.hosting.update()
        if shell.session:
            shell.session.update(dt)
        shell.scene.update(dt)
        if ui.dirty:
            self._compositor.scene_changed()
        ui.dirty |= dirty
        shell.notices.update(ui, dt)
        self._moments.update(dt)
        if not (ui.dirty or shell.catch_up.done) and shell.scene.has_time:
            shell.catch_up.run(_SPARE_SECONDS)
            ui.dirty = shell.catch_up.done
        shell.update_music(dt)
        for problem in shell.store.take_problems():
            shell.open(Message(shell, *problem_text(problem)))
        if handicap := shell.take_handicap():
            from game.scenes.play.computer import HandicapNotice

            shell.open(HandicapNotice(shell, handicap))
        if ui.dirty and not shell.minimised:
            if self._compositor.paint():
                self.window.flip()
            self._dispatcher.follow_focus()
            self._drawn_at, self._stale = ui.time, False

    def _handle(self, event: Event) -> None:
        if event.type in _INPUT:
            acts = event.type not in (pygame.MOUSEMOTION, pygame.KEYUP)
            if self._stale and acts and not self._is_idle_release(event):
                self._compositor.lay_out()  # Each event meets the screen that the last one left.
            if event.type in (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN):
                self._moments.skip()
            self._dispatcher.handle(event)
            if acts:
                self._stale = True
                self._compositor.scene_changed()
        elif event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            commands.close_window(self.shell)
        elif event.type == pygame.DROPFILE:
            from game.scenes.exchange import opening

            opening.open_file(self.shell, Path(event.file))
            self._stale = True
        elif event.type == pygame.WINDOWMINIMIZED:
            self.shell.minimised = True
        elif event.type in (pygame.WINDOWRESTORED, pygame.WINDOWMAXIMIZED, pygame.WINDOWSHOWN):
            self.shell.minimised = False
            self._compositor.window_spoiled()
        elif event.type == pygame.WINDOWDISPLAYCHANGED:
            self._refresh_rate = pacing.refresh_rate(event.display_index)
            self._compositor.window_spoiled()
        elif event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
            self._compositor.window_spoiled()
        else:
            return
        self.ui.redraw()

    def _is_idle_release(self, event: Event) -> bool:
        """A board acts on the press. If the release comes in the same frame, it needs no new layout."""
        held = self.ui.regions.find(self.ui.regions.held)
        return event.type == pygame.MOUSEBUTTONUP and not (held and (held.click or held.drag or held.release))

    def _shortcut(self, key: Key) -> bool:
        shell = self.shell
        if key.chord in commands.ANYWHERE:
            commands.ANYWHERE[key.chord](shell)
        elif key.chord == "escape":
            (shell.overlays[-1].close if shell.overlays else shell.scene.back)()
        elif shell.overlays:
            return shell.overlays[-1].key(key)
        elif shell.scene.key(key):
            pass
        elif key.chord == "f10":
            self.ui.regions.by_keyboard = True
            bar.open_menu(shell)
        elif key.chord in commands.SHORTCUTS:
            commands.SHORTCUTS[key.chord](shell)
        else:
            return False
        return True

    def _follow_window(self) -> None:
        if self.shell.settings.fullscreen != self._fullscreen:
            self._fullscreen = not self._fullscreen
            if self._fullscreen:
                self.window.set_fullscreen(desktop=True)
            else:
                self.window.set_windowed()
        ui, text_size = self.ui, self.shell.settings.text_size
        if text_size > self._text_size and not self._fullscreen:
            window.make_room(self.window, text_size)
        ui.surface = self.window.get_surface()
        if ui.surface.size != self._compositor.size:
            self._compositor = self._fit_window()
            self._resized_at = ui.time
        elif text_size != self._text_size:
            self._compositor = self._fit_window()
        elif self._resized_at is not None and ui.time - self._resized_at > _SIZE_SETTLES:
            self._remember_size()

    def _fit_window(self) -> Compositor:
        ui = self.ui
        density = ui.surface.width / max(1, self.window.size[0])
        self._text_size = self.shell.settings.text_size
        ui.scale = window.scale_for(ui.surface.size, density, self._text_size)
        ui.text_size = round(100 * ui.scale / window.scale_for(ui.surface.size, density))
        self._dispatcher.units_a_point = density / ui.scale
        PICTURES.reset(ui.surface.width * ui.surface.height)
        self.shell.notices.clear_bubble()
        self._stale = ui.dirty = True
        return Compositor(self.shell, self._moments)

    def _remember_size(self) -> None:
        if self._resized_at is not None and not self._fullscreen:
            self.shell.store.change(window=self.window.size)
        self._resized_at = None
