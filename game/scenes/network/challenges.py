"""The challenges that wait for an answer. They are rows on the page, so that they interrupt nothing."""

from functools import partial

from pygame import FRect

from game.net import messages as wire
from game.net.client import Client
from game.scenes.network import wording
from game.scenes.shell.buttons import Button, draw_buttons
from game.scenes.shell.shell import Shell
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _
from game.ui.layout import Stack, around, inset

_HEIGHT = 68


def received(client: Client) -> list[wire.Invitation]:
    return [one for one in client.challenges.received if one.name not in client.chat.muted]


def headline(invitation: wire.Invitation) -> str:
    text = _("{name} invites you") if invitation.room else _("{name} challenges you")
    return text.format(name=invitation.name)


def reply(client: Client, invitation: wire.Invitation, accept: bool) -> None:
    client.ask(wire.Reply(invitation.name, accept))


def draw_challenges(ui: Ui, rows: Stack, shell: Shell, client: Client) -> None:
    """The oldest of those received, and the newest of those sent. The others follow in turn."""
    if waiting := received(client):
        first, labels = waiting[0], (_("Accept"), _("Decline"))
        row = _draw_ground(ui, rows.top(_HEIGHT, 12), shell, first, theme.ACCENT)
        width = sum(max(96, ui.text_width(label, theme.STRONG) + 24) for label in labels) + 10
        answers = (
            Button(f"accept {first.name}", labels[0], partial(reply, client, first, True), "accent"),
            Button(f"decline {first.name}", labels[1], partial(reply, client, first, False)),
        )
        draw_buttons(ui, around(row.right(width, 10).center, width, 42), answers)
        _draw_words(ui, row, shell, headline(first), first, len(waiting))
    if sent := client.challenges.sent:
        last, label = sent[-1], _("Withdraw")
        row = _draw_ground(ui, rows.top(_HEIGHT, 12), shell, last, theme.OUTLINE)
        width = ui.text_width(label, theme.STRONG) + 32
        place = around(row.right(width, 10).center, width, 42)
        widgets.button(
            ui, f"withdraw {last.name}", place, label, partial(client.ask, wire.Withdraw(last.name))
        )
        _draw_words(ui, row, shell, _("Waiting for {name}…").format(name=last.name), last, len(sent))


def _draw_ground(ui: Ui, rect: FRect, shell: Shell, invitation: wire.Invitation, edge: theme.Colour) -> Stack:
    ui.box(rect, theme.WELL, 14, edge, 2)
    row = Stack(inset(rect, 12, 9))
    shell.games[invitation.setup.game].draw_emblem(ui, around(row.left(46, 14).center, 46))
    return row


def _draw_words(
    ui: Ui, row: Stack, shell: Shell, title: str, invitation: wire.Invitation, count: int
) -> None:
    head = Stack(row.top(22))
    if count > 1:
        ui.text(f"+{count - 1}", head.right(30, 4), theme.STRONG.tinted(theme.ACCENT), "right")
    ui.text(title, head.rest, theme.STRONG)
    ui.text(wording.setup_text(shell.games, invitation.setup), row.rest.inflate(0, 6), theme.NOTE.sized(13))
