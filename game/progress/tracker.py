"""Turns finished games into each player's results, stars and medals."""

import time
from datetime import date
from typing import NamedTuple

from game.ai.engine_list import engine_name
from game.core.record import Record
from game.core.rules import DAILY, PUZZLE
from game.progress.days import ON_TIME, day_on_time, read_days
from game.progress.events import MOST_STARS, Earned, Finished, identity
from game.progress.feats import Part, feats_of, puzzle_feats
from game.progress.medals import MEDALS, Deeds
from game.rules.catalogue import AnyMatch
from game.rules.lines import LINES
from game.storage.history import History, Result, Verdict
from game.storage.ledger import Profile
from game.storage.library_schema import FIRST_PLAYER
from game.storage.store import Store

# How the keys of a player's awards begin.
_STARS = "stars/"
_UNAIDED = "unaided/"
_MEDAL = "medal/"
_BEATEN = "beaten/"
_SEAT = "seat/"
_IMPORTED = "imported/"
_POINTS = "points/"


class Standing(NamedTuple):
    """How far a player is with one medal."""

    reached: int
    earned: float | None
    """When, in seconds since the epoch."""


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

    def all_stars(self, prefix: str = "", player: str | None = None) -> dict[str, int]:
        """The best at each challenge whose key begins so."""
        stars = self._under(player or self.player.id, _STARS + prefix)
        return {prefix + key: min(MOST_STARS, count) for key, count in stars.items()}

    def points(self, challenge: str) -> int:
        """The best score without help at a challenge of Color Lines."""
        return self._ledger.value(self.player.id, _POINTS + challenge)

    def days_played(self) -> set[date]:
        """Those that count for a streak: with a star won on the day, or a line on release 1's board."""
        boards = {game.day for game in self._library.dailies(LINES.game) if game.score}
        return boards | read_days(self._under(self.player.id, ON_TIME))

    def beaten(self, game: str) -> set[str]:
        """The levels of the computer."""
        return set(self._under(self.player.id, f"{_BEATEN}{game}/"))

    def history(self) -> History:
        return self._ledger.history(self.player.id)

    def medals(self) -> dict[str, Standing]:
        deeds, awards = self._deeds(self.player.id), self._ledger.awards(self.player.id)
        return {
            medal.id: Standing(medal.goal, award.when)
            if (award := awards.get(_MEDAL + medal.id))
            else Standing(min(medal.goal, medal.measure(deeds)), None)
            for medal in MEDALS.values()
        }

    def save(self, game_id: str | None, record: Record, match: AnyMatch) -> str:
        """As `Library.save`. A game that is over is counted, in the same transaction."""
        seats = self._seats(record)
        if match.outcome:
            self._announce(Finished.of(record, match))
        return self._library.save(game_id, record, match, shared_with=seats.values())

    def finish(self, event: Finished) -> Earned:
        earned = self._announce(event)
        self._library.flush()
        return earned

    def count(self, event: Finished, when: float) -> list[Earned]:
        """Without news, and without waiting for the disk."""
        if not event.played:
            return [self._credit(event, self.player.id, 0, when)]
        record = event.played[0]
        if self.is_imported(record) and not event.challenge:
            return []
        if seats := self._seats(record):
            return [self._credit(event, player, seat, when) for seat, player in seats.items()]
        return [self._credit(event, self.player.id, None, when)] if len(_people(record)) > 1 else []

    def restore(self) -> tuple[str, ...]:
        """Give the beaten rivals and medals that the results show and the awards lack. Returns the medals."""
        for game, level in {(r.game, r.level) for r in self.history().results.values() if r.verdict == "won"}:
            self._ledger.award(self.player.id, f"{_BEATEN}{game}/{level}", bool(level))
        return self._award_medals(self.player.id, time.time())

    def note_import(self, record: Record) -> None:
        """A game from a file earns nothing, unless it is a copy of one that is being played here."""
        if not any(self._library.shelf.copies(record)):
            self._ledger.award(FIRST_PLAYER, _IMPORTED + identity(record))

    def is_imported(self, record: Record) -> bool:
        return bool(self._ledger.value(FIRST_PLAYER, _IMPORTED + identity(record)))

    def _announce(self, event: Finished) -> Earned:
        self._ledger.refresh()
        earnings = self.count(event, time.time())
        self.news += [earned for earned in earnings if earned.is_news]
        mine = (earned for earned in earnings if earned.player == self.player.id)
        return next(mine, Earned(self.player.id, event.game))

    def _seats(self, record: Record) -> dict[int, str]:
        """Who of this machine's players sits where."""
        if len(people := _people(record)) < 2:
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

    def _credit(self, event: Finished, player: str, seat: int | None, when: float) -> Earned:
        """Without a seat, the player was one of two at this screen."""
        ledger, rival = self._ledger, None
        stars = min(event.stars, MOST_STARS - event.helped) if event.challenge else 0
        before = ledger.value(player, _STARS + event.challenge)
        ledger.award(player, _STARS + event.challenge, stars)
        ledger.award(player, _UNAIDED + event.challenge, 0 if event.helped else stars)
        if stars and (day := day_on_time(event.challenge, when)):
            ledger.award(player, f"{ON_TIME}{day}")
            ledger.award(player, f"{_UNAIDED}{ON_TIME}{day}", int(not event.helped))
        if stars and event.played and event.game == LINES.game and not event.helped:
            ledger.award(player, _POINTS + event.challenge, event.played[1].state.score)
        if result := _result(event, player, seat, when):
            ledger.add(result)
            beat = result.level and result.verdict == "won"
            if beat and ledger.award(player, f"{_BEATEN}{event.game}/{result.level}", when=when):
                rival = result.level
            # The endless board of a day has no stars, but its day counts.
            if result.variant.startswith(DAILY) and result.score and not event.helped:
                ledger.award(player, _UNAIDED + ON_TIME + result.variant.removeprefix(DAILY))
        return Earned(player, event.game, stars, before, self._award_medals(player, when), rival)

    def _award_medals(self, player: str, when: float) -> tuple[str, ...]:
        deeds, ledger = self._deeds(player), self._ledger
        return tuple(
            medal.id
            for medal in MEDALS.values()
            if medal.measure(deeds) >= medal.goal and ledger.award(player, _MEDAL + medal.id, when=when)
        )

    def _deeds(self, player: str) -> Deeds:
        return Deeds(self._ledger.history(player), self._under(player, _UNAIDED))

    def _under(self, player: str, prefix: str) -> dict[str, int]:
        awards = self._ledger.awards(player).items()
        return {key.removeprefix(prefix): award.value for key, award in awards if key.startswith(prefix)}


def _people(record: Record) -> list[int]:
    return [seat for seat, player in enumerate(record.players) if player.level is None and not player.remote]


def _result(event: Finished, player: str, seat: int | None, when: float) -> Result | None:
    if not event.played:
        feats = puzzle_feats(event.game, event.helped)
        return Result(player, event.id, event.game, PUZZLE, None, "won", None, event.helped, when, feats)
    record, match = event.played
    if not (outcome := match.outcome) or record.given or match.rules.is_practice(match.options):
        return None
    if any(engine_name(player.level) for player in record.players):  # Nobody knows how strong it is.
        return None
    verdict: Verdict = "won" if outcome.winner == seat else "lost"
    if outcome.winner is None or seat is None:
        verdict = "drawn" if outcome.winner is None and match.rules.seats == 2 else "ended"
    part = Part(record, match, seat or 0)
    variant, score = match.rules.variant(match.options), match.rules.score(match.state)
    feats = feats_of(part, event.helped)
    return Result(
        player, event.id, event.game, variant, part.level, verdict, score, event.helped, when, feats
    )
