"""Choosing computer teammates, and what they have said in a game without a network."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from typing import TYPE_CHECKING

from pygame import FRect

from game.ai.cast import MOST_TEAMMATES, Rival, rival_named
from game.rules.lines_together import Agent
from game.scenes.play.rival_row import draw_rival_row
from game.scenes.shell.dialogs import Answer, Dialog
from game.scenes.shell.stack import SceneStack
from game.ui import theme
from game.ui.context import Ui
from game.ui.feed import feed
from game.ui.form import Form
from game.ui.i18n import _
from game.ui.layout import Stack, inset
from game.ui.portraits import draw_portrait

if TYPE_CHECKING:
    from game.net.client import Client
    from game.table.crew import Remark

_FACE, _GAP = 30, 8
_STYLE = theme.BODY.sized(15)


def draw_choice(form: Form, chosen: Collection[Rival], toggle: Callable[[Rival], None]) -> None:
    form.caption(_("Computer teammates"), f"{len(chosen)} / {MOST_TEAMMATES}")
    draw_rival_row(
        form.ui, form.stack.top(min(52, form.stack.rest.width / 8), 18), list(Rival), toggle, chosen
    )


class TeammatesDialog(Dialog):
    def __init__(self, stack: SceneStack, client: Client) -> None:
        super().__init__(stack)
        self._client = client

    @property
    def title(self) -> str:
        return _("Teammates")

    @property
    def _seated(self) -> list[Rival]:
        players = self._client.room.players if self._client.room else ()
        return [rival for player in players if (rival := rival_named(player.name))]

    def draw_body(self, ui: Ui, body: Stack) -> None:
        form = Form(ui, body)
        draw_choice(form, self._seated, self._toggle)
        form.note(_("They scout, play when you pause, and bring a ball to a place that you mark."))

    def answers(self) -> list[Answer]:
        return [Answer(_("OK"), self.close, "accent", default=True)]

    def _toggle(self, rival: Rival) -> None:
        (self._client.dismiss if rival in self._seated else self._client.invite)(rival)


def draw_remarks(ui: Ui, card: FRect, remarks: Sequence[Remark], agents: Sequence[Agent]) -> None:
    inside = inset(card, 18, 12)

    def height_of(index: int) -> float:
        width = inside.width - _FACE - _GAP
        return _GAP + max(_FACE, ui.paragraph_height(remarks[index].phrase.text(_), width, _STYLE))

    def draw(index: int, place: FRect) -> None:
        row, remark = Stack(place), remarks[index]
        face = row.left(_FACE, _GAP)
        if place.colliderect(ui.visible):
            who = rival_named(agents[remark.seat].name) or ""
            draw_portrait(ui, who, (face.centerx, face.top + _FACE / 2), _FACE)
            row.top(3)
            ui.paragraph(remark.phrase.text(_), row, _STYLE)

    ui.card(card)
    feed(ui, "remarks", inside, remarks, height_of, draw)
