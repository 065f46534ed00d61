"""Sea Battle's rules in pictures."""

from functools import cache, partial

from msgspec.structs import replace
from pygame import FRect

from game.rules.sea_battle import SEA_BATTLE, FieldView, SeaBattleOptions
from game.scenes.games.sea_battle.field import draw_field, draw_sight, untouched_field
from game.scenes.games.sea_battle.ships import draw_fleet_list
from game.scenes.shell.kind import Lesson
from game.ui import theme
from game.ui.board import Placement
from game.ui.context import Ui
from game.ui.i18n import _
from game.ui.layout import Stack, inset

_SMALL = SeaBattleOptions(size=6, ships=(4, 3, 2))
_SALVO = replace(_SMALL, salvo=True)
_FLEET = "b2-e2 a5-c5 e4-e5"


@cache
def _example(options: SeaBattleOptions, moves: str, with_fleet: bool) -> FieldView:
    """A small field after these moves, which commas part, by the real rules."""
    state = SEA_BATTLE.apply(SEA_BATTLE.start(options, 0), 1, _FLEET)
    for move in filter(None, [_FLEET, *moves.split(", ")]):
        state = SEA_BATTLE.apply(state, 0, move)
    return SEA_BATTLE.view(state, int(with_fleet), False).fields[1]


def draw_example(
    ui: Ui, rect: FRect, moves: str = "", with_fleet: bool = False, options: SeaBattleOptions = _SMALL
) -> Placement:
    return draw_field(ui, rect, options, _example(options, moves, with_fleet), labels=False)


def _draw_placing(ui: Ui, rect: FRect) -> None:
    placed = _example(_SMALL, "", True).fleet
    draw_field(ui, rect, _SMALL, untouched_field(placed[::2]), labels=False, margins=True)


def _draw_firing(ui: Ui, rect: FRect) -> None:
    draw_sight(ui, draw_example(ui, rect, "b4, f5, d6, b2, c2"), (3, 1))


def _draw_sinking(ui: Ui, rect: FRect) -> None:
    draw_example(ui, rect, "b4, f5, d6, b2, c2, d2, e2")


def _draw_marks(ui: Ui, rect: FRect, moves: str, cells: str) -> None:
    """With the shooter's own fleet below: a ship afloat for each mark."""
    place, names = draw_example(ui, rect, moves, options=_SALVO), cells.split()
    for name in names:
        draw_sight(ui, place, place.grid.parse(name), theme.ACCENT)
    strip = inset(Stack(place.area).bottom(place.cell), 4)
    ui.box(strip, theme.WELL, 8)
    draw_fleet_list(ui, inset(strip, 10, 4), _SALVO.ships, _SALVO.ships[: len(names)])


def _draw_landing(ui: Ui, rect: FRect) -> None:
    draw_example(ui, rect, "c2 b4 e3", options=_SALVO)


def lessons() -> list[Lesson]:
    battle, salvo = _("Battle"), _("Salvo")
    return [
        Lesson(
            _("Hide your fleet"),
            _(
                "Ships lie across or down. By the Russian rules they never touch, "
                "even at a corner; by the classic rules they may."
            ),
            _draw_placing,
            battle,
        ),
        Lesson(
            _("Fire in turn"),
            _(
                "Pick a cell in the enemy's waters. A dot is a miss and a fire is a hit. "
                "By the Russian rules a hit earns another shot."
            ),
            _draw_firing,
            battle,
        ),
        Lesson(
            _("Sink them all"),
            _(
                "A ship sinks when all its cells are hit. Where ships cannot touch, the cells around it "
                "are marked as empty. Sink the whole fleet to win."
            ),
            _draw_sinking,
            battle,
        ),
        Lesson(
            _("A shot for each ship"),
            _("Mark as many cells as you have ships afloat. Click a mark to take it back."),
            partial(_draw_marks, moves="", cells="c2 b4 e3"),
            salvo,
        ),
        Lesson(
            _("They land together"),
            _("Press Fire, and see every answer at once. A hit earns no extra shot."),
            _draw_landing,
            salvo,
        ),
        Lesson(
            _("Sink early"),
            _("Each ship that is lost is one shot fewer in every later salvo."),
            partial(_draw_marks, moves="c2 b4 e3", cells="b2 d2"),
            salvo,
        ),
    ]
