"""The player's words for what happens in Lines Together."""

from collections.abc import Sequence
from itertools import product, starmap

from game.ai.cast import NAMES, rival_named
from game.ai.cast.phrases import BALL_NAMES
from game.core.grid import Cell
from game.rules.lines_together import LINES_TOGETHER, Agent, News, TogetherOptions, TogetherView
from game.rules.lines_together.lattice import PLACES
from game.scenes.wording import joined
from game.ui.i18n import N_, _, number, pgettext

REFUSALS = {
    "no_way": N_("Agents walk only between the places."),
    "no_place": N_("There is no place that way. Stand right beside one."),
    "out_of_reach": N_("There is no place that way. Stand right beside one."),
    "no_ball": N_("Nobody has picked a ball yet."),
    "no_own_ball": N_("Pick a ball first."),
    "ball_gone": N_("That ball is no longer there."),
    "ball_changed": N_("Somebody has just picked another ball. Call again to move that one."),
    "too_many_teammates": N_("A team takes three computers at most."),
    "ball_rolling": N_("Wait until the ball has landed."),
    "crushed": N_("A crushed agent can do nothing."),
    "not_seated": N_("You are only watching."),
    "no_such_agent": N_("That agent is not in the game."),
    "no_such_save": N_("That saved game is no longer on the server."),
    "cannot_save": N_("The server cannot write to its disk, so the game is not saved."),
    "too_many_saves": N_("The server has no place for a game in which no ball has moved."),
    "too_fast": N_("Not so fast. Wait a moment."),
}
ENDINGS = {
    "board_full": N_("Game over: the board is full"),
    "no_agents": N_("Game over: no agent is left"),
    "too_long": N_("Game over: it has lasted too long"),
}


def short_name(name: str) -> str:
    """A computer's is only its animal's."""
    return _(NAMES[rival]) if (rival := rival_named(name)) else name


def agent_name(agent: Agent) -> str:
    return short_name(agent.name) or _("Player")


def team_name(names: Sequence[str]) -> str:
    """Short enough for a list."""
    names = list(map(short_name, names))
    return ", ".join(names) if len(names) <= 3 else f"{names[0]}, {names[1]} +{len(names) - 2}"


def place_name(place: Cell | None) -> str:
    return PLACES.name(place).upper() if place else ""


def agent_state(agent: Agent, away: bool) -> str:
    if not agent.present:
        return pgettext("agent", "left the game")
    if agent.life != "alive":
        return _("crushed") if agent.life == "crushed" else _("out of the game")
    return _("reconnecting") if away else f"x {agent.cell[0]} · y {agent.cell[1]}"


def news_text(news: News, view: TogetherView) -> str:
    if news.kind == "landed":
        text = (
            _("A line! +{points} for the team")
            if news.points
            else _("The ball rolled from {start} to {goal}")
        )
    elif news.kind == "called" and view.roll and news.serial >= _last_call(view):
        text = (
            _("Rolling from {start} to {goal}") if view.roll.moving else _("{name} calls {start} to {goal}")
        )
    else:
        text = {
            "picked": _("{name} picked {ball} at {start}"),
            "called": _("{name} calls {start} to {goal}"),
            "blocked": _("No path from {start} to {goal}"),
            "crushed": _("The ball crushed {name}"),
        }[news.kind]
    return text.format(
        name=agent_name(view.agents[news.seat]),
        ball=_(BALL_NAMES[news.colour - 1]),
        start=place_name(news.start),
        goal=place_name(news.goal),
        points=number(news.points),
    )


def _last_call(view: TogetherView) -> int:
    return max(news.serial for news in view.news if news.kind == "called")


def options_text(options: TogetherOptions) -> str:
    """Nothing for the usual game."""
    return joined(
        _("No fog") * (not options.fog),
        _("One life") * options.one_life,
        _("A ball each") * options.ball_each,
    )


def variant_text(variant: str) -> str:
    every = starmap(TogetherOptions, product((False, True), repeat=3))
    return next((options_text(one) for one in every if LINES_TOGETHER.variant(one) == variant), "")
