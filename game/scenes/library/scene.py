"""Your games: the stored games, the results, the medals and the studies, a page for each."""

from collections.abc import Callable, Hashable
from typing import Literal

from pygame import FRect

from game.core.record import Record
from game.scenes.library.games import GamesPage
from game.scenes.library.medals import draw_medals
from game.scenes.library.results import ResultsPage
from game.scenes.library.studies import StudiesPage
from game.scenes.shell.shell import Shell
from game.scenes.shell.stack import Scene
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _, pgettext
from game.ui.keys import Key
from game.ui.layout import Stack, around, inset

Page = Literal["games", "results", "medals", "studies"]

_WIDEST, _PAGES = 1280, 430


class LibraryScene(Scene):
    least_height = 0
    has_time = True

    def __init__(self, shell: Shell, page: Page = "games") -> None:
        super().__init__(shell)
        self.shell, self._page = shell, page
        self._games, self._results = GamesPage(shell), ResultsPage(shell)
        self._studies = StudiesPage(shell)
        self.listing = self._games.listing

    @property
    def shown_page(self) -> Hashable:
        return self._page

    @property
    def title(self) -> str:
        return _("Your games")

    @property
    def reopener(self) -> Callable[[Record], None]:
        return lambda _record: self.shell.push(LibraryScene(self.shell))

    def record(self) -> Record | None:
        return self._games.record() if self._page == "games" else None

    def keys(self) -> list[tuple[str, str]]:
        games = [(_("Arrows"), _("Choose a game")), (_("Enter, Space"), _("Continue or replay it"))]
        studies = [(_("Enter, Space"), _("Open")), ("F2", _("Give it a name"))]
        return [
            *(studies if self._page == "studies" else games),
            ("Delete", pgettext("library", "Delete")),
            ("Ctrl+Z", _("Undo")),
        ]

    def update(self, dt: float) -> None:
        self.game = self._games.only_game
        if not self.shell.overlays:
            self.listing.update()

    def key(self, key: Key) -> bool:
        return (
            self._studies.key(key)
            if self._page == "studies"
            else self._page == "games" and self._games.key(key)
        )

    def _turn_to(self, page: Page) -> None:
        self._page = page

    def draw(self, ui: Ui, area: FRect) -> None:
        room = inset(area, 32, 20) if area.height > 600 else inset(area, 22, 10)
        page = Stack(around(room.center, min(room.width, _WIDEST), room.height))
        head = Stack(page.top(theme.CONTROL_HEIGHT, 16))
        widgets.back_button(ui, head, self.back)
        pages: dict[Page, str] = {
            "games": pgettext("library", "Games"),
            "results": _("Results"),
            "medals": _("Medals"),
            "studies": _("Studies"),
        }
        widgets.segmented(ui, "page", head.right(_PAGES, 16), pages, self._page, self._turn_to)
        head.left(ui.text(self.title, head.rest, theme.HEADING.sized(32)).width, 16)
        if self._page in ("results", "medals") and not self.shell.catch_up.done:
            ui.text(_("Counting your earlier games…"), head.rest, theme.NOTE, "right")
        if self._page == "results":
            ui.need_height(Scene.least_height)
            self._results.draw(ui, page)
        elif self._page == "medals":
            standings = ui.remember(f"medals {self.shell.catch_up.done}", self.shell.progress.medals)
            draw_medals(ui, page, standings, self.shell.games)
        elif self._page == "studies":
            self._studies.draw(ui, page)
        else:
            self._games.draw(ui, page)
