"""The player's own board, ahead of the table by the moves that it has not yet answered."""

from contextlib import suppress

from game.core.errors import Refusal
from game.rules.lines_duel import SideView, foresee


class Foresight:
    def __init__(self, known: SideView) -> None:
        self.side = self._known = known
        self._sent: list[str] = []

    def play(self, move: str) -> None:
        """Raises `Refusal`."""
        self.side = foresee(self.side, move)
        self._sent.append(move)

    def learn(self, known: SideView) -> bool:
        """Returns whether the table has only caught up, so that there is no move to show."""
        answered = max(0, known.moves - self._known.moves)
        is_foreseen = bool(self._sent) or known.lines == self._known.lines
        self._known, self._sent = known, self._sent[answered:]
        self.side = known
        with suppress(Refusal):  # The table will refuse it too, and say why.
            for move in self._sent:
                self.side = foresee(self.side, move)
        return is_foreseen

    def give_up(self) -> bool:
        """Go back to the table's position. Returns whether that takes any move back."""
        sent, self._sent, self.side = self._sent, [], self._known
        return bool(sent)
