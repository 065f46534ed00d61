"""What the replay shows of a position. A game may tell more through `GameKind.commentary`."""

from collections.abc import Mapping
from functools import partial

from pygame import FRect

from game.scenes.library import wording
from game.scenes.library.reel import Reel
from game.scenes.library.transport import Transport, transport_keys
from game.scenes.shell.kind import GameKind
from game.scenes.shell.stack import SceneStack
from game.scenes.wording import ENDINGS
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _, number
from game.ui.keys import Key
from game.ui.layout import Stack, inset
from game.ui.motion import clamp
from game.ui.regions import Region

_ROW = 32


class Commentary:
    """The board as its game draws it, and a list of the moves."""

    seconds = 0.8
    """Autoplay's time for a move."""
    least_notes_height = 0

    def __init__(self, shell: SceneStack, kind: GameKind, reel: Reel) -> None:
        self.shell, self.kind, self.reel = shell, kind, reel
        self.transport = Transport(shell.ui, self.last, 0, self._moved, self.seconds)

    @property
    def last(self) -> int:
        return self.reel.last

    @property
    def position(self) -> int:
        return self.transport.position

    @property
    def moves_shown(self) -> int:
        return self.position

    def move_number(self, position: int) -> int:
        """How many moves were made up to it. A resignation is a step of the replay, but no move."""
        return min(position, self.last - bool(wording.ending(self.reel.outcome)))

    @property
    def shows_review(self) -> bool:
        """Whether the review is part of this replay, and on show."""
        return False

    def keys(self) -> list[tuple[str, str]]:
        return transport_keys()

    def name(self, seat: int) -> str:
        reel = self.reel
        return wording.player_name(self.kind, reel.record.players, seat, reel.rules.variant(reel.options))

    def sound(self) -> str:
        """For a single step on to the present position."""
        return "step"

    def marks(self) -> Mapping[int, theme.Colour]:
        """Positions to point out on the scrubber."""
        return {}

    def update(self, dt: float) -> None:
        self.transport.update(dt)

    def key(self, key: Key) -> bool:
        return self.transport.key(key)

    def close(self) -> None:
        """The replay has been left."""

    def draw_board(self, ui: Ui, rect: FRect) -> None:
        self.kind.draw_position(ui, rect, self.reel.view(self.position))

    def draw_notes(self, ui: Ui, rect: FRect) -> None:
        ui.card(rect)
        rows = Stack(inset(rect, 12, 14))
        count = f"{number(self.move_number(self.position))} / {number(self.move_number(self.last))}"
        self.draw_tools(ui, head := Stack(rows.top(24, 6)))
        widgets.caption(ui, _("Moves"), inset(head.rest, 10, 0), count)
        if (score := self.reel.score(self.position)) is not None:
            name, value = self.score_caption(score)
            widgets.caption(ui, name, inset(rows.top(24, 6), 10, 0), value)
        ui.add(Region("moves", rows.rest, wheel=self.transport.turn_wheel, focusable=False))
        room = int(rows.rest.height // _ROW)
        first = int(clamp(self.position - room // 2, 1, max(1, self.last - room + 1)))
        # The list holds still under the pointer, so that the move that was clicked stays there.
        shown = ui.remember("first move", lambda: [first])
        if not shown[0] <= max(1, self.position) < shown[0] + room:
            shown[0] = first
        for position in range(shown[0], min(shown[0] + room, self.last + 1)):
            self._draw_move(ui, rows.top(_ROW), position)

    def draw_tools(self, ui: Ui, head: Stack) -> None:
        """A game's own small buttons, taken from the heading of the moves."""

    def score_caption(self, score: int) -> tuple[str, str]:
        return _("Score"), number(score)

    def move_text(self, position: int) -> str:
        """The move that led to this position. Until a secret game ends, its moves are secrets too."""
        text = self.reel.record.moves[position - 1].text
        if text in ENDINGS:
            return _(ENDINGS[text])
        return "" if self.reel.rules.secret and not self.reel.outcome else text

    def _draw_move(self, ui: Ui, rect: FRect, position: int) -> None:
        go = partial(self.transport.go, position)
        widgets.list_row(ui, f"move {position}", rect, go, position == self.position)
        ui.regions.all[-1].focusable = False  # The arrows step through the moves.
        ink = theme.TEXT if position <= self.position else theme.DISABLED
        cells, style = Stack(inset(rect, 10, 0)), theme.NOTE.sized(14)
        count = self.move_number(position)
        numeral = number(count) if count > self.move_number(position - 1) else ""
        ui.text(numeral, cells.left(ui.text_width(number(self.last), style), 14), style, "right")
        text, style = self.move_text(position), theme.STRONG.sized(15).tinted(ink)
        if len(self.reel.record.players) > 1:
            ui.text(
                text, cells.right(min(ui.text_width(text, style), cells.rest.width * 0.6), 8), style, "right"
            )
            name = self.name(self.reel.record.moves[position - 1].seat)
            ui.text(name, cells.rest, theme.BODY.sized(15).tinted(ink))
        else:
            ui.text(text, cells.rest, style)

    def _moved(self, before: int) -> None:
        transport = self.transport
        if transport.position == before + 1 and (transport.speed <= 2 or not transport.playing):
            self.shell.ui.audio.play(self.sound())
        elif not transport.playing:
            self.shell.ui.audio.play("step")
