"""Days and their results in the player's language."""

from datetime import date

from game.challenges import daily
from game.progress.days import PARTS, Part, key_of, streak, today
from game.progress.events import MOST_STARS
from game.progress.tracker import Progress
from game.scenes.games.fleet_puzzle.wording import kind_name
from game.scenes.today.rows import streak_text
from game.scenes.wording import joined
from game.ui.i18n import N_, _, day_text, ngettext

WEEKDAYS = (N_("Mon"), N_("Tue"), N_("Wed"), N_("Thu"), N_("Fri"), N_("Sat"), N_("Sun"))
_MONTHS = (
    N_("January"),
    N_("February"),
    N_("March"),
    N_("April"),
    N_("May"),
    N_("June"),
    N_("July"),
    N_("August"),
    N_("September"),
    N_("October"),
    N_("November"),
    N_("December"),
)


def month_text(day: date) -> str:
    return _("{month} {year}").format(month=_(_MONTHS[day.month - 1]), year=day.year)


def _points_text(progress: Progress, day: date, part: Part) -> str:
    points = progress.points(key_of(day, part))
    return ngettext("{n} point", "{n} points", points) if points else ""


def note_text(progress: Progress, day: date, part: Part) -> str:
    """What a challenge is like, without the work of making it."""
    if part == "lines":
        return _points_text(progress, day, part) or _("The same balls for everyone")
    if part == "gomoku":
        return ngettext("Win in {n} move", "Win in {n} moves", daily.WIN_LENGTHS[day.weekday()])
    size, grade, _seconds = daily.FLEETS[day.weekday()]
    return kind_name(size, grade)


def result_line(progress: Progress, day: date) -> str:
    """For a chat. It gives no solution away, and says so if the day was played late."""
    parts = []
    for part, (_game, title) in PARTS.items():
        stars = ("★" * progress.stars(key_of(day, part))).ljust(MOST_STARS, "☆")
        parts.append(f"{_(title)} {stars} {_points_text(progress, day, part)}".rstrip())
    days = progress.days_played()
    length = streak(days, day)
    if day in days:
        parts.append(streak_text(length) if length > 1 else "")
    elif day < today():
        parts.append(_("played later"))
    return joined(f"Quadrille {day_text(day)}", *parts)
