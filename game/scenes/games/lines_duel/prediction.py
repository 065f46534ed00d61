"""The player's own board, ahead of the table by the moves that it has not yet answered."""

from contextlib import suppress

from game.core.errors import Refusal
from game.rules.lines_duel import SideView, predict


class Prediction:
    def __init__(self, known: SideView) -> None:
        self.side = self._known = known
        self._sent: list[str] = []

    def play(self, move: str) -> None:
        """Raises `Refusal`."""
        self.side = predict(self.side, move)
        self._sent.append(move)

    def reconcile(self, known: SideView) -> bool:
        """Returns whether the table has only caught up, so that there is no move to show."""
        answered = max(0, known.moves - self._known.moves)
        was_predicted = bool(self._sent) or known.lines == self._known.lines
        self._known, self._sent = known, self._sent[answered:]
        self.side = known
        with suppress(Refusal):  # The table will refuse it too, and say why.
            for move in self._sent:
                self.side = predict(self.side, move)
        return was_predicted

    def roll_back(self) -> bool:
        """Go back to the table's position. Returns whether that takes any move back."""
        sent, self._sent, self.side = self._sent, [], self._known
        return bool(sent)
