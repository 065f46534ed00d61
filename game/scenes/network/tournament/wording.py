"""The words for where a tournament stands."""

import math

from game.ai.cast import NAMES, rival_named
from game.net.messages import Mark, Tournament
from game.net.tournament_news import TournamentNews
from game.scenes.wording import shown_name, time_text
from game.ui.i18n import _, ngettext

SIGNS: dict[Mark, str] = {"won": "1", "drew": "½", "lost": "0", "walkover": "+", "bye": "+", "absent": "−"}


def short_name(name: str) -> str:
    """For where a portrait shows that it is a computer."""
    return _(NAMES[rival]) if (rival := rival_named(name)) else name


def points_text(points: float) -> str:
    whole, half = divmod(round(2 * points), 2)
    return f"{whole or ''}½" if half else str(whole)


def system(tournament: Tournament) -> str:
    return _("Swiss system") if tournament.swiss else _("Round robin")


def progress(tournament: Tournament) -> str:
    if tournament.stage == "entries":
        return ngettext("{n} player has entered", "{n} players have entered", len(tournament.standings))
    if tournament.stage == "over":
        winners = ", ".join(shown_name(row.name) for row in tournament.standings if row.place == 1)
        return _("First place: {names}").format(names=winners)
    return _("Round {number} of {count}").format(number=tournament.round, count=tournament.rounds)


def next_step(news: TournamentNews, name: str) -> str:
    """What happens next, for this player or onlooker."""
    if (tournament := news.tournament) is None or tournament.stage in ("entries", "over"):
        return ""
    time, pairing = time_text(math.ceil(news.seconds)), tournament.pairing_of(name)
    if tournament.stage == "paused":
        return _("Waiting for the players to come back.")
    if tournament.stage == "break":
        last = tournament.round == tournament.rounds
        return (_("The podium in {time}.") if last else _("The next round in {time}.")).format(time=time)
    if pairing and len(pairing.players) == 1:
        return (
            _("You sit this round out, and get a point.")
            if tournament.swiss
            else _("You sit this round out.")
        )
    if pairing and not pairing.marks and not pairing.room:
        return _("Your game begins when you are both free. Whoever is not loses it in {time}.").format(
            time=time
        )
    left = sum(not pairing.marks for pairing in tournament.pairings)
    return ngettext("{n} game is still on.", "{n} games are still on.", left)
