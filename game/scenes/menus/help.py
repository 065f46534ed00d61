"""The illustrated rules, the keys, and the credits."""

from collections.abc import Hashable
from functools import partial

from game import __version__
from game.scenes.shell.dialogs import Dialog
from game.scenes.shell.shell import Shell
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _
from game.ui.keys import shortcut_label
from game.ui.layout import Stack, around, columns, inset


class _GameHelp(Dialog):
    """Help with a tab for each game."""

    width = 880

    def __init__(self, shell: Shell, game: str) -> None:
        super().__init__(shell)
        self.shell = shell
        self.game = self._first_tab = game

    def draw_tabs(self, ui: Ui, body: Stack) -> None:
        titles = {name: kind.title for name, kind in self.shell.games.items()}
        widgets.segmented(ui, "game", body.top(theme.CONTROL_HEIGHT, 22), titles, self.game, self._choose)

    def _choose(self, game: str) -> None:
        self.game = game


class RulesDialog(_GameHelp):
    def __init__(self, shell: Shell, game: str) -> None:
        super().__init__(shell, game)
        chapters = self._chapters()
        self._page = chapters.index(shell.scene.chapter) if shell.scene.chapter in chapters else 0

    @property
    def shown_page(self) -> Hashable:
        return self.game, self._page

    def _chapters(self) -> list[str]:
        return list(dict.fromkeys(lesson.chapter for lesson in self.shell.games[self.game].lessons()))

    def _choose(self, game: str) -> None:
        self.game, self._page = game, 0

    def _turn_to(self, page: int) -> None:
        self._page = page

    @property
    def title(self) -> str:
        return _("How to play")

    def draw_body(self, ui: Ui, body: Stack) -> None:
        self.draw_tabs(ui, body)
        chapters = self._chapters()
        lessons = [
            one for one in self.shell.games[self.game].lessons() if one.chapter == chapters[self._page]
        ]
        if len(chapters) > 1:
            row = around(body.top(38, 12).move(0, -10).center, 140 * len(chapters), 38)
            widgets.segmented(ui, "chapter", row, dict(enumerate(chapters)), self._page, self._turn_to)
        bottom = body.rest.y
        for rect, lesson in zip(columns(body.rest, len(lessons), 24), lessons, strict=True):
            column = Stack(rect)
            side = min(rect.width, 220, ui.bounds.height - 380)
            picture = around(column.top(side, 14).center, side)
            ui.still((self.game, lesson.title), picture, partial(lesson.draw, ui), margin=12)
            ui.paragraph(lesson.title, column, theme.SUBHEADING, "centre", gap=2)
            ui.paragraph(lesson.text, column, theme.NOTE.sized(14.5), "centre")
            bottom = max(bottom, column.rest.y)
        body.top(bottom - body.rest.y)


class KeysDialog(_GameHelp):
    @property
    def title(self) -> str:
        return _("Keys")

    def draw_body(self, ui: Ui, body: Stack) -> None:
        self.draw_tabs(ui, body)
        everywhere = [
            ("Tab", _("Next control")),
            ("Esc", _("Close, or go back")),
            ("F10", _("Open the menu")),
            ("Ctrl+N", _("New game")),
            ("Ctrl+S", _("Save to a file")),
            ("Ctrl+E", _("Export the game")),
            ("Ctrl+O", _("Open a file")),
            ("Ctrl+V", _("Paste a game")),
            ("M", _("Music on or off")),
            ("F1", _("How to play")),
            ("F11", _("Full screen")),
        ]
        own = self.shell.games[self.game].keys()
        if self.shell.session and self.shell.games[self.game].networked_for_two:
            own = [
                *own,
                ("C", _("Open the chat")),
                ("Ctrl+Enter", _("Accept an offer")),
                ("Ctrl+D", _("Decline it")),
            ]
        here = self.shell.scene.keys() if self.game == self._first_tab else []
        first = (_("On this screen"), here) if here else (_("In this game"), own)
        groups = (first, (_("Everywhere"), everywhere))
        for rect, (heading, keys) in zip(columns(body.rest, (1.2, 1), 28), groups, strict=True):
            column = Stack(rect)
            widgets.caption(ui, heading, column.top(20, 10))
            caps = (
                max(ui.text_width(shortcut_label(key), theme.STRONG.sized(14)) for key, _meaning in keys) + 24
            )
            for key, meaning in keys:
                row = Stack(column.top(36, 2))
                cap = inset(row.left(caps, 14), 0, 3)
                ui.box(cap, theme.CONTROL, 8, theme.OUTLINE)
                ui.text(shortcut_label(key), inset(cap, 6, 0), theme.STRONG.sized(14), "centre")
                ui.text(meaning, row.rest)
        body.top(30 + 38 * max(len(keys) for _heading, keys in groups))


class AboutDialog(Dialog):
    width = 580

    @property
    def title(self) -> str:
        return _("About Quadrille")

    def draw_body(self, ui: Ui, body: Stack) -> None:
        head = Stack(body.top(88, 20))
        ui.sprite("sprites/app-icon", head.left(88, 18))
        ui.text(f"Quadrille {__version__}", head.top(50).move(0, 6), theme.HEADING)
        ui.text(_("Four classics of squared paper"), head.top(24), theme.NOTE)
        for heading, text in (
            (_("The game"), _("Code, art and music are our own, under the MIT licence.")),
            (
                _("Fonts"),
                _(
                    "Nunito by The Nunito Project Authors, Noto Sans CJK by Adobe and Noto Color Emoji "
                    "by Google, under the SIL Open Font License 1.1."
                ),
            ),
            (
                _("Instruments"),
                _("The FluidR3 soundfont by Frank Wen and Toby Smithe, under the MIT licence."),
            ),
            (_("Built with"), "pygame-ce (LGPL 2.1), SDL (zlib), pymunk (MIT), Numba (BSD)"),
            (_("Translations"), _("Written by a language model.")),
        ):
            widgets.caption(ui, heading, body.top(20))
            ui.paragraph(text, body, theme.BODY.sized(15), gap=12)
