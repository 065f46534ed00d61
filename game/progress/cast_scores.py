"""The scores with which the cast opens every top ten. They are never stored, and are nobody's best."""

import math
from collections.abc import Iterable

from game.ai.cast import Rival
from game.rules.lines import LinesOptions, mode_of
from game.rules.lines.options import CHALLENGE, CUSTOM
from game.rules.lines_together import TogetherOptions
from game.storage.library import Score

# The Chick's score and the Dragon's, and the fit for custom games, from `python -m tools.bench cast-scores`.
_RANGES = {
    "classic": (10, 1112),
    "arcade": (142, 864),
    "easy": (56, 1058),
    "large": (92, 564),
    "squares": (40, 1024),
    "blocks": (28, 1220),
    "clear": (10, 422),
    "fog": (10, 272),
}
_CUSTOM_WEIGHTS = (7.13, 2.05, -1.55, -2.32, 0.27, -0.7, 0.46, 0.8)
_CUSTOM_HIGHEST = 1500
_ID = "cast/"
_HOLDERS = {_ID + rival: rival for rival in Rival}


def custom_features(options: LinesOptions) -> tuple[float, ...]:
    sizes = (options.size, options.colours, options.fewest, options.arrivals)
    return 1, *map(math.log, sizes), options.shape == "squares", options.shape == "blocks", options.arcade


def _range(options: LinesOptions | TogetherOptions) -> tuple[float, float] | None:
    if isinstance(options, TogetherOptions):
        return _RANGES["fog" if options.fog else "clear"]
    if (mode := mode_of(options)) != CUSTOM:
        return None if mode == CHALLENGE else _RANGES[mode]
    terms = zip(_CUSTOM_WEIGHTS, custom_features(options), strict=True)
    highest = min(_CUSTOM_HIGHEST, math.exp(sum(weight * feature for weight, feature in terms)))
    lowest = max(options.fewest, highest / 20)  # On a cramped board, one line beats the Chick.
    return lowest, max(highest, 6 * lowest)


def _rounded(points: float) -> int:
    step = 1 if points < 20 else 5 if points < 100 else 10 if points < 1000 else 50
    return round(points / step) * step


def cast_scores(options: LinesOptions | TogetherOptions) -> list[Score]:
    """The highest first; each is the same multiple of the one below. A challenge has none."""
    if (limits := _range(options)) is None:
        return []
    lowest, highest = limits
    ratio = (highest / lowest) ** (1 / (len(Rival) - 1))
    points = [_rounded(lowest * ratio**step) for step in range(len(Rival))]
    return [Score(key, "", each, 0, False, False) for key, each in zip(_HOLDERS, points, strict=True)][::-1]


def with_cast(scores: Iterable[Score], options: LinesOptions | TogetherOptions) -> list[Score]:
    """The first ten are the top ten. The cast was there first, so it wins a tie."""
    return sorted([*cast_scores(options), *scores], key=lambda score: -score.points)


def without_cast(scores: Iterable[Score]) -> list[Score]:
    return [score for score in scores if not holder(score)]


def holder(score: Score) -> Rival | None:
    """None for a player's score."""
    return _HOLDERS.get(score.game_id)
