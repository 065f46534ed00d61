"""The top tens of Color Lines."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from pygame import FRect

from game.ai.cast import NAMES
from game.progress.cast_scores import holder, with_cast, without_cast
from game.rules.lines import LINES, LinesOptions, Preview
from game.rules.lines.options import table_of
from game.scenes.games.lines.modes import mode_title, preview_names
from game.scenes.shell.dialogs import Dialog
from game.scenes.shell.stack import SceneStack
from game.scenes.wording import joined
from game.storage.library import Library, Score
from game.storage.players import Players
from game.storage.store import Store
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _, date, number
from game.ui.layout import Stack, around, inset
from game.ui.portraits import draw_portrait
from game.ui.scroll import scrolling


def top_ten_of(library: Library, options: LinesOptions) -> list[Score]:
    """With the cast, and so perhaps longer than ten."""
    return with_cast(library.top_ten(LINES.game, table_of(options)), options)


def holder_name(score: Score) -> str:
    return _(NAMES[rival]) if (rival := holder(score)) else score.name or _("Player")


def draw_help_marks(ui: Ui, row: Stack, score: Score, colour: theme.Colour = theme.QUIET) -> None:
    """Taken from the right of a row."""
    for icon, used in (("undo", score.used_undo), ("bulb", score.used_hint)):
        if used:
            ui.icon(icon, row.right(16, 3).center, colour, 15)


def draw_top_ten(
    ui: Ui,
    rect: FRect,
    scores: Sequence[Score],
    marked: str | None = None,
    players: Players | None = None,
    count: int = 10,
) -> None:
    """So many rows and a legend; `marked` is the game whose row stands out. `players` lend their faces."""
    with scrolling(ui, "scores", rect) as room:
        ui.need_height(21 * count + 22)
        _draw_scores(ui, room, scores[:count], marked, players, count)


def _draw_scores(
    ui: Ui, rect: FRect, scores: Sequence[Score], marked: str | None, players: Players | None, count: int
) -> None:
    rows = Stack(rect)
    legend, height = Stack(inset(rows.bottom(22), 10, 0)), rows.rest.height / count
    for index in range(count):
        line = rows.top(height)
        score = scores[index] if index < len(scores) else None
        mine = score is not None and score.game_id == marked
        if mine or index % 2 == 0:
            ui.box(line, theme.SELECTED if mine else theme.mix(theme.CARD, theme.CONTROL, 0.5), 8)
        row = Stack(inset(line, 10, 0))
        ui.text(str(index + 1), row.left(20, 8), theme.NOTE, "right")
        if score is None:
            ui.text("—", row.rest, theme.NOTE.tinted(theme.DISABLED))
            continue
        ui.text(number(score.points), row.right(58, 2), theme.STRONG.tinted(theme.ACCENT), "right")
        draw_help_marks(ui, Stack(row.right(38)), score)
        rival, face = holder(score), around(row.left(28, 6).center, min(28, height - 2))
        if rival:
            draw_portrait(ui, rival, face.center, face.width)
        elif players and (player := players.named(score.name)):
            draw_portrait(ui, player.portrait, face.center, face.width)
        else:
            ui.icon("person", face.center, theme.TEXT, 18)
        if rect.width > 420 and not rival:
            ui.text(date(score.when), row.right(96, 8), theme.NOTE.sized(14))
        ui.text(holder_name(score), row.rest, theme.NOTE if rival else theme.BODY.sized(15))
    for icon, meaning, used in (
        ("undo", _("with undo"), any(score.used_undo for score in scores)),
        ("bulb", _("with hints"), any(score.used_hint for score in scores)),
    ):
        if used:
            ui.icon(icon, legend.left(14, 5).center, theme.QUIET, 13)
            legend.left(ui.text(meaning, legend.rest, theme.NOTE.sized(13)).width, 14)


def draw_whole_table(ui: Ui, body: Stack, scores: Sequence[Score], players: Players | None = None) -> None:
    """For a dialog. A switch leaves the cast out, to show the scores that it has pushed down."""
    shown, own = ui.remember("cast shown", lambda: [True]), without_cast(scores)
    draw_top_ten(ui, body.top(362), scores if shown[0] else own, players=players)
    if len(own) < len(scores) > 10:
        widgets.switch(
            ui, "cast", body.top(34), _("Show the rivals"), shown[0], partial(shown.__setitem__, 0)
        )


class TopTenDialog(Dialog):
    width = 560

    def __init__(self, stack: SceneStack, store: Store, options: LinesOptions) -> None:
        super().__init__(stack)
        self._store, self._options = store, options
        self._choose(options.preview)

    @property
    def title(self) -> str:
        return joined(_("Top ten"), mode_title(self._options))

    def draw_body(self, ui: Ui, body: Stack) -> None:
        widgets.caption(ui, _("Next balls"), body.top(20, 6))
        widgets.segmented(ui, "preview", body.top(44, 16), preview_names(), self._preview, self._choose)
        draw_whole_table(ui, body, self._scores, self._store.players)

    def _choose(self, preview: Preview) -> None:
        self._preview = preview
        self._scores = top_ten_of(self._store.library, replace(self._options, preview=preview))
