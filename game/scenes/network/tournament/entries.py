"""Before the first round: what is to be played, and the ways in."""

from functools import partial

from pygame import FRect

from game.ai.cast import Rival, rivals_of, seat_name
from game.net.messages import Tournament
from game.scenes.network.visit import Visit
from game.scenes.play.rival_row import draw_rival_row
from game.server.hosting import HostedServer
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _, ngettext, pgettext
from game.ui.layout import Stack, around, columns, inset


def draw_entries(ui: Ui, rect: FRect, visit: Visit, tournament: Tournament, projector: bool) -> None:
    ui.card(rect)
    rows = Stack(inset(rect, theme.PADDING, 22))
    if not projector:
        _draw_actions(ui, rows.bottom(54, 16), visit, tournament)
    if visit.hosted and not projector:
        _draw_rivals(ui, rows, visit.hosted, tournament)
    address = visit.hosted.addresses[0] if visit.hosted and visit.hosted.addresses else visit.client.address
    style = theme.HEADING.sized(40 if projector else 22).tinted(theme.FOCUS)
    ui.text(_("Friends join at"), rows.top(24), theme.NOTE.sized(20 if projector else 15), "centre")
    ui.text(str(address), rows.top(style.size * 1.4, 12), style, "centre")
    plan = _("Two players are enough to begin.")
    if tournament.rounds:
        plan = ngettext("{n} round.", "{n} rounds.", tournament.rounds)
    text = _("{plan} You are seated for each game, and it starts at once.").format(plan=plan)
    ui.paragraph(text, Stack(rows.bottom(ui.paragraph_height(text, rows.rest.width), 14)), align="centre")
    if (side := min(300, rows.rest.height)) >= 80:
        visit.shell.games[tournament.setup.game].draw_emblem(ui, around(rows.rest.center, side))


def _draw_actions(ui: Ui, rect: FRect, visit: Visit, tournament: Tournament) -> None:
    client, hosted = visit.client, visit.hosted
    own, *others = columns(around(rect.center, min(rect.width, 480 if hosted else 320), 54), 1 + bool(hosted))
    if tournament.plays_on(client.name):
        widgets.button(
            ui,
            "withdraw",
            own,
            pgettext("tournament", "Withdraw"),
            partial(client.tournament_news.register, False),
        )
    else:
        look: widgets.Look = "plain" if hosted else "accent"
        widgets.button(
            ui, "enter", own, _("Enter"), client.tournament_news.register, look, default=not hosted
        )
    if hosted:
        enough = len(tournament.standings) > 1
        start = partial(hosted.command, "tournament start")
        refuse = partial(visit.shell.refuse, _("Two players are enough to begin."), others[0])
        widgets.button(
            ui, "start", others[0], _("Start"), start if enough else refuse, "accent", enabled=enough
        )


def _draw_rivals(ui: Ui, rows: Stack, hosted: HostedServer, tournament: Tournament) -> None:
    if not (rivals := list(rivals_of(tournament.setup.game).values())):
        return
    entered = [rival for rival in rivals if tournament.standing_of(seat_name(rival))]

    def toggle(rival: Rival) -> None:
        hosted.command(f"tournament {'drop' if rival in entered else 'add'} {seat_name(rival)}")

    draw_rival_row(ui, rows.bottom(52, 8), rivals, toggle, entered)
    ui.text(_("Computers may play too").upper(), rows.bottom(20, 20), theme.CAPTION, "centre")
