"""Setting up a position: stones and labels, the side to move, the rule and the board."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.core.colour import Colour
from game.core.grid import Cell
from game.core.tree import MARKS
from game.rules.in_a_row import VARIANTS
from game.scenes.games.in_a_row.look import Look
from game.scenes.games.in_a_row.names import RULE_NAMES
from game.scenes.games.in_a_row.study.editor import FIGURE, LETTER, Editor
from game.scenes.games.in_a_row.study.sheet import draw_shape
from game.scenes.shell.buttons import Button, draw_buttons
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.form import Form
from game.ui.i18n import _, pgettext
from game.ui.layout import Stack, columns, inset
from game.ui.scroll import scrolling_stack

Tool = Colour | str | None
"""A stone, a label, or the eraser."""
Attempt = Callable[[Callable[[], None], FRect], None]

_TOOLS: tuple[Tool, ...] = (*Colour, None, LETTER, FIGURE, *MARKS)
_SIZES = range(5, 31)


class SetUpPanel:
    def __init__(self, editor: Editor, look: Look, attempt: Attempt, done: Callable[[], None]) -> None:
        """`attempt` makes a change, or says at a place why not."""
        self._editor, self._look, self._attempt, self._done = editor, look, attempt, done
        self.tool: Tool = Colour.BLACK
        self._stroke: Tool = None
        """What a drag puts down. One that began on a label does nothing."""

    def press(self, cell: Cell) -> None:
        """On what the tool would put, it takes that away."""
        editor, tool = self._editor, self.tool
        if isinstance(tool, str):
            old = editor.node.labels.get(cell)
            editor.label(cell, None if old == tool or (old and tool not in MARKS) else tool)
            self._stroke = tool
        elif tool is None:
            self.erase(cell)
        else:
            self._stroke = None if editor.view.stones.get(cell) == tool else tool
            self.drag(cell)

    def drag(self, cell: Cell) -> None:
        if not isinstance(self._stroke, str):
            self._editor.set_up({cell: self._stroke})

    def erase(self, cell: Cell) -> None:
        """A label goes before the stone under it."""
        if cell in self._editor.node.labels:
            self._editor.label(cell, None)
            self._stroke = LETTER
        else:
            self._editor.set_up({cell: None})
            self._stroke = None

    def draw(self, ui: Ui, rect: FRect) -> None:
        editor, panel = self._editor, Stack(rect)
        foot = panel.bottom(theme.CONTROL_HEIGHT + 2, 14)
        ui.card(panel.rest)
        with scrolling_stack(ui, "set up", inset(panel.rest, 22, 18)) as rows:
            form = Form(ui, rows)
            ui.text(pgettext("study", "Set up"), rows.top(34, 10), theme.HEADING)
            self._draw_tools(ui, form, _("Stones"), _TOOLS[:3])
            self._draw_tools(ui, form, _("Labels"), _TOOLS[3:])
            sides = {colour: self._look.side_name(colour) for colour in Colour}
            form.choice("turn", _("To move"), sides, editor.view.turn, editor.give_turn)
            rules = {rule: _(RULE_NAMES[rule]) for rule in VARIANTS}
            form.choice("rule", _("Rules"), rules, editor.study.options.rule, editor.set_rule)
            self._draw_board_controls(ui, form)
        undo, redo, done = widgets.button_row(ui, foot, ("", "", _("Done")))
        for key, tip, change, changes, place in (
            ("undo", _("Undo"), editor.undo, editor.done, undo),
            ("redo", _("Redo"), editor.redo, editor.undone, redo),
        ):
            action = partial(self._attempt, change, place)
            widgets.button(ui, key, place, "", action, icon=key, enabled=bool(changes), tip=tip)
        widgets.button(ui, "done", done, _("Done"), self._done, "accent")

    def _draw_board_controls(self, ui: Ui, form: Form) -> None:
        editor, options, row = self._editor, self._editor.study.options, Stack(form.stack.rest).top(40)

        def resize(side: int) -> None:
            self._attempt(partial(editor.resize, side), row)

        form.stepper("size", _("Board"), options.width, _SIZES, resize, f"{options.width}×{options.height}")
        actions = (
            Button("rotate", pgettext("board", "Turn"), editor.turn, icon="turn"),
            Button("mirror", _("Mirror"), editor.mirror, icon="mirror"),
            Button("clear", pgettext("board", "Clear"), self._clear, icon="bin"),
        )
        draw_buttons(ui, form.stack.top(theme.CONTROL_HEIGHT, 4), actions)

    def _clear(self) -> None:
        self._editor.set_up(dict.fromkeys(self._editor.view.stones))

    def _choose(self, tool: Tool) -> None:
        self.tool = tool

    def _draw_tools(self, ui: Ui, form: Form, caption: str, tools: tuple[Tool, ...]) -> None:
        form.caption(caption)
        well = form.stack.top(48, 18)
        ui.box(well, theme.WELL)
        for tool, place in zip(tools, columns(inset(well, 3), len(tools), 2), strict=True):
            key = f"tool {_TOOLS.index(tool)}"
            widgets.list_row(ui, key, place, partial(self._choose, tool), tool == self.tool)
            if tool is None:
                ui.icon("eraser", place.center, size=24)
            elif isinstance(tool, Colour):
                self._look.draw_badge(ui, place.center, 28, tool)
            elif tool in MARKS:
                draw_shape(ui, place.center, 8, tool, theme.TEXT)
            else:
                ui.text(tool, place, theme.STRONG.sized(19), "centre")
            if not isinstance(tool, str) and (ui.hovered(key) or ui.focused(key)):
                ui.tip = _("Erase (or right-click)") if tool is None else self._look.side_name(tool), place
