"""Today's board: finding the day's game in the library, the streak, and the result to share."""

from collections.abc import Iterable
from datetime import date, timedelta
from functools import partial

from game.core.record import Record
from game.progress.streaks import streak
from game.rules.catalogue import new_record
from game.rules.lines import LINES, LinesOptions, LinesView
from game.scenes.shell.dialogs import Answer, Dialog
from game.scenes.shell.shell import Shell
from game.scenes.wording import continue_text
from game.storage.library import Daily
from game.ui import theme
from game.ui.context import Ui
from game.ui.i18n import _, day_text, ngettext, number
from game.ui.layout import Stack

ONE_DAY = timedelta(days=1)


def today() -> date:
    return date.today()


def streak_text(days: int) -> str:
    return ngettext("{n} day in a row", "{n} days in a row", days)


def board_name(day: date) -> str:
    return _("Board of {date}").format(date=day_text(day))


def help_text(record: Record, tries: int) -> str:
    """All that the score owes to something other than skill."""
    marks = [_("first try") if tries <= 1 else ngettext("{n} try", "{n} tries", tries)]
    marks += [_("with undo")] * record.used_undo + [_("with hints")] * record.used_hint
    return " · ".join(marks if len(marks) > 1 else [*marks, _("no undo or hints")])


def result_text(day: date, view: LinesView, record: Record, tries: int, days: int) -> str:
    figures = (
        ngettext("{n} point", "{n} points", view.score),
        ngettext("{n} line", "{n} lines", view.lines),
        ngettext("{n} move", "{n} moves", view.moves),
    )
    rows = [("Quadrille", _("Color Lines"), day_text(day)), figures, (help_text(record, tries),)]
    if days > 1:
        rows.append((streak_text(days),))
    return "\n".join(" · ".join(row) for row in rows)


def about(shell: Shell) -> str:
    games, day = shell.store.library.dailies(LINES.game), today()
    game, days = _latest(games, day), streak(games, day)
    if game is None and not days:
        return _("The same balls for everyone")
    if game is None:
        state = _("A new board")
    elif game.finished:
        state = ngettext("{n} point", "{n} points", game.score)
    else:
        state = continue_text(game.score)
    return f"{state} · {streak_text(days)}" if days else state


def open_today(shell: Shell) -> None:
    """Today's game as it was left, even at its result."""
    games, day = shell.store.library.dailies(LINES.game), today()
    if game := _latest(games, day):
        _resume(shell, game)
    elif (game := _latest(games, day - ONE_DAY)) and not game.finished:
        shell.open(_LeftOver(shell, game))
    else:
        play_today(shell)


def play_today(shell: Shell) -> None:
    """A fresh try, unless one is under way."""
    day = today()
    game = _latest(shell.store.library.dailies(LINES.game), day)
    if game and not game.finished:
        _resume(shell, game)
    else:
        shell.ui.audio.play("start")
        shell.games[LINES.game].start(new_record(LINES.game, LinesOptions(day=day), seed=0))


def _latest(games: Iterable[Daily], day: date) -> Daily | None:
    return next((game for game in games if game.day == day), None)


def _resume(shell: Shell, game: Daily) -> None:
    shell.ui.audio.play("open")
    shell.resume(game.id)


class _LeftOver(Dialog):
    def __init__(self, shell: Shell, game: Daily) -> None:
        super().__init__(shell)
        self.shell = shell
        self._game = game

    @property
    def title(self) -> str:
        return _("A new day, a new board")

    def draw_body(self, ui: Ui, body: Stack) -> None:
        text = _(
            "Yesterday’s board is unfinished, with a score of {points}. It stays saved if you start today’s."
        )
        ui.paragraph(text.format(points=number(self._game.score)), body, theme.BODY.tinted(theme.QUIET))

    def answers(self) -> list[Answer]:
        return [
            Answer(_("Finish yesterday’s"), partial(_resume, self.shell, self._game)),
            Answer(_("Start today’s"), partial(play_today, self.shell), "accent", default=True),
        ]
