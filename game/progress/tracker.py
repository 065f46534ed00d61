"""Turns finished games into each player's results, stars and medals."""

import time

from game.core.record import Record
from game.progress.events import MOST_STARS, Earned, Finished, identity
from game.rules.catalogue import AnyMatch
from game.storage.history import History, Result, Verdict
from game.storage.ledger import Profile
from game.storage.library_schema import FIRST_PLAYER
from game.storage.store import Store

# How the keys of a player's awards begin.
_STARS = "stars/"
_BEATEN = "beaten/"
_SEAT = "seat/"
_IMPORTED = "imported/"


class Progress:
    """What it tells is of the window's present player."""

    def __init__(self, store: Store) -> None:
        self._players, self._library, self._ledger = store.players, store.library, store.library.ledger
        self.news: list[Earned] = []
        """What has been earned and not yet shown."""

    @property
    def player(self) -> Profile:
        return self._players.current

    def stars(self, challenge: str) -> int:
        return min(MOST_STARS, self._ledger.value(self.player.id, _STARS + challenge))

    def all_stars(self, prefix: str = "") -> dict[str, int]:
        """The best at each challenge whose key begins so."""
        keys = (key for key in self._ledger.awards(self.player.id) if key.startswith(_STARS + prefix))
        return {(challenge := key.removeprefix(_STARS)): self.stars(challenge) for key in keys}

    def beaten(self, game: str) -> set[str]:
        """The levels of the computer."""
        prefix = f"{_BEATEN}{game}/"
        return {k.removeprefix(prefix) for k in self._ledger.awards(self.player.id) if k.startswith(prefix)}

    def history(self) -> History:
        return self._ledger.history(self.player.id)

    def save(self, game_id: str | None, record: Record, match: AnyMatch) -> str:
        """As `Library.save`. A game that is over is counted, in the same transaction."""
        seats = self._seats(record)
        if match.outcome:
            self._count(Finished.of(record, match))
        return self._library.save(game_id, record, match, shared_with=seats.values())

    def finish(self, event: Finished) -> Earned:
        earned = self._count(event)
        self._library.flush()
        return earned

    def note_import(self, record: Record) -> None:
        """A game from a file earns nothing, unless it is a copy of one that is being played here."""
        if not any(self._library.shelf.copies(record)):
            self._ledger.award(FIRST_PLAYER, _IMPORTED + identity(record))

    def _seats(self, record: Record) -> dict[int, str]:
        """Who of this machine's players sits where."""
        people = [seat for seat, p in enumerate(record.players) if p.level is None and not p.remote]
        if len(people) < 2:
            return dict.fromkeys(people, self.player.id)
        # Two at one screen go by their names. The seats are noted at once, since a name may change.
        key = _SEAT + identity(record)
        noted = {self._ledger.value(player, key) - 1: player for player in self._ledger.profiles}
        seats = {seat: player for seat, player in noted.items() if seat in people}
        for seat in [] if seats else people:
            name = record.players[seat].name
            if name and (found := self._players.named(name)) and found.id not in seats.values():
                seats[seat] = found.id
                self._ledger.award(found.id, key, seat + 1)
        return seats

    def _count(self, event: Finished) -> Earned:
        self._ledger.refresh()
        nothing = Earned(self.player.id, event.game)
        if self._ledger.value(FIRST_PLAYER, _IMPORTED + event.id) and not event.challenge:
            return nothing
        seats = self._seats(event.played[0]) if event.played else {0: self.player.id}
        earnings = [self._credit(event, player, seat) for seat, player in seats.items()]
        self.news += [earned for earned in earnings if earned.is_news]
        return next((earned for earned in earnings if earned.player == self.player.id), nothing)

    def _credit(self, event: Finished, player: str, seat: int) -> Earned:
        ledger, rival = self._ledger, None
        stars = min(event.stars, MOST_STARS - event.helped)
        before = ledger.value(player, _STARS + event.challenge)
        if event.challenge:
            ledger.award(player, _STARS + event.challenge, stars)
        if result := _result(event, player, seat):
            ledger.add(result)
            beat = result.level and result.verdict == "won"
            if beat and ledger.award(player, f"{_BEATEN}{event.game}/{result.level}"):
                rival = result.level
        return Earned(player, event.game, stars, before, (), rival)


def _result(event: Finished, player: str, seat: int) -> Result | None:
    if not event.played:
        return Result(
            player, event.id, event.game, "puzzle", None, "won", None, event.helped, time.time(), {}
        )
    record, match = event.played
    if not (outcome := match.outcome) or record.given:
        return None
    verdict: Verdict = "won" if outcome.winner == seat else "lost"
    if outcome.winner is None:
        verdict = "drawn" if match.rules.seats == 2 else "ended"
    level = next((other.level for other in record.players if other.level), None)
    variant, score = match.rules.variant(match.options), match.rules.score(match.state)
    return Result(player, event.id, event.game, variant, level, verdict, score, event.helped, time.time(), {})
