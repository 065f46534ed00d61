"""The way from Gomoku's card at Home to its lessons. The screens are imported when first needed."""

from game.rules.in_a_row import GOMOKU
from game.scenes.shell.kind import GameKind, Mode
from game.scenes.shell.shell import Shell
from game.ui.i18n import _


def lesson_modes(shell: Shell, kind: GameKind) -> list[Mode]:
    def open_list() -> None:
        from game.scenes.lessons.picker import LessonPicker

        shell.push(LessonPicker(shell))

    return [Mode("lessons", _("Lessons"), open_list)] if kind.name == GOMOKU.game else []
