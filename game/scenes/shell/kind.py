"""What the arcade needs to know to offer a game: its words, its pictures, and the ways to its screens."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec import Struct
from pygame import FRect

from game.ai.cast import NAMES, Rival, rival_for
from game.ai.engine_list import engine_name
from game.core.record import Record
from game.core.rules import Outcome
from game.rules.catalogue import AnyMatch, has_rooms, is_duel, rules_for
from game.scenes.shell.stack import Scene, SceneStack
from game.storage.library import Entry, Library
from game.table.table import Table
from game.ui.context import Ui
from game.ui.i18n import _, ngettext, number
from game.ui.music import HOME_TRACK

if TYPE_CHECKING:
    from game.core.tree import Node
    from game.rules.study import Study


class Lesson(NamedTuple):
    """One picture of a game's rules, with its words."""

    title: str
    text: str
    draw: Callable[[Ui, FRect], None]
    chapter: str = ""
    """The title of its page in Help, for a game with several modes."""


class Mode(NamedTuple):
    """A way to play that is on the game's card. The likeliest come first."""

    key: str
    title: str
    open: Callable[[], None]
    rare: bool = False
    """Whether it is under More even if the card has room."""


class Suggestion(NamedTuple):
    """The next rival to beat, for a game's card."""

    rival: Rival
    text: str
    play_label: str
    """For Play, which says so if the player has chosen somebody else."""
    accept: Callable[[], None]


class RoomPurpose(NamedTuple):
    """What a game for two is being set up for, if not for a new room."""

    heading: str
    label: str
    """Of the button that ends the set-up."""
    use: Callable[["GameKind", Struct], None]


class GameKind(ABC):
    name: str
    """As in the catalogue of rules, and on the command line."""
    refusals: Mapping[str, str] = MappingProxyType({})
    """Its own words for refusal codes, marked with `N_`."""
    boards_across = 1
    """How many square boards a whole position takes, side by side."""
    art_focus = 0.5
    """How far down its picture is what a low card must show."""
    can_review: bool = False
    """Whether `review` has something to show."""
    can_study = False
    """Whether it has a study board."""
    scores_wins = False
    """Whether a score is what a win has cost, so that the lowest is best."""
    track = HOME_TRACK
    """Its piece of music."""

    @property
    def networked(self) -> bool:
        """Whether a server has rooms for it."""
        return has_rooms(self.name)

    @property
    def networked_for_two(self) -> bool:
        return self.networked and rules_for(self.name).seats == 2

    @property
    def timed(self) -> bool:
        """Whether those rooms can have clocks."""
        return is_duel(self.name) and not rules_for(self.name).time_limit

    @property
    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def draw_art(self, ui: Ui, rect: FRect) -> None:
        """Its square picture at Home."""

    def draw_emblem(self, ui: Ui, rect: FRect) -> None:
        """That picture at any size, painted once."""
        ui.still(f"emblem {self.name}", rect, lambda place: self.draw_art(ui, place), margin=12)

    def describe(self, options: Any) -> str:
        """The title, and what these options make of the game."""
        return self.title

    def track_for(self, options: Any) -> str:
        """`options` is None on a screen that has none."""
        return self.track

    def progress_text(self, progress: int) -> str:
        """How far a room's game has come."""
        return _("move {number}").format(number=progress + 1)

    @abstractmethod
    def draw_position(self, ui: Ui, rect: FRect, view: Any) -> None:
        """Any view of the game, at rest and taking no input, from a thumbnail to a full board."""

    def own_first(self, view: Any, seat: int | None) -> Any:
        """For `draw_position`, if each seat has a board and a view does not say whose it is."""
        return view

    @abstractmethod
    def summary(self, library: Library) -> str:
        """A line about the player's results."""

    @abstractmethod
    def lessons(self) -> list[Lesson]: ...

    @abstractmethod
    def keys(self) -> list[tuple[str, str]]: ...

    def modes(self) -> list[Mode]:
        return []

    def suggestion(self) -> Suggestion | None:
        return None

    def continue_label(self, entry: Entry) -> str:
        return _("Continue")

    def level_name(self, level: str) -> str:
        rival = rival_for(self.name, level)
        return _(NAMES[rival]) if rival else engine_name(level) or _("Computer")

    def side_name(self, seat: int, variant: str) -> str:
        return _("Player {number}").format(number=seat + 1)

    def variant_name(self, variant: str) -> str:
        """For a variant as its rules name it; nothing if it is not worth saying."""
        return ""

    def length_text(self, moves: int, variant: str = "") -> str:
        """How long a stored game is."""
        return ngettext("{n} move", "{n} moves", moves)

    def result_text(self, outcome: Outcome, score: int | None) -> str:
        """How a game for one ended; nothing if its points say it."""
        return ""

    @property
    def review_title(self) -> str:
        return _("Review")

    @property
    def score_title(self) -> str:
        """Over the plot of its scores."""
        return _("Scores")

    def bests(self, library: Library) -> dict[str, str]:
        """The player's best scores, each with what it is the best of."""
        scores = sorted(library.shelf.best_scores(self.name).items(), key=lambda pair: pair[1])
        return {self.variant_name(variant) or _("Score"): number(best) for variant, best in scores}

    def saved(self, game_id: str, record: Record, match: AnyMatch) -> None:  # noqa: B027
        """Called after each autosave, for a game that keeps more than its record."""

    # The screens stand above this module; `games/base.py` opens them for every game.

    @abstractmethod
    def play(self) -> None:
        """A new game at once, as it was last set up."""

    def invite(self) -> None:
        """Play at Home. A game may first ask a newcomer something."""
        self.play()

    @abstractmethod
    def set_up(self) -> None:
        """The options of a new game, over the present screen."""

    @abstractmethod
    def start(self, record: Record, game_id: str | None = None, keep: bool = False) -> None:
        """Play on from a record. With `keep`, an unfinished game enters the library at once."""

    @abstractmethod
    def rematch(self, record: Record, level: str | None = None) -> None:
        """The same game again; against another level, it starts a new series."""

    @abstractmethod
    def replay(self, record: Record, autoplay: bool = True) -> None:
        """Over the present screen. It plays from the start, or else rests at the end."""

    @abstractmethod
    def commentary(self, shell: SceneStack, reel: Any) -> Any:
        """The library's `Commentary` on a `Reel`: what the replay shows of each position."""

    def review(self, record: Record) -> None:  # noqa: B027
        """The coach's review of a game, over the present screen."""

    def study(self, study: "Study", node: "Node | None" = None, study_id: str | None = None) -> None:  # noqa: B027
        """The study board, over the present screen, at a node or else the root. A stored study has an id."""

    def study_game(self, record: Record, moves_shown: int | None = None) -> None:  # noqa: B027
        """A new study of a game, after so many of its moves or else at its end."""

    @abstractmethod
    def usual_options(self) -> Struct:
        """Those that its set-up of a room opens with."""

    @abstractmethod
    def set_up_room(self, purpose: RoomPurpose | None = None) -> None:
        """The options of a new room, with this game chosen."""

    @abstractmethod
    def create_room(self, options: Struct) -> None: ...

    @abstractmethod
    def room_scene(self, table: Table) -> Scene:
        """The screen of a game on the server that is being visited."""
