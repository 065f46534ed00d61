"""The host's way to a new tournament."""

import json

from game.net.client import Setup
from game.scenes.network import choosing
from game.scenes.network.tournament.scene import TournamentScene
from game.scenes.network.visit import Visit
from game.ui.i18n import _

_USUAL_CLOCK = (300, 3)


def open_tournament(visit: Visit) -> None:
    """Shows the present one, if that is not over."""
    shell, tournament = visit.shell, visit.client.tournament_news.tournament
    if tournament and tournament.stage != "over":
        shell.push(TournamentScene(visit))
        return

    def use(setup: Setup) -> None:
        clock = f"{setup.clock.seconds}+{setup.clock.increment}" if setup.clock else ""
        if visit.hosted:
            visit.hosted.command(f"tournament open {setup.game} {clock} {json.dumps(setup.options)}")

    # Without a clock, one absent-minded player would hold up all the others.
    shell.change(room_clock=shell.settings.room_clock or _USUAL_CLOCK)
    choosing.choose_setup(shell, _("New tournament"), _("Take entries"), use)
