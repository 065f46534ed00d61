"""The difference between two views of Lines Together, which is all that the server sends of a tick."""

from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from game.core.errors import Refusal
from game.net import messages as wire
from game.rules.lines_together import PLACES, TogetherView
from game.rules.lines_together.world import NEWS_KEPT

_NAMES = [PLACES.name(place) for place in PLACES.cells()]
_OFFSETS = {name: offset for offset, name in enumerate(_NAMES)}
_WHOLE_FIELDS = ("eye", "score", "next_colours", "active", "roll")


def change_between(old: TogetherView, new: TogetherView, done: int | None) -> wire.Change | None:
    """`done` is given if it is new. None if there is nothing to tell."""
    fields: dict[str, Any] = {
        name: value for name in _WHOLE_FIELDS if (value := getattr(new, name)) != getattr(old, name)
    }
    if new.places != old.places:
        signs = zip(_NAMES, old.places, new.places, strict=True)
        fields["places"] = {name: sign for name, was, sign in signs if sign != was}
    if new.agents != old.agents:
        fields["agents"] = tuple(agent for agent in new.agents if agent not in old.agents)
    if new.news != old.news:
        fields["news"] = tuple(news for news in new.news if news not in old.news)
    if done is not None:
        fields["done"] = done
    return wire.Change(**fields) if fields else None


def changed(view: TogetherView, change: wire.Change) -> TogetherView:
    """Raises `Refusal` for a place that does not exist."""
    signs = list(view.places)
    for name, sign in change.places.items():
        if name not in _OFFSETS:
            raise Refusal("off_board", name[:20])
        signs[_OFFSETS[name]] = sign
    agents = {agent.seat: agent for agent in (*view.agents, *change.agents)}
    return replace(
        view,
        places="".join(signs),
        agents=tuple(agents.values()),
        news=(*view.news, *change.news)[-NEWS_KEPT:],
        **{name: value for name in _WHOLE_FIELDS if (value := getattr(change, name)) is not UNSET},
    )
