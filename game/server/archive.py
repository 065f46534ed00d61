"""What the server keeps for Lines Together: each room's moves, the saved games, and the teams' scores."""

import time
from contextlib import suppress

import msgspec

from game.core.errors import Refusal
from game.core.record import Record
from game.net import messages as wire
from game.server.crowding import Kept, save_to_delete
from game.server.limits import Limits
from game.server.move_log import MoveLog
from game.server.saves import Saves
from game.server.tables import from_saved_form, saved_form

LEFT = "00"
"""Ends the id of the save that is made when a game's last player goes."""
_TOP = 10


class Archive:
    """Its changes are written with the server's next commit. Its lists are in memory."""

    def __init__(self, saves: Saves, limits: Limits) -> None:
        self._saves, self._limits = saves, limits
        self._kept: dict[str, Kept] = {}
        """By id, oldest first."""
        self._scores: dict[str, list[wire.TeamScore]] = {}
        self.moves, self.put_moves = saves.moves, saves.put_moves

    def load(self) -> None:
        """A row that cannot be decoded is not listed, and stays in the file."""
        for about, origin, played in self._saves.rows("kept", "about", "origin", "played"):
            with suppress(*wire.UNREADABLE, TypeError):
                game = msgspec.json.decode(about, type=wire.SavedGame)
                self._kept[game.id] = Kept(game, str(origin), int(played))
        for variant, entry in self._saves.rows("teams", "variant", "entry"):
            with suppress(*wire.UNREADABLE, TypeError):
                self._rank(str(variant), msgspec.json.decode(entry, type=wire.TeamScore))

    def after_salvage(self) -> None:
        self._kept = {key: kept for key, kept in self._kept.items() if self._saves.has("kept", key)}
        for variant, scores in self._scores.items():
            for score in scores:
                self._put_score(variant, score)

    def keep(self, about: wire.SavedGame, head: Record, log: MoveLog, origin: str, played: int) -> None:
        """In place of the game's last save. Raises `Refusal` if there is no room for an untouched game."""
        lineage = lineage_of(about)
        # A game stays with the address that first saved it, so that resuming it is no way to push it out.
        earlier = self._kept.get(lineage) or self._kept.get(lineage + LEFT)
        new = Kept(about, earlier.origin if earlier else origin, played)
        others = [kept for key, kept in self._kept.items() if key not in (about.id, lineage + LEFT)]
        if spare := save_to_delete(others, new, self._limits):
            self.discard(spare.about.id)
        self.discard(lineage + LEFT)
        self._kept.pop(about.id, None)
        self._kept[about.id] = new
        record, pieces = saved_form(head, log)
        self._saves.put("kept", about.id, wire.encode(about), record, new.origin, played, pieces)

    def discard(self, save_id: str) -> None:
        if self._kept.pop(save_id, None):
            self._saves.delete("kept", save_id)

    def kept(self, save_id: str) -> tuple[str, Record, MoveLog]:
        """The game's lineage, its record without the moves, and the moves."""
        if (row := self._saves.get("kept", save_id)) and save_id in self._kept:
            with suppress(*wire.UNREADABLE, TypeError):
                return lineage_of(self._kept[save_id].about), *from_saved_form(row[2], row[5])
        raise Refusal("no_such_save")

    def add_score(self, variant: str, lineage: str, names: tuple[str, ...], points: int) -> None:
        """A game has one entry, its best, however often it is resumed."""
        scores = self._scores.get(variant, [])
        if points <= max((score.points for score in scores if score.lineage == lineage), default=0):
            return
        self._put_score(variant, entry := wire.TeamScore(lineage, names, points, int(time.time())))
        for score in self._rank(variant, entry):
            self._saves.delete("teams", score.lineage)

    def listing(self, name: str) -> wire.Teams:
        """This player's saves come first and untouched games last. Otherwise the newest are first."""
        saved = list(self._kept.values())[::-1]
        saved.sort(key=lambda kept: (name not in kept.about.names, not kept.played))
        return wire.Teams(tuple(kept.about for kept in saved[: wire.SAVES_LISTED]), dict(self._scores))

    def _rank(self, variant: str, entry: wire.TeamScore) -> list[wire.TeamScore]:
        """Returns the entries that have left the top ten."""
        others = [score for score in self._scores.get(variant, []) if score.lineage != entry.lineage]
        ranked = sorted([*others, entry], key=lambda score: -score.points)
        self._scores[variant] = ranked[:_TOP]
        return ranked[_TOP:]

    def _put_score(self, variant: str, score: wire.TeamScore) -> None:
        self._saves.put("teams", score.lineage, variant, score.points, wire.encode(score))


def lineage_of(save: wire.SavedGame) -> str:
    return save.id.removesuffix(LEFT) if save.automatic else save.id
