"""The opening rules in the set-up and in Help."""

from collections.abc import Callable
from typing import NamedTuple

from pygame import FRect

from game.rules.in_a_row import GOMOKU, RowOptions, Rule
from game.rules.in_a_row.openings import OpeningName
from game.scenes.games.in_a_row.board import Diagram, draw_board, draw_sketch
from game.scenes.games.in_a_row.look import Look
from game.scenes.games.in_a_row.opening.names import OPENING_NAMES
from game.scenes.shell.kind import Lesson
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.form import Form
from game.ui.i18n import N_, _


class _Offered(NamedTuple):
    about: str
    """Marked with `N_`."""
    rule: Rule | None = None
    """The one that tournaments play it with."""


_OFFERED: dict[OpeningName, _Offered] = {
    "free": _Offered(N_("An empty board. It favours whoever starts.")),
    "balanced": _Offered(N_("Three stones are dealt, in an even position.")),
    "swap2": _Offered(N_("One player places three stones, and the other picks a colour."), "standard"),
    "soosyrv-8": _Offered(N_("Renju, with two swaps and up to eight fifth moves."), "renju"),
    "taraguchi-10": _Offered(N_("Renju, with a swap after each of the first five moves."), "renju"),
}
_ROWS: tuple[tuple[OpeningName, ...], ...] = (("free", "balanced", "swap2"), ("soosyrv-8", "taraguchi-10"))


def draw_opening_choice(form: Form, chosen: OpeningName, change: Callable[..., None]) -> None:
    """`change` takes the set-up's fields."""

    def choose(name: OpeningName) -> None:
        change(opening=name, **({"rule": rule} if (rule := _OFFERED[name].rule) else {}))

    form.caption(_("Opening"))
    for number, row in enumerate(_ROWS, 1):
        names = {name: _(OPENING_NAMES[name]) for name in row}
        rect = form.stack.top(theme.CONTROL_HEIGHT, 18 if number == len(_ROWS) else 4)
        widgets.segmented(form.ui, f"opening {number}", rect, names, chosen, choose)
    form.note(_(_OFFERED[chosen].about))


def opening_lessons(look: Look) -> list[Lesson]:
    def sketch(ui: Ui, rect: FRect) -> None:
        draw_sketch(
            ui, rect, look, (".......", ".X.....", ".......", "...O...", ".......", "....X..", ".......")
        )

    def after(opening: OpeningName, moves: str) -> Callable[[Ui, FRect], None]:
        state = GOMOKU.start(RowOptions(rule="renju", opening=opening), 0)
        for move in moves.split(","):
            state = GOMOKU.apply(state, state.to_move, move)
        diagram = Diagram(GOMOKU.view(state, None, False), labelled=False)

        def draw(ui: Ui, rect: FRect) -> None:
            with ui.clipped(rect):  # Only the middle of the board.
                draw_board(ui, rect.scale_by(15 / 9), look, diagram)

        return draw

    chapter = _("Openings")
    swap2 = _(
        "One player places two black stones and a white one. The other takes a colour, "
        "or adds two stones and hands the choice back."
    )
    soosyrv = _(
        "One player places three stones near the centre. White plays move 4 and names a number, "
        "Black offers so many fifth moves, and White keeps one. Colours may be swapped after moves 3 and 4."
    )
    taraguchi = _(
        "Five moves go in growing squares, and after each the other player may swap colours. "
        "Or Black offers ten fifth moves, and White keeps one."
    )
    return [
        Lesson(_("Swap2"), swap2, sketch, chapter),
        Lesson(
            _("Soosyrv-8"), soosyrv, after("soosyrv-8", "h8,h9,i9,white,g7,offer 3,black,j8,i7,g9"), chapter
        ),
        Lesson(_("Taraguchi-10"), taraguchi, after("taraguchi-10", "h8,white,i9,black"), chapter),
    ]
