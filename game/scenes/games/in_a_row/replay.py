"""The replay's board in Gomoku and tic-tac-toe, with stone numbers and forbidden points."""

from pygame import FRect

from game.scenes.games.in_a_row.board import Diagram, draw_board
from game.scenes.games.in_a_row.look import Look
from game.scenes.games.in_a_row.onlooker import Onlooker
from game.scenes.games.in_a_row.opening.wording import recorded_text
from game.scenes.library.commentary import Commentary
from game.scenes.library.reel import Reel
from game.scenes.shell.kind import GameKind
from game.scenes.shell.shell import Shell
from game.ui.context import Ui
from game.ui.keys import Key
from game.ui.layout import Stack


class RowCommentary(Commentary):
    def __init__(self, shell: Shell, kind: GameKind, reel: Reel, look: Look) -> None:
        super().__init__(shell, kind, reel)
        self._look, self._onlooker = look, Onlooker(shell)

    def keys(self) -> list[tuple[str, str]]:
        return super().keys() + self._onlooker.keys(self.reel.options)

    def key(self, key: Key) -> bool:
        return super().key(key) or self._onlooker.key(key, self.reel.view(self.position))

    def move_number(self, position: int) -> int:
        moves = self.reel.record.moves[: super().move_number(position)]
        return self.reel.rules.count_moves(self.reel.options, moves)

    def move_text(self, position: int) -> str:
        text, step = super().move_text(position), self.reel.view(position - 1).step
        return recorded_text(step, text)

    def draw_board(self, ui: Ui, rect: FRect) -> None:
        place = draw_board(
            ui, rect, self._look, self._onlooker.marked(Diagram(self.reel.view(self.position)))
        )
        self._onlooker.take_input(ui, rect, place, self.transport)

    def draw_tools(self, ui: Ui, head: Stack) -> None:
        self._onlooker.draw_numbers_button(ui, head.right(40, 0))
