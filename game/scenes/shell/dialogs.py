"""The frame of every dialog, and the two plainest ones."""

from abc import abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from game.scenes.shell.stack import Overlay, SceneStack
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _
from game.ui.layout import Stack, around, inset
from game.ui.regions import Region
from game.ui.scroll import Scroll, scroll_area


class Answer(NamedTuple):
    label: str
    action: Callable[[], None]
    look: widgets.Look = "plain"
    default: bool = False


class Dialog(Overlay):
    """A card as tall as its body, which scrolls if the window is too low."""

    width = 520.0
    fades_in = True

    def __init__(self, stack: SceneStack) -> None:
        super().__init__(stack)
        self._scroll = Scroll()
        self._tallest = 0.0

    @property
    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def draw_body(self, ui: Ui, body: Stack) -> None: ...

    def answers(self) -> list[Answer]:
        return []

    def draw(self, ui: Ui) -> None:
        ui.dim(0.6)
        answers = self.answers()
        # It never shrinks, so that its controls stay under the pointer when its contents change.
        self._tallest = max(self._tallest, self._scroll.height)
        width = min(self.width, ui.bounds.width - 24)
        title_height = ui.paragraph_height(self.title, width - 2 * theme.PADDING - 50, theme.HEADING)
        height = 2 * theme.PADDING + title_height + 16 + self._tallest + (64 if answers else 0)
        card = around(ui.bounds.center, width, min(height, ui.bounds.height - 24))
        ui.add(Region("outside", ui.bounds, click=None if self.lasting else self.close, focusable=False))
        ui.add(Region("card", card, focusable=False))
        ui.shadow(card, 30)
        ui.box(card, theme.CARD, theme.CARD_RADIUS, theme.OUTLINE, 1.4)
        rows = Stack(inset(card, theme.PADDING + 2, theme.PADDING))
        head = Stack(rows.top(title_height, 16))
        corner = Stack(head.right(38, 8)).top(38).move(8, 0)
        foot = rows.bottom(theme.CONTROL_HEIGHT, 20) if answers else None
        ui.text(self.title, head.rest, theme.HEADING)
        with scroll_area(ui, "body", rows.rest, self._scroll) as body:
            self.draw_body(ui, body)
        if foot:
            row = Stack(foot).right(min(foot.width, 190 * len(answers)))
            places = widgets.button_row(ui, row, [answer.label for answer in answers], theme.GAP)
            for index, (rect, answer) in enumerate(zip(places, answers, strict=True)):
                label, action, look, default = answer
                widgets.button(ui, f"answer {index}", rect, label, action, look, default=default)
        widgets.button(ui, "close", corner, "", self.close, "bare", icon="close")


class Message(Dialog):
    lasting = True

    def __init__(self, stack: SceneStack, title: str, text: str) -> None:
        super().__init__(stack)
        self._title, self._text = title, text

    @property
    def title(self) -> str:
        return self._title

    def draw_body(self, ui: Ui, body: Stack) -> None:
        ui.paragraph(self._text, body, theme.BODY.tinted(theme.QUIET))

    def answers(self) -> list[Answer]:
        return [Answer(_("OK"), self.close, "accent", default=True)]


class Question(Message):
    lasting = False

    def __init__(
        self, stack: SceneStack, title: str, text: str, yes: str, action: Callable[[], None]
    ) -> None:
        super().__init__(stack, title, text)
        self._yes, self._action = yes, action

    def answers(self) -> list[Answer]:
        return [Answer(_("Cancel"), self.close), Answer(self._yes, self._agree, "accent", default=True)]

    def _agree(self) -> None:
        self.close()
        self._action()


class Confirm(Question):
    """Asks before something that cannot be taken back. Enter alone declines."""

    def answers(self) -> list[Answer]:
        return [Answer(_("Cancel"), self.close, default=True), Answer(self._yes, self._agree, "danger")]
