"""Sharing a study: what is on the screen, its line as an animation, or its whole tree."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from game.core.colour import Colour
from game.core.tree import Node
from game.scenes.exchange.format_dialog import ANIMATION, PICTURE, Format, FormatDialog
from game.scenes.exchange.pictures import SIDE, Picture, evenly
from game.scenes.games.in_a_row.board import Diagram
from game.scenes.games.in_a_row.look import Look
from game.scenes.games.in_a_row.names import RULE_NAMES
from game.scenes.games.in_a_row.shapes import to_move
from game.scenes.games.in_a_row.study.sheet import Sheet, draw_sheet
from game.scenes.games.in_a_row.study.text_diagram import SIGNS, diagram_rows
from game.scenes.games.in_a_row.study.walk import Walk, view_of
from game.scenes.shell.shell import Shell
from game.scenes.wording import joined
from game.storage.formats import sgf, sgf_tree
from game.ui import theme
from game.ui.context import Ui
from game.ui.form import Form
from game.ui.i18n import _
from game.ui.layout import Stack, around, inset
from game.ui.text_field import TextField

DIAGRAM = "diagram"

_PREVIEW, _HEIGHT = 372, 452
_LONGEST_CAPTION = 300
_CAPTION, _FOOT = theme.STRONG.sized(22), theme.NOTE.sized(17)


class ShareDialog(FormatDialog):
    def __init__(self, shell: Shell, look: Look, walk: Walk, sheet: Sheet, spots_mean: str) -> None:
        """`spots_mean` says what the figures of the sheet's spots are."""
        self._look, self._walk, self._sheet, self._spots_mean = look, walk, sheet, spots_mean
        self._line = walk.node.path()
        while onward := walk.after(self._line[-1]):
            self._line.append(onward)
        self._caption = TextField(walk.node.comment, _LONGEST_CAPTION)
        self._numbered, self._with_spots = True, True
        super().__init__(shell, "study")

    @property
    def title(self) -> str:
        return _("Share")

    def formats(self) -> dict[str, Format]:
        still = "" if len(self._line) > 1 else _("The game has no moves.")
        return {
            PICTURE: Format(_("Picture"), _("The board as it stands."), ".png", False),
            DIAGRAM: Format(_("Text diagram"), _("For a chat that takes no pictures."), ".txt"),
            ANIMATION: Format(_("Animation"), _("This line, move by move."), ".gif", False, still),
            "sgf": Format(_("Smart Game Format"), _("Every variation and comment."), sgf.SUFFIX),
        }

    def contents(self) -> bytes:
        if self.choice == PICTURE:
            return self._picture().png(self.shell.ui)
        text = self.diagram() if self.choice == DIAGRAM else sgf_tree.write(self._walk.study)
        return text.encode(errors="replace")

    def frames(self) -> Sequence[Picture]:
        def paint(node: Node, ui: Ui, rect: FRect) -> None:
            view = view_of(self._walk.study.position(node))
            self._paint(Sheet(Diagram(view), node.labels), self._rule, ui, rect)

        return [Picture(self._size(), partial(paint, self._line[index])) for index in evenly(len(self._line))]

    def diagram(self) -> str:
        """In the fence that makes a chat use letters of equal width."""
        view = self._walk.view
        key = (f"{sign} {self._look.side_name(colour)}" for sign, colour in zip(SIGNS, Colour, strict=True))
        moves = (
            "" if view.set_up and view.set_up.stones else " ".join(map(view.options.grid.name, view.moves))
        )
        lines = (self._caption.text, "```", *self._rows(), "```", joined(*key, self._foot), moves)
        return "\n".join(filter(None, lines)) + "\n"

    @property
    def _rule(self) -> str:
        return _(RULE_NAMES[self._walk.view.options.rule])

    @property
    def _foot(self) -> str:
        turn = "" if self._walk.is_over else to_move(self._look.side_name(self._walk.view.turn)).rstrip(".。")
        return joined(self._rule, turn)

    def _rows(self) -> list[str]:
        return diagram_rows(self._walk.position, self._walk.node.labels, self._numbered)

    def _size(self) -> tuple[float, float]:
        # Measured at the window's scale, which may wrap a word otherwise than the picture's.
        text = self._caption.text.strip()
        return SIDE, SIDE + 36 + (self.shell.ui.paragraph_height(text, SIDE - 70, _CAPTION) if text else 0)

    def _picture(self) -> Picture:
        sheet = self._sheet if self._with_spots else self._sheet._replace(spots=())
        foot = joined(self._foot, self._spots_mean if sheet.spots else "")
        return Picture(self._size(), partial(self._paint, sheet, foot))

    def _paint(self, sheet: Sheet, foot: str, ui: Ui, rect: FRect) -> None:
        rows, diagram = Stack(rect), sheet.diagram._replace(numbered=self._numbered)
        draw_sheet(ui, rows.top(rect.width, 14), self._look, sheet._replace(diagram=diagram))
        ui.text(foot, rows.bottom(22), _FOOT, "centre")
        ui.paragraph(self._caption.text.strip(), rows, _CAPTION, "centre")

    def draw_body(self, ui: Ui, body: Stack) -> None:
        halves = Stack(body.top(_HEIGHT))
        preview = halves.right(_PREVIEW, 22)
        self.draw_formats(ui, halves.top(4 * 66 + 16, 16))
        if self.choice == DIAGRAM:
            self._draw_diagram(ui, preview)
        else:
            self._draw_picture(ui, preview)
        if self.choice == "sgf":
            return
        self._caption.draw(ui, "caption", halves.top(theme.CONTROL_HEIGHT, 12), _("Caption"), asks=True)
        form = Form(ui, halves)
        form.switch("numbers", _("Numbers"), self._numbered, partial(setattr, self, "_numbered"))
        if self.choice == PICTURE and self._sheet.spots:
            form.switch(
                "spots", _("The computer’s moves"), self._with_spots, partial(setattr, self, "_with_spots")
            )

    def _draw_picture(self, ui: Ui, rect: FRect) -> None:
        picture = self.frames()[-1] if self.choice == ANIMATION else self._picture()
        share = min(rect.width / picture.size[0], rect.height / picture.size[1])
        key = (
            "share",
            self.serial,
            self.choice,
            self._caption.text,
            self._numbered,
            self._with_spots,
            self._foot,
        )
        place = around(rect.center, picture.size[0] * share, picture.size[1] * share)
        ui.picture(ui.cached(key, partial(picture.render, ui, share * ui.scale)), place)
        ui.box(place, None, 4, theme.OUTLINE, 1.4)

    def _draw_diagram(self, ui: Ui, rect: FRect) -> None:
        """Letter by letter, as the window has no font of equal widths."""
        ui.box(rect, theme.WELL)
        rows, room = self._rows(), inset(rect, 16)
        step = min(11, room.width / max(map(len, rows)), room.height / len(rows) / 2)
        block = around(room.center, step * max(map(len, rows)), 2 * step * len(rows))

        def paint(place: FRect) -> None:
            for y, row in enumerate(rows):
                for x, sign in enumerate(row):
                    at = (place.x + (x + 0.5) * step, place.y + (y + 0.5) * 2 * step)
                    ui.text(sign.strip(), around(at, 3 * step), theme.BODY.sized(step * 1.45), "centre")

        ui.still(tuple(rows), block, paint, margin=4)
