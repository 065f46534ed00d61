"""A challenge being played: its opponent is fixed, each move is saved, and its end gives the stars."""

from contextlib import suppress

from msgspec.structs import replace

from game.ai.worker import Workers
from game.challenges.attempt import Attempt
from game.challenges.challenge import Challenge
from game.core.errors import Refusal
from game.core.record import Record
from game.core.rng import Rng
from game.progress.events import MOST_STARS, Finished
from game.progress.tracker import Progress
from game.rules.catalogue import AnyMatch, replay
from game.storage.library import Library
from game.table.host import Host
from game.table.local import LocalTable
from game.table.table import Failure, Request, Update


class _Host(Host):
    match: Attempt

    def why_no_undo(self, seats: tuple[int, ...]) -> str | None:
        return super().why_no_undo(seats) or (None if self.match.own_moves else "nothing_to_undo")


def unfinished_try(library: Library, challenge: Challenge) -> Record | None:
    """The present player's, if it has been begun and is not over."""
    game_id = library.last_try(challenge.key)
    if game_id and (record := library.load(game_id)) and challenge.fits(record):
        with suppress(Refusal):
            attempt = Attempt(challenge, record)
            return record if (attempt.own_moves or attempt.undone) and not attempt.outcome else None
    return None


class ChallengeTable(LocalTable):
    def __init__(
        self,
        challenge: Challenge,
        library: Library,
        progress: Progress,
        workers: Workers,
        seed: int,
        afresh: bool = False,
    ) -> None:
        """Takes up an unfinished try, unless `afresh`. `seed` is for a challenge that is dealt anew."""
        self.challenge, self._library, self._progress = challenge, library, progress
        self._id, unfinished = library.last_try(challenge.key), unfinished_try(library, challenge)
        fresh = challenge.record(seed if challenge.redeal and self._id else None)
        record = fresh if afresh else unfinished or fresh
        self.attempt = Attempt(challenge, record)
        if unfinished and afresh:
            self._keep_try(record, self.attempt)
        super().__init__(record, workers, Rng(seed), self._keep_try, host=_Host(record, match=self.attempt))

    @property
    def helped(self) -> bool:
        record = self.record()
        return record.used_undo or record.used_hint

    @property
    def stars(self) -> int:
        """The standing's, less the third if the player has had help."""
        return min(self.attempt.standing.stars, MOST_STARS - self.helped)

    def poll(self) -> Update | None:
        """Against an easier level it would be another challenge."""
        update = super().poll()
        return replace(update, easier=None) if isinstance(update, Failure) else update

    def _offered(self) -> tuple[Request, ...]:
        return tuple(request for request in super()._offered() if request in (Request.UNDO, Request.HINT))

    def _question_seed(self) -> int:
        """The same position always gets the same answer, also after an undo or a restart."""
        return self._host.record.seed

    def _keep_try(self, record: Record, match: AnyMatch) -> None:
        key, standing = self.challenge.key, self.attempt.standing
        if standing.over:  # Stars first: after a kill between the two, the last move is only played again.
            self._progress.finish(Finished.of(record, replay(record), key, standing.stars))
        self._id = self._library.save(self._id, record, match, challenge=key)
