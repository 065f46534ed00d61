"""A challenge's goal, limits and ending in the player's language."""

from game.challenges.attempt import OVER_LIMIT, TOO_FEW_BALLS, Standing
from game.challenges.challenge import Challenge, Cost, Goal
from game.core.rules import Outcome
from game.rules.in_a_row import RowOptions
from game.rules.lines import LinesOptions
from game.rules.sea_battle import SeaBattleOptions
from game.scenes.games.in_a_row.names import LENGTH_NAMES
from game.scenes.wording import time_text
from game.ui.i18n import _, ngettext


def goal_text(challenge: Challenge) -> str:
    goal, options, target = challenge.goal, challenge.options, challenge.target
    if goal is Goal.LINES and isinstance(options, LinesOptions):
        return {
            "lines": ngettext("Clear {n} line", "Clear {n} lines", target),
            "squares": ngettext("Clear {n} square", "Clear {n} squares", target),
            "blocks": ngettext("Clear {n} block", "Clear {n} blocks", target),
        }[options.shape]
    if goal is Goal.SINK:
        return ngettext("Sink {n} ship", "Sink {n} ships", target)
    if goal is not Goal.WIN:
        return {Goal.STONES: _("Break every stone"), Goal.HOLD: _("Do not lose")}.get(goal, _("Score points"))
    if isinstance(options, RowOptions):
        return _(LENGTH_NAMES[options.length])
    if isinstance(options, LinesOptions):
        return _("Clear the board")
    return _("Sink the fleet") if isinstance(options, SeaBattleOptions) else _("Find the fleet")


def figure_text(challenge: Challenge, figure: int) -> str:
    if challenge.goal is Goal.SCORE:
        return ngettext("{n} point", "{n} points", figure)
    if challenge.cost is Cost.SECONDS:
        return time_text(figure)
    if challenge.cost is Cost.MISSES:
        return ngettext("{n} miss", "{n} misses", figure)
    if isinstance(challenge.options, SeaBattleOptions) and challenge.options.salvo:
        return ngettext("{n} salvo", "{n} salvos", figure)
    return ngettext("{n} move", "{n} moves", figure)


def limit_text(challenge: Challenge, limit: int | None) -> str:
    if limit is None:
        return _("No limit")
    figure = figure_text(challenge, limit)
    if challenge.goal is Goal.HOLD:
        return _("Hold out: {figure}").format(figure=figure)
    if challenge.goal is Goal.SCORE or (limit == 1 and challenge.cost is Cost.MOVES):
        return figure
    return _("{figure} at most").format(figure=figure) if limit else _("Without a miss")


def count_text(standing: Standing) -> str:
    return f"{standing.done} / {standing.needed}" if standing.needed else ""


def failure_text(challenge: Challenge, outcome: Outcome, rival: str) -> str:
    if challenge.goal is Goal.SCORE:
        return _("Too few points")
    if outcome.reason == TOO_FEW_BALLS:
        return _("Too few balls are left")
    if outcome.reason in (OVER_LIMIT, "out_of_moves"):
        return {Cost.MISSES: _("Too many misses"), Cost.SECONDS: _("Out of time")}.get(
            challenge.cost, _("Out of moves")
        )
    if challenge.level:
        return _("A draw") if outcome.winner is None else _("Victory: {name}").format(name=rival)
    return _("No ball can move")
