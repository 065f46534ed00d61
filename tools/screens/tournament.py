"""A tournament from its entries to its podium, on a real server on loopback."""

from collections.abc import Iterator
from contextlib import ExitStack

from game.net.messages import Tournament
from game.scenes.network.duel import DuelScene
from game.scenes.network.lobby import LobbyScene
from game.scenes.network.tournament.scene import TournamentScene
from game.table.table import Request
from game.ui.i18n import _
from tools.driver import Driver
from tools.screens.network import host


def tour(game: Driver) -> Iterator[str]:
    game.open("#friends")
    with ExitStack() as stack:
        friends = host(game, stack)
        visit = game.scene(LobbyScene).visit
        assert visit.hosted is not None

        def now() -> Tournament:
            return game.scene(TournamentScene).tournament

        game.open("#new tournament")
        game.open("#play")
        friends.until(lambda: isinstance(game.shell.scene, TournamentScene))
        guests = [friends.add(name) for name in ("Діма", "小林", "Anna", "Ольга")]
        for guest in guests:
            guest.tournament_news.register()
        friends.until(lambda: len(now().standings) == len(guests))
        game.open("#enter")
        friends.until(lambda: now().plays_on(visit.client.name))
        yield "tournament-entries"
        game.open("#back")
        yield "tournament-card"
        game.open("#tournament")
        game.click("#start")
        friends.until(
            lambda: isinstance(game.shell.scene, DuelScene) and sum(bool(g.table) for g in guests) == 3
        )
        game.scene(DuelScene).table.request(Request.RESIGN)
        friends.until(lambda: game.scene(DuelScene).play.result_due)
        game.wait(0.5)
        yield "tournament-result"
        game.open(_("Standings"))
        friends.until(lambda: len(visit.client.tournament_news.boards) == 2 and not visit.client.room)
        yield "tournament-round"
        visit.hosted.command("tournament end")
        friends.until(lambda: now().stage == "over")
        game.wait(1.5)
        yield "tournament-podium"
