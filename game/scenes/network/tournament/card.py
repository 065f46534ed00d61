"""The tournament's card, at the top of the lobby."""

from pygame import FRect

from game.scenes.network import wording as room_wording
from game.scenes.network.tournament import wording
from game.scenes.network.tournament.scene import TournamentScene
from game.scenes.network.visit import Visit
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _
from game.ui.layout import Stack, around, inset
from game.ui.regions import Region


def draw_card(ui: Ui, stack: Stack, visit: Visit) -> None:
    client, shell = visit.client, visit.shell
    if (tournament := client.tournament_news.tournament) is None:
        return

    def show() -> None:
        shell.push(TournamentScene(visit))

    def enter() -> None:
        client.tournament_news.register()
        show()

    may_enter = tournament.takes_entries and not tournament.plays_on(client.name)
    label = _("Enter") if may_enter else _("Standings") if tournament.round else _("Players")
    width = max(116, ui.text_width(label, theme.STRONG) + 28)
    title = room_wording.game_text(shell.games, tournament.setup)
    height = 79 + ui.paragraph_height(title, stack.rest.width - width - 150, theme.SUBHEADING)
    rect: FRect = stack.top(max(108, height), 14)
    ui.add(Region("tournament card", rect, click=show, focusable=False))
    fill = theme.mix(theme.CARD, theme.CONTROL, 0.5 * ui.glow("tournament card"))
    ui.box(rect, fill, theme.CARD_RADIUS, theme.ACCENT, 1.6)
    row = Stack(inset(rect, 14))
    ui.icon("trophy", row.left(80, 20).center, theme.ACCENT, 52)
    row.right(8)
    place = around(row.right(width, 14).center, width, theme.CONTROL_HEIGHT)
    widgets.button(ui, "tournament", place, label, enter if may_enter else show)
    lines = Stack(inset(row.rest, 0, 4))
    widgets.caption(ui, room_wording.with_clock(_("Tournament"), tournament.setup), lines.top(20))
    ui.paragraph(title, lines, theme.SUBHEADING)
    ui.text(wording.progress(tournament), lines.rest, theme.NOTE.tinted(theme.GOOD))
