"""Home's way to the daily challenges, which are imported only when they are opened."""

from datetime import date

from game.progress.days import Part
from game.scenes.shell.shell import Shell


def open_calendar(shell: Shell, day: date, part: Part | None = None) -> None:
    """With a part, that challenge opens over the calendar."""
    from game.scenes.today.scene import CalendarScene

    shell.push(calendar := CalendarScene(shell, day))
    if part:
        calendar.play(part)
