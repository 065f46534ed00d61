"""The stack of screens, with what they share: the player's data, the games and the network."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from game.core.rng import SEED_LIMIT, Rng, fresh_seed
from game.net.address import DEFAULT_PORT
from game.progress.catch_up import CatchUp
from game.progress.tracker import Progress
from game.scenes.shell.games import Games, MakeKind, OffHome
from game.scenes.shell.loading import after_replay
from game.scenes.shell.stack import Scene, SceneStack
from game.storage.settings import Settings
from game.storage.store import Store
from game.ui import i18n, theme
from game.ui.context import Ui
from game.ui.music import HOME_TRACK, TRACKS
from game.ui.window import system_language

if TYPE_CHECKING:
    from game.ai.contract import Handicap
    from game.ai.worker import Workers


class Network(NamedTuple):
    """How this run may use the network."""

    host: str | None = None
    """The only address that a hosted server listens on; None opens it to the local network."""
    discovery: bool = True
    port: int = DEFAULT_PORT


class Connection(ABC):
    """A visit to a server, as the screens outside it see it."""

    @property
    @abstractmethod
    def playing(self) -> bool: ...

    @property
    @abstractmethod
    def warning(self) -> str:
        """A few words for the menu bar, for as long as something is wrong."""

    @abstractmethod
    def update(self, dt: float) -> None: ...

    @abstractmethod
    def new_room(self) -> None:
        """New game, on a server."""

    @abstractmethod
    def confirm_closing(self, then: Callable[[], None]) -> None:
        """Ends the visit, asking first if that costs this player a game."""

    @abstractmethod
    def close(self) -> None: ...


class Hosting(ABC):
    """The player's own server, as the screens outside the network see it."""

    @property
    @abstractmethod
    def guests(self) -> int: ...

    @property
    @abstractmethod
    def in_background(self) -> bool:
        """Whether it runs while the player is elsewhere."""

    @abstractmethod
    def update(self) -> None: ...

    @abstractmethod
    def open_lobby(self) -> None: ...

    @abstractmethod
    def stop(self) -> None:
        """For good, asking first if it has guests."""

    @abstractmethod
    def confirm_exit(self, then: Callable[[], None]) -> None:
        """Before the window closes, which stops the server until the next start."""

    @abstractmethod
    def close(self) -> None: ...


class Shell(SceneStack):
    def __init__(
        self,
        ui: Ui,
        store: Store,
        games: Sequence[MakeKind | OffHome],
        home: Callable[["Shell"], Scene],
        language: str | None = None,
        seed: int | None = None,
        network: Network | None = None,
    ) -> None:
        """`language` holds until the player picks one; `seed` is the first game's, and fixes the rest."""
        super().__init__(ui)
        self.store = store
        self.progress = Progress(store)
        self.catch_up = CatchUp(store, self.progress)
        self.games = Games(self, games)
        self._workers: Workers | None = None
        self.network = network or Network()
        self.session: Connection | None = None
        self.hosting: Hosting | None = None
        self.running = True
        self.forced_language = language
        self._home = home
        self._seeds = None if seed is None else Rng(seed)
        self._first_seed = None if seed is None else seed % SEED_LIMIT
        self._apply_settings()
        self.scenes = [home(self)]

    @property
    def settings(self) -> Settings:
        return self.store.settings

    @property
    def workers(self) -> "Workers":
        from game.ai.worker import Workers

        self._workers = self._workers or Workers()
        return self._workers

    def take_handicap(self) -> "Handicap | None":
        return self._workers.take_handicap() if self._workers else None

    @property
    def track(self) -> str:
        """The player's choice, or else the piece of the topmost screen over Home that has one."""
        if self.settings.track in TRACKS:
            return self.settings.track
        for scene in reversed(self.scenes[1:]):
            if scene.track:
                return scene.track
            if scene.game:
                return self.games[scene.game].track_for(scene.game_options)
        return HOME_TRACK

    def update_music(self, dt: float) -> None:
        settings = self.settings
        audible = settings.music_on and not settings.muted
        self.ui.audio.music.set(self.track if audible else None, settings.music_volume)
        self.ui.audio.update(dt)

    def change(self, **settings: object) -> None:
        if "language" in settings:
            self.forced_language = None
        if settings.get("music_on"):
            settings["muted"] = False  # Whoever asks for music wants to hear it.
        self.store.change(**settings)
        self._apply_settings()

    def next_seed(self) -> int:
        if self._first_seed is not None:
            seed, self._first_seed = self._first_seed, None
            return seed
        return self._seeds.below(SEED_LIMIT) if self._seeds else fresh_seed()

    def go(self, scene: Scene) -> None:
        """Show a screen; Esc returns to Home."""
        self._restack([self._home(self), scene])

    def go_home(self) -> None:
        self._restack([self._home(self)])

    def resume(self, game_id: str) -> None:
        """Go on with a game from the library."""

        def start() -> None:
            if record := self.store.library.load(game_id):
                self.games[record.game].start(record, game_id)
            else:
                self.go_home()  # The library reports why, and Home stops offering the game.

        after_replay(self, self.store.library.shelf.peek(game_id), start)

    def leave(self, then: Callable[[], None]) -> None:
        """Do something that ends the open screens, once the player has agreed to what that costs."""
        if self.session:
            self.session.confirm_closing(then)
        else:
            then()

    def quit(self) -> None:
        self.running = False

    def close(self) -> None:
        for scene in reversed(self.scenes):
            scene.close()
        if self.session:
            self.session.close()
        if self.hosting:
            self.hosting.close()
        if self._workers:
            self._workers.close()
        self.ui.audio.music.close()
        self.store.close()

    def _apply_settings(self) -> None:
        settings = self.settings
        chosen = i18n.match_language([self.forced_language or settings.language or ""])
        i18n.set_language(chosen or system_language())
        self.ui.theme = theme.load(settings.theme)
        self.ui.reduce_motion = settings.reduce_motion
        self.ui.audio.effects_volume = 0 if settings.muted else settings.effects_volume
        self.ui.redraw()
