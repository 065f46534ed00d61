"""Choosing the rule of a game whose file names none, and changing it later."""

from collections.abc import Callable
from functools import cache, partial
from itertools import takewhile

from game.core.errors import Refusal
from game.rules.catalogue import replay
from game.rules.in_a_row import GOMOKU, VARIANTS, RowView, Rule
from game.scenes.exchange.wording import notice_text, reason
from game.scenes.shell.dialogs import Answer, Dialog
from game.scenes.shell.shell import Shell
from game.scenes.wording import RULE_NOTES
from game.storage.formats import Imported
from game.storage.formats.rule_guess import under_rule
from game.ui import theme, widgets
from game.ui.context import Ui
from game.ui.i18n import _
from game.ui.layout import Stack

_BOARD = 210
_OF_THE_RULE = ("foul_dropped",)


class RuleDialog(Dialog):
    width = 720.0
    lasting = True  # Or the second half of a double click on Open would close it.

    def __init__(
        self,
        shell: Shell,
        view: RowView,
        rule: Rule,
        game_under: Callable[[Rule], Imported] | None,
        use: Callable[[Rule], None],
        source: str = "",
    ) -> None:
        """`game_under` raises `Refusal` for a rule that does not fit. `source` names a file being opened."""
        super().__init__(shell)
        self._kind, self._view, self._source = shell.games[GOMOKU.game], view, source
        self._rule = self._suggested = rule
        self._game_under, self._use = game_under, use
        self._check = cache(self._try)

    @property
    def title(self) -> str:
        return _("Which rule was this played under?") if self._source else _("Change the rule")

    def answers(self) -> list[Answer]:
        label = _("Open") if self._source else _("Change")
        return [Answer(_("Cancel"), self.close), Answer(label, self._accept, "accent", default=True)]

    def _try(self, rule: Rule) -> tuple[bool, str]:
        """Whether the game can have this rule, and what there is to say of that."""
        try:
            notices = self._game_under(rule).notices if self._game_under else ()
        except Refusal as refusal:
            return False, reason(refusal)
        return True, notice_text(notice for notice in notices if notice.code in _OF_THE_RULE)

    def _choose(self, rule: Rule) -> None:
        self._rule = rule

    def _accept(self) -> None:
        if self._check(self._rule)[0]:
            self.close()
            self._use(self._rule)
        else:
            self.stack.ui.audio.play("refuse")

    def draw_body(self, ui: Ui, body: Stack) -> None:
        halves = Stack(body.top(_BOARD, 4))
        self._kind.draw_position(ui, halves.left(_BOARD, 22), self._view)
        rows = Stack(halves.rest)
        if self._source:
            ui.text(self._source, rows.top(22, 2), theme.STRONG)
            text = _("It names no rule. The likeliest: {rule}.")
            ui.paragraph(text.format(rule=self._kind.variant_name(self._suggested)), rows, theme.NOTE, gap=12)
        names = {rule: self._kind.variant_name(rule) for rule in VARIANTS}
        widgets.segmented(ui, "rule", rows.top(theme.CONTROL_HEIGHT, 12), names, self._rule, self._choose)
        fits, remark = self._check(self._rule)
        if fits:
            ui.paragraph(_(RULE_NOTES[self._rule]), rows, theme.NOTE, gap=6)
        ui.paragraph(remark, rows, theme.NOTE.tinted(theme.ACCENT if fits else theme.BAD))


def change_rule(shell: Shell) -> None:
    """Of the game on the screen."""
    if record := shell.scene.record():
        view, under = replay(record).view(None), partial(under_rule, record)
        shell.open(RuleDialog(shell, view, view.options.rule, under, partial(_change, shell)))


def _change(shell: Shell, rule: Rule) -> None:
    """In the library, and on every open screen that shows the game."""
    if not (old := shell.scene.record()) or old.options["rule"] == rule:
        return
    try:
        record, library = under_rule(old, rule).record, shell.store.library
    except Refusal as refusal:  # The computer has moved behind the dialog.
        shell.refuse(reason(refusal))
        return
    showing = list(takewhile(lambda scene: scene.reopener and scene.record() == old, reversed(shell.scenes)))
    reopeners = [scene.reopener for scene in reversed(showing)]
    shell.return_to(shell.scenes[-len(showing) - 1])
    shell.progress.note_import(record)
    if (game_id := library.shelf.id_of(old)) and library.load(game_id):
        library.save(game_id, record, replay(record), played_here=False)
    for reopen in filter(None, reopeners):
        reopen(record)
