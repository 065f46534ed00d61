"""What Gomoku and tic-tac-toe share in the arcade: the choice of opponent and sides."""

from abc import abstractmethod
from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta
from pygame import FRect

from game.core.colour import Colour
from game.core.record import Player, Record
from game.rules.in_a_row import LARGEST_SIDE, VARIANTS, RowOptions, RowView, Rule
from game.rules.in_a_row.openings import OPENINGS, TOURNAMENT_SIDE, OpeningName
from game.scenes.games.base import BaseKind
from game.scenes.games.in_a_row.board import Diagram, draw_board
from game.scenes.games.in_a_row.look import Look
from game.scenes.games.in_a_row.names import LENGTH_NAMES, RULE_NAMES
from game.scenes.games.in_a_row.opening.names import opening_name
from game.scenes.play.opponent import RivalChoices, RivalSetup
from game.scenes.players.seats import two_players
from game.scenes.shell.stack import SceneStack
from game.scenes.wording import joined
from game.storage.library import Library
from game.table.table import Table
from game.ui.context import Ui
from game.ui.form import Form
from game.ui.i18n import _, ngettext, pgettext

if TYPE_CHECKING:
    from game.scenes.games.in_a_row.scene import RowScene
    from game.scenes.library.commentary import Commentary
    from game.scenes.library.reel import Reel

Side = Annotated[int, Meta(ge=3, le=LARGEST_SIDE)]

_SMALLEST_LABELLED = 320
"""A smaller board has no room for coordinates, numbers or forbidden points."""


class RowChoices(RivalChoices, frozen=True, kw_only=True):
    side: Literal[0, 1, "alternate"] = 0
    first: Literal[0, 1] = 0
    rule: Rule = "freestyle"
    opening: OpeningName = "free"
    width: Side
    height: Side
    length: Annotated[int, Meta(ge=3, le=6)] = 5
    take_backs: Literal[0, 3] | None = None
    custom: bool = False
    """Whether the sheet is being set by hand, even if it matches a ready one."""


class RowKind(BaseKind):
    can_review = True
    look: Look
    invitation: str
    """Said on its card until there is a result to show."""

    def draw_position(self, ui: Ui, rect: FRect, view: RowView) -> None:
        large = min(rect.size) >= _SMALLEST_LABELLED
        numbered = large and self.shell.settings.replay_numbers
        draw_board(ui, rect, self.look, Diagram(view, numbered=numbered, fouls=large, labelled=large))

    def describe(self, options: RowOptions) -> str:
        rule = RULE_NAMES[options.rule] if self.name == "gomoku" else LENGTH_NAMES[options.length]
        return joined(self.title, _(rule), opening_name(options.opening), f"{options.width}×{options.height}")

    def summary(self, library: Library) -> str:
        tally = library.tally(self.name)
        if tally.against_computer:
            return _("Won {won} of {played}").format(won=tally.won, played=tally.against_computer)
        if tally.played:
            return ngettext("{n} game played", "{n} games played", tally.played)
        return _(self.invitation)

    @abstractmethod
    def setup(self) -> "RowSetup": ...

    def side_name(self, seat: int, variant: str) -> str:
        """Where colours can change hands, they are no names for the players."""
        opening = variant.partition(" ")[2]
        if any(name == opening and rule.swaps for name, rule in OPENINGS.items()):
            return super().side_name(seat, variant)
        return self.look.side_name(Colour(seat))

    def scene(self, table: Table) -> "RowScene":
        from game.scenes.games.in_a_row.scene import RowScene

        return RowScene(self.shell, self, table, self.look)

    def review(self, record: Record) -> None:
        from game.scenes.games.in_a_row.review.scene import ReviewScene

        self.shell.push(ReviewScene(self.shell, self, self.look, record, self.play_on))

    def play_on(self, view: RowView, seat: int | None = None, players: tuple[Player, ...] = ()) -> None:
        """Asks for a side and a rival, and starts a game from a position that is not over.

        It suggests the seat, else the side to move; and the computer among `players`, else the usual one.
        """
        from game.scenes.games.in_a_row.play_from import PlayFromDialog

        setup, colour = self.setup(), view.turn if seat is None else view.colour_of(seat)
        level = next((one.level for one in players if one.level and one.level in setup.levels), setup.level)
        self.shell.open(PlayFromDialog(setup, self.look, view, colour, level))

    def commentary(self, shell: SceneStack, reel: "Reel") -> "Commentary":
        from game.scenes.games.in_a_row.replay import RowCommentary

        return RowCommentary(self.shell, self, reel, self.look)

    def keys(self) -> list[tuple[str, str]]:
        return [
            (_("Arrows"), _("Move the cursor")),
            (_("Enter, Space"), _("Make the move")),
            ("Ctrl+Z", _("Undo")),
            (_("Right-click"), _("Undo")),
            ("Ctrl+Y", _("Redo")),
            ("H", _("Hint")),
            ("N", _("Number the moves")),
            (_("Page Up, Page Down"), _("Look at earlier moves")),
        ]


class RowSetup(RivalSetup[RowChoices]):
    kind: RowKind

    @property
    def _against_computer(self) -> bool:
        return self.choices.opponent == "computer"

    @property
    def alternates(self) -> bool:
        return self.choices.side == "alternate"

    @property
    def _sides(self) -> dict[object, str]:
        return {colour.value: self.kind.look.side_name(colour) for colour in Colour}

    @property
    def white_may_start(self) -> bool:
        """Fouls belong to Black, so under a rule that has them Black starts, as in every opening."""
        return not VARIANTS[self.choices.rule].fouls and self.choices.opening == "free"

    def options(self) -> RowOptions:
        choices = self.choices
        first = choices.first if self.white_may_start else 0
        any_board = OPENINGS[choices.opening].any_board
        size = (choices.width, choices.height) if any_board else (TOURNAMENT_SIDE, TOURNAMENT_SIDE)
        return RowOptions(*size, choices.length, choices.rule, first, choices.opening)

    def players(self) -> tuple[Player, ...]:
        if not self._against_computer:
            return two_players(self.shell)
        pair = (Player(), Player(level=self.level))
        played = self.shell.store.library.tally(self.kind.name).against_computer
        return pair[::-1] if (played % 2 if self.alternates else self.choices.side) else pair

    def take_back_limit(self) -> int | None:
        return self.choices.take_backs

    def draw_preview(self, ui: Ui, rect: FRect) -> None:
        self.kind.look.draw_ground(ui, rect, self.options().grid)

    def draw_players(self, form: Form) -> None:
        self.draw_opponent(form)
        if self._against_computer and not self.networked:
            label, sides = _("Your side"), self._sides
            if OPENINGS[self.choices.opening].swaps:
                label, sides = _("Who starts"), {0: _("You"), 1: self.kind.level_name(self.level)}
            sides |= {"alternate": _("Alternate")}
            form.choice("side", label, sides, self.choices.side, self.setter("side"))

    def draw_turns(self, form: Form) -> None:
        if self.networked:
            return
        if self.white_may_start:
            form.choice("first", _("Who starts"), self._sides, self.choices.first, self.setter("first"))
        limits = {None: pgettext("take-backs", "Any"), 3: _("Three"), 0: pgettext("take-backs", "None")}
        form.choice(
            "undo", _("Take-backs in a row"), limits, self.choices.take_backs, self.setter("take_backs")
        )
        warns = self.shell.settings.warn_of_threats
        form.switch("warn", _("Warn me of threats"), warns, lambda on: self.shell.change(warn_of_threats=on))
        form.note(_("For beginners. A warning counts as a hint."))

    @property
    def more_summary(self) -> str:
        limits = {None: _("undo on"), 3: _("undo ×3"), 0: _("no undo")}
        size = opening_name(self.choices.opening) or f"{self.choices.width}×{self.choices.height}"
        return size if self.networked else f"{size} · {limits[self.choices.take_backs]}"
