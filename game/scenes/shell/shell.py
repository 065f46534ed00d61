"""What every screen can reach: the stack of screens, the player's data, and the games."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from pygame import FRect

from game.ai.worker import Workers
from game.core.rng import SEED_LIMIT, Rng, fresh_seed
from game.net.address import DEFAULT_PORT
from game.scenes.shell.notices import Notices
from game.scenes.shell.scene import Overlay, Scene
from game.storage.settings import Settings
from game.storage.store import Store
from game.ui import i18n
from game.ui.audio import TRACKS
from game.ui.context import Ui
from game.ui.layout import around
from game.ui.window import system_language

if TYPE_CHECKING:
    from game.scenes.network.session import Session
    from game.scenes.play.kind import GameKind


class Network(NamedTuple):
    """How this run may use the network."""

    host: str | None = None
    """The only address that a hosted server listens on; None opens it to the local network."""
    discovery: bool = True
    port: int = DEFAULT_PORT


class Shell:
    def __init__(
        self,
        ui: Ui,
        store: Store,
        games: Sequence[GameKind],
        home: Callable[[Shell], Scene],
        language: str | None = None,
        seed: int | None = None,
        network: Network | None = None,
    ) -> None:
        """`language` holds until the player picks one; `seed` is the first game's, and fixes the rest."""
        self.ui, self.store = ui, store
        self.games = {kind.name: kind for kind in games}
        self.workers = Workers()
        self.notices = Notices()
        self.overlays: list[Overlay] = []
        self.network = network or Network()
        self.session: Session | None = None
        self.running = True
        self.forced_language = language
        self._home = home
        self._seeds = None if seed is None else Rng(seed)
        self._first_seed = None if seed is None else seed % SEED_LIMIT
        self._apply_settings()
        self.scenes = [home(self)]

    @property
    def scene(self) -> Scene:
        return self.scenes[-1]

    @property
    def settings(self) -> Settings:
        return self.store.settings

    @property
    def track(self) -> str:
        return self.settings.track if self.settings.track in TRACKS else next(iter(TRACKS))

    def change(self, **settings: object) -> None:
        if "language" in settings:
            self.forced_language = None
        self.store.change(**settings)
        self._apply_settings()

    def next_seed(self) -> int:
        if self._first_seed is not None:
            seed, self._first_seed = self._first_seed, None
            return seed
        return self._seeds.below(SEED_LIMIT) if self._seeds else fresh_seed()

    def push(self, scene: Scene) -> None:
        """Show a screen; Esc returns to the present one."""
        self._restack([*self.scenes, scene])

    def pop(self) -> None:
        if len(self.scenes) > 1:
            self._restack(self.scenes[:-1])

    def go(self, scene: Scene) -> None:
        """Show a screen; Esc returns to Home."""
        self._restack([self._home(self), scene])

    def go_home(self) -> None:
        self._restack([self._home(self)])

    def return_to(self, scene: Scene, above: Scene | None = None) -> None:
        """Close what covers an open screen, and perhaps show another over it."""
        self._restack([*self.scenes[: self.scenes.index(scene) + 1], *filter(None, [above])])

    def leave(self, then: Callable[[], None]) -> None:
        """Do something that ends the open screens, once the player has agreed to what that costs."""
        if self.session:
            self.session.confirm_closing(then)
        else:
            then()

    def open(self, overlay: Overlay) -> None:
        self.ui.audio.play("open")
        self.notices.clear_bubble()
        self.overlays.append(overlay)
        self.ui.redraw()

    def refuse(self, why: str, anchor: FRect | None = None) -> None:
        """Say why not, at the place of the attempt or else in the middle of the window."""
        self.ui.audio.play("refuse")
        self.notices.bubble(why, anchor or around(self.ui.bounds.center, 0))

    def quit(self) -> None:
        self.running = False

    def close(self) -> None:
        for scene in reversed(self.scenes):
            scene.close()
        if self.session:
            self.session.close()
        self.workers.close()
        self.store.close()

    def _restack(self, scenes: list[Scene]) -> None:
        left, self.scenes = [scene for scene in self.scenes if scene not in scenes], scenes
        self.overlays[:] = [overlay for overlay in self.overlays if overlay.lasting]
        self.notices.clear_bubble()
        self.ui.redraw()
        for scene in reversed(left):
            scene.close()

    def _apply_settings(self) -> None:
        settings = self.settings
        chosen = i18n.match_language([self.forced_language or settings.language or ""])
        i18n.set_language(chosen or system_language())
        self.ui.reduce_motion = settings.reduce_motion
        self.ui.audio.effects_volume = settings.effects_volume
        self.ui.audio.set_music(self.track if settings.music_on else None, settings.music_volume)
        self.ui.redraw()
