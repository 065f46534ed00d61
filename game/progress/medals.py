"""Every medal: a figure to reach, measured on games without undo or hints. The ids are stored."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import cached_property
from itertools import groupby
from typing import Literal, NamedTuple

from game.progress.days import ON_TIME, PARTS, read_days
from game.progress.feats import LONGEST_LINE
from game.rules.lines.options import MODES
from game.storage.history import History

Metal = Literal["bronze", "silver", "gold"]


class Deeds:
    """All that a player has done without help."""

    def __init__(self, history: History, stars: dict[str, int]) -> None:
        self.totals, self.peaks = history.totals, history.peaks
        self.journey = {key: count for key, count in stars.items() if key.startswith("journey/")}
        self._stars = stars

    @cached_property
    def days(self) -> dict[int, dict[str, int]]:
        """The stars of each day's challenges, by the day's ordinal."""
        days: dict[int, dict[str, int]] = {}
        for key, count in self._stars.items():
            with suppress(ValueError):
                kind, day, game = key.split("/")
                if kind == "daily":
                    days.setdefault(date.fromisoformat(day).toordinal(), {})[game] = count
        return days

    @property
    def days_on_time(self) -> set[date]:
        return read_days(key.removeprefix(ON_TIME) for key in self._stars if key.startswith(ON_TIME))


Measure = Callable[[Deeds], int]


class Medal(NamedTuple):
    id: str
    metal: Metal
    measure: Measure
    goal: int = 1


def _total(feat: str) -> Measure:
    return lambda deeds: deeds.totals[feat]


def _peak(feat: str) -> Measure:
    return lambda deeds: deeds.peaks[feat]


def _each(*feats: str, at_least: int = 1) -> Measure:
    return lambda deeds: sum(deeds.peaks[feat] >= at_least for feat in feats)


def _fullest_page(deeds: Deeds) -> int:
    return max(Counter(key.split("/")[1] for key in deeds.journey).values(), default=0)


def _best_day(stars: int) -> Measure:
    return lambda deeds: max(
        (sum(min(stars, day.get(game, 0)) for game in PARTS) for day in deeds.days.values()), default=0
    )


def _days_in_a_row(deeds: Deeds) -> int:
    runs = groupby(enumerate(sorted(deeds.days_on_time)), lambda pair: pair[1].toordinal() - pair[0])
    return max((len(list(run)) for _, run in runs), default=0)


GROUPS = {
    "lines": (
        Medal("hundred", "bronze", _peak("score classic"), 100),
        Medal("five-hundred", "silver", _peak("score classic"), 500),
        Medal("king", "gold", _peak("score classic"), 1500),
        Medal("seven", "silver", _peak(LONGEST_LINE), 7),
        Medal("nine", "gold", _peak(LONGEST_LINE), 9),
        Medal("crossing", "bronze", lambda deeds: deeds.peaks["crossing"] >= 2),
        Medal("blind", "silver", _peak("score blind"), 200),
        Medal("combo", "silver", _peak("combo"), 3),
        Medal("chain", "silver", _peak("blasts"), 2),
        Medal("modes", "silver", _each(*(f"score {mode}" for mode in MODES), at_least=50), len(MODES)),
        Medal("sweeper", "gold", _total("lines cleared"), 500),
        Medal("clean-board", "bronze", _total("puzzles lines"), 10),
        Medal("walker", "bronze", _peak("together score"), 50),
        Medal("team", "silver", _peak("team score"), 100),
    ),
    "gomoku": (
        Medal("five", "bronze", _total("wins gomoku")),
        Medal("lightning", "silver", _total("quick win")),
        Medal("marathon", "silver", _peak("long win"), 60),
        Medal("renju", "silver", _total("renju with black")),
        Medal("fox", "gold", _total("fox with white")),
        Medal("dragon", "gold", _total("beat gomoku 8")),
        Medal("sharp-eye", "bronze", _total("puzzles gomoku"), 10),
        Medal("sage", "gold", _total("puzzles gomoku"), 100),
    ),
    "tic-tac-toe": (
        Medal("stalemate", "bronze", _total("held the master")),
        Medal("sheet", "silver", _total("sheet wins")),
    ),
    "sea-battle": (
        Medal("anchor", "bronze", _total("wins sea-battle")),
        Medal("last-ship", "bronze", _total("last ship")),
        Medal("salvo", "silver", _total("salvo wins")),
        Medal("gunner", "silver", _total("few shots")),
        Medal("unsinkable", "gold", _total("no ship lost")),
        Medal("admiral", "gold", _total("beat sea-battle admiral"), 3),
        Medal("navigator", "bronze", _total("puzzles fleet-puzzle"), 10),
        Medal("lighthouse", "gold", _total("hard fleet")),
    ),
    "journey": (
        Medal("page", "bronze", _fullest_page, 10),
        Medal("summit", "silver", lambda deeds: sum(key.endswith("/10") for key in deeds.journey), 6),
        Medal("constellation", "gold", lambda deeds: sum(deeds.journey.values()), 150),
    ),
    "daily": (
        Medal("full-day", "bronze", _best_day(1), 3),
        Medal("week", "silver", _days_in_a_row, 7),
        Medal("perfect-day", "gold", _best_day(3), 9),
    ),
    "arcade": (
        Medal("company", "bronze", _total("at one screen")),
        Medal("network", "silver", _total("network wins")),
        Medal(
            "quadrille",
            "bronze",
            _each("played lines", "played gomoku", "played tic-tac-toe", "played sea-battle"),
            4,
        ),
        Medal("regular", "gold", _total("games"), 100),
    ),
}
MEDALS = {medal.id: medal for group in GROUPS.values() for medal in group}
