"""Who played a stored game, when, and how it ended, in the player's language."""

import datetime
from typing import NamedTuple

from game.core.record import Player
from game.core.rules import Outcome
from game.scenes.shell.kind import GameKind
from game.scenes.wording import ENDINGS
from game.table.seats import own_seat, taken_seats
from game.ui import theme
from game.ui.i18n import _, day_text, ngettext


class Verdict(NamedTuple):
    text: str
    colour: theme.Colour


def player_name(kind: GameKind, players: tuple[Player, ...], seat: int, variant: str) -> str:
    player = players[seat]
    if player.level is not None:
        return kind.level_name(player.level)
    return _("You") if seat == own_seat(players) else player.name or kind.side_name(seat, variant)


def company(kind: GameKind, players: tuple[Player, ...], variant: str) -> str:
    """Who played; nothing for a game played alone."""
    count = len(taken_seats(players))
    if count == 1:
        return ""
    if len(players) > 2:
        return ngettext("{n} player", "{n} players", count)
    if own_seat(players) is None and not any(player.name or player.level for player in players):
        return _("Two players")
    order = (1, 0) if own_seat(players) == 1 else (0, 1)
    return " — ".join(player_name(kind, players, seat, variant) for seat in order)


def has_won(players: tuple[Player, ...], outcome: Outcome | None) -> bool | None:
    """None unless this screen's one player won or lost."""
    seat = own_seat(players)
    if outcome is None or outcome.winner is None or seat is None or len(players) < 2:
        return None
    return outcome.winner == seat


def verdict(
    kind: GameKind, players: tuple[Player, ...], outcome: Outcome | None, score: int | None, variant: str
) -> Verdict:
    if outcome is None:
        return Verdict(_("Unfinished"), theme.FOCUS)
    if (won := has_won(players, outcome)) is not None:
        return Verdict(_("You won"), theme.GOOD) if won else Verdict(_("You lost"), theme.BAD)
    if outcome.winner is not None and len(players) > 1:
        name = player_name(kind, players, outcome.winner, variant)
        return Verdict(_("Victory: {name}").format(name=name), theme.TEXT)
    if text := kind.result_text(outcome, score):
        return Verdict(text, theme.QUIET if outcome.winner is None else theme.GOOD)
    if score is None:
        return Verdict(_("A draw"), theme.QUIET)
    return Verdict(ngettext("{n} point", "{n} points", score), theme.ACCENT)


def ending(outcome: Outcome | None) -> str:
    """Nothing for a game that ended by its own rules."""
    return _(ENDINGS[outcome.reason]) if outcome and outcome.reason in ENDINGS else ""


def when(timestamp: float) -> str:
    moment = datetime.datetime.fromtimestamp(timestamp)
    recent = {0: _("Today"), 1: _("Yesterday")}
    day = recent.get((datetime.date.today() - moment.date()).days) or day_text(moment.date())
    return f"{day} {moment:%H:%M}"
