"""Choosing a game of Color Lines."""

from functools import partial
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace
from pygame import FRect

from game.rules.lines import LINES, MODES, LinesOptions, Preview, Shape
from game.rules.lines.options import ARRIVALS, COLOUR_COUNTS, CUSTOM, LENGTHS, SIZES, table_of
from game.scenes.games.lines import art, modes
from game.scenes.play.setup import Setup
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.form import Form
from game.ui.i18n import _
from game.ui.layout import Stack, inset

_SIZES, _ARRIVALS = range(5, SIZES.stop), ARRIVALS[1:]
_CHIP = theme.STRONG.sized(15)
_EXAMPLES = {
    "arcade": "4.....2.. ..#.3..2. .3......* ...1....6 ...1..... 5..a..... .5.1.g.7. ..*...7.. #.4..6..#",
    "squares": "......... .22...4.. .2....... ....2..6. ......... ..7..111. .....1.1. .3....... ....1..5.",
    "blocks": "......... ..33...4. ...3..... ..333.... .......3. .1....... .11...2.. ..1..22.. 4........",
}


def _within(values: range) -> Meta:
    return Meta(ge=values[0], le=values[-1])


class LinesChoices(Struct, frozen=True):
    preview: Preview = "cells"
    mode: str = "classic"
    # The rest is the custom game.
    size: Annotated[int, _within(_SIZES)] = 11
    colours: Annotated[int, _within(COLOUR_COUNTS)] = 6
    length: Annotated[int, _within(LENGTHS)] = 5
    arrivals: Annotated[int, _within(_ARRIVALS)] = 4
    shape: Shape = "lines"
    arcade: bool = False


class LinesSetup(Setup[LinesChoices]):
    def options(self) -> LinesOptions:
        choices = self.choices
        if choices.mode != CUSTOM:
            return replace(MODES.get(choices.mode, LinesOptions()), preview=choices.preview)
        options = LinesOptions(
            choices.preview,
            size=choices.size,
            colours=choices.colours,
            shape=choices.shape,
            arrivals=choices.arrivals,
            arcade=choices.arcade,
        )
        return (
            replace(options, length=min(choices.length, choices.size))
            if choices.shape == "lines"
            else options
        )

    def draw_preview(self, ui: Ui, rect: FRect) -> None:
        options = replace(self.options(), start=tuple(_EXAMPLES.get(self.choices.mode, "").split()))
        art.draw_position(ui, rect, LINES.view(LINES.start(options, 12), 0, over=False))

    def draw_players(self, form: Form) -> None:
        ui, together = form.ui, self.shell.games["lines-together"]
        rect = form.stack.top(56, 16)
        ui.box(rect, theme.WELL, 9)
        widgets.list_row(ui, "together", rect, together.set_up)
        row = Stack(inset(rect, 7))
        together.draw_emblem(ui, row.left(row.rest.height, 12))
        ui.icon("right", row.right(18, 4).center, theme.ACCENT, 20)
        ui.text(together.title, row.top(23), theme.STRONG)
        ui.text(together.summary(self.shell.store.library), row.rest, theme.NOTE.sized(13))

    def draw_options(self, form: Form) -> None:
        self._draw_modes(form)
        if self.choices.mode == CUSTOM:
            self._draw_custom(form)
        else:
            form.note(modes.about(self.options()))
        preview = self.choices.preview
        form.choice("preview", _("Next balls"), modes.preview_names(), preview, self.setter("preview"))
        from game.scenes.games.lines.scores import draw_top_ten, top_ten_of

        library, table = self.shell.store.library, table_of(self.options())
        if scores := form.ui.remember(f"scores {table}", lambda: top_ten_of(library, self.options())[:10]):
            form.caption(_("Top ten"))
            place = form.stack.top(25 * len(scores) + 22)
            draw_top_ten(form.ui, place, scores, players=self.shell.store.players, count=len(scores))

    def _draw_modes(self, form: Form) -> None:
        ui, names = form.ui, list(modes.mode_names().items())
        for row in (names[:4], names[4:]):
            places = widgets.word_columns(
                ui, form.stack.top(42, 6), [name for _mode, name in row], _CHIP, 6, 6
            )
            for rect, (mode, name) in zip(places, row, strict=True):
                chosen = mode == self.choices.mode
                ui.box(rect, theme.WELL, 9)
                widgets.list_row(ui, f"mode {mode}", rect, partial(self.set, mode=mode), chosen)
                style = _CHIP.tinted(theme.TEXT if chosen else theme.QUIET)
                ui.text(name, inset(rect, 3, 0), style, "centre")
        form.stack.top(12)

    def _draw_custom(self, form: Form) -> None:
        choices, shapes = self.choices, modes.shape_names()
        widgets.segmented(
            form.ui, "shape", form.stack.top(42, 12), shapes, choices.shape, self.setter("shape")
        )
        size = f"{choices.size}×{choices.size}"
        form.stepper("size", _("Size of the board"), choices.size, _SIZES, self.setter("size"), size)
        form.stepper("colours", _("Colours"), choices.colours, COLOUR_COUNTS, self.setter("colours"))
        if choices.shape == "lines":
            lengths = range(LENGTHS.start, min(LENGTHS.stop, choices.size + 1))
            form.stepper(
                "length", _("Balls in a line"), self.options().length, lengths, self.setter("length")
            )
        form.stepper("arrivals", _("New balls a turn"), choices.arrivals, _ARRIVALS, self.setter("arrivals"))
        form.switch("arcade", _("Jokers, bombs and levels"), choices.arcade, self.setter("arcade"))
