"""The one screen that replays any game."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.core.record import Record
from game.rules.catalogue import replay
from game.scenes.exchange import studying
from game.scenes.exchange.export import export
from game.scenes.library import wording
from game.scenes.library.commentary import Commentary
from game.scenes.library.reel import Reel
from game.scenes.library.transport import SCRUBBER_HEIGHT
from game.scenes.play.faces import draw_rival
from game.scenes.shell.buttons import Button, draw_buttons
from game.scenes.shell.shell import Shell
from game.scenes.shell.stack import Scene
from game.scenes.wording import help_mark, joined
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _
from game.ui.keys import Key
from game.ui.layout import Stack, around, board_and_panel, inset

_NARROW_PANEL = 310


class ReplayScene(Scene):
    least_height = 0

    def __init__(self, shell: Shell, record: Record, autoplay: bool) -> None:
        """It plays from the start, or else rests at the end."""
        super().__init__(shell)
        self.shell = shell
        self.kind, self.game = shell.games[record.game], record.game
        self.reel = Reel(record)
        self.reel.advance()
        self.commentary: Commentary = self.kind.commentary(shell, self.reel)
        self.transport = self.commentary.transport
        self.transport.playing = autoplay and self.transport.last > 0
        self.transport.position = 0 if autoplay else self.transport.last
        self._can_keep = self.reel.outcome is not None and not shell.store.library.shelf.id_of(record)
        self._kept = False

    @property
    def title(self) -> str:
        return joined(self.kind.describe(self.reel.options), _("Replay"))

    @property
    def game_options(self) -> object:
        return self.reel.options

    @property
    def reopener(self) -> Callable[[Record], None]:
        return partial(self.kind.replay, autoplay=False)

    def record(self) -> Record:
        return self.reel.record

    def moves_shown(self) -> int | None:
        return self.commentary.moves_shown

    def keys(self) -> list[tuple[str, str]]:
        return self.commentary.keys()

    def update(self, dt: float) -> None:
        self.commentary.update(0 if self.shell.overlays else dt)

    def key(self, key: Key) -> bool:
        return self.commentary.key(key)

    def close(self) -> None:
        self.commentary.close()

    def draw(self, ui: Ui, area: FRect) -> None:
        if self.kind.boards_across > 1:
            ui.need_height(Scene.least_height)
        board, side = self._lay_out(area)
        self.commentary.draw_board(ui, board)
        panel = Stack(side)
        self._draw_head(ui, panel.top(78, 14))
        if self._can_keep:
            label, icon = (_("Kept"), "check") if self._kept else (_("Keep this game"), "save")
            place = panel.top(theme.CONTROL_HEIGHT, 14)
            widgets.button(ui, "keep", place, label, self._keep, icon=icon, enabled=not self._kept)
        actions = [Button("export", _("Export"), partial(export, self.shell))]
        if self.kind.can_study:
            actions.append(Button("study", _("Study"), partial(studying.study, self.shell)))
        if self.kind.can_review and self.reel.last:
            review = Button("review", self.kind.review_title, self._review, "accent")
            actions.insert(0, review._replace(enabled=not self.commentary.shows_review))
        foot = panel.bottom(theme.CONTROL_HEIGHT + 2, 14)
        self.transport.draw_buttons(ui, panel.bottom(theme.CONTROL_HEIGHT, 10))
        self.transport.draw_scrubber(ui, panel.bottom(SCRUBBER_HEIGHT, 12), self.commentary.marks())
        draw_buttons(ui, foot, actions)
        if least := self.commentary.least_notes_height:
            ui.need_height(area.height - panel.rest.height + least)
        self.commentary.draw_notes(ui, panel.rest)

    def _lay_out(self, area: FRect) -> tuple[FRect, FRect]:
        if self.kind.boards_across == 1:
            return board_and_panel(area)
        room = inset(area, 20)
        row = Stack(around(room.center, min(room.width, 1700), min(room.height, 900)))
        panel = row.right(_NARROW_PANEL, 22)
        return row.rest, panel

    def _draw_head(self, ui: Ui, rect: FRect) -> None:
        ui.card(rect)
        row, reel, players = Stack(inset(rect, 12, 14)), self.reel, self.reel.record.players
        back = around(row.left(38, 6).center, 38, 44)
        widgets.button(ui, "leave", back, "", self.back, "bare", "left", tip=_("Back"))
        draw_rival(ui, row, self.kind.name, players, 46)
        variant = reel.rules.variant(reel.options)
        names = (
            wording.company(self.kind, players, variant) or self.kind.variant_name(variant) or self.kind.title
        )
        ui.text(names, row.top(27), theme.SUBHEADING)
        text, colour = wording.verdict(self.kind, players, reel.outcome, reel.score(reel.last), variant)
        mark = help_mark(reel.record.used_undo, reel.record.used_hint) if reel.score(reel.last) else ""
        ui.text(joined(text, wording.ending(reel.outcome), mark), row.rest, theme.NOTE.tinted(colour))

    def _keep(self) -> None:
        if not self._kept:
            self._kept = True
            self.shell.store.library.save(None, self.record(), replay(self.record()), played_here=False)
            self.shell.notices.toast(_("It is now in Your games."))

    def _review(self) -> None:
        self.transport.playing = False
        self.kind.review(self.reel.record)
