"""puzzles.json: which puzzles the player has solved, and the wins that they missed in their own games."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct

from game.ai.coach.puzzles import Puzzle
from game.storage.files import (
    BAD_DATA,
    folder_lock,
    read_versioned,
    set_aside,
    write_json,
)
from game.storage.problems import Problems, cause_of

VERSION = 2
_GAMES_NOTED = 300

Solved = Literal["alone", "helped"]


class Best(Struct, frozen=True, order=True, omit_defaults=True):
    """The lesser of two is the better."""

    figure: Annotated[int, Meta(ge=0)]
    """Moves or seconds."""
    helped: bool
    """By a hint."""
    used_undo: bool = False


class Progress(Struct):
    version: Annotated[int, Meta(ge=1)]
    solved: dict[str, Solved] = {}
    """By a puzzle's id, the latest last."""
    own: list[Puzzle] = []
    searched: list[str] = []
    """The latest games that were searched for missed wins."""
    best: dict[str, Best] = {}
    """By id, for the puzzles that can be solved better or worse."""

    def take_in(self, other: "Progress") -> None:
        """Progress only grows, so two windows cannot disagree."""
        for puzzle, how in other.solved.items():
            self.solved[puzzle] = "alone" if self.solved.pop(puzzle, how) == "alone" else how
        for puzzle, best in other.best.items():
            self.best[puzzle] = min(best, self.best.get(puzzle, best))
        known = {(puzzle.options, puzzle.moves) for puzzle in self.own}
        self.own += [puzzle for puzzle in other.own if (puzzle.options, puzzle.moves) not in known]
        self.searched = list(dict.fromkeys(self.searched + other.searched))[-_GAMES_NOTED:]


class PuzzleBook:
    def __init__(self, path: Path, problems: Problems) -> None:
        self._path, self._problems = path, problems
        self._progress: Progress | None = None
        self._unsaved = False

    @property
    def progress(self) -> Progress:
        """The file is first read here."""
        if self._progress is None:
            self._progress = Progress(VERSION)
            try:
                self._progress.take_in(read_versioned(self._path, Progress, VERSION))
            except (OSError, *BAD_DATA):
                self._unsaved = True  # Saving sets the file aside, and tells the player.
        return self._progress

    def own_puzzles(self) -> list[Puzzle]:
        """Those that this version can play, one of each position."""
        return list({puzzle.id: puzzle for puzzle in self.progress.own if puzzle.plays_out()}.values())

    def solve(self, puzzle: Puzzle, how: Solved) -> None:
        self._add(Progress(VERSION, solved={puzzle.id: how}))

    def note_best(self, puzzle_id: str, result: Best) -> None:
        """A result that is no better than the stored one changes nothing."""
        self._add(Progress(VERSION, best={puzzle_id: result}))

    def add_missed(self, puzzles: Sequence[Puzzle], game: str) -> int:
        """`game` names the game that was searched. Returns how many of the puzzles are new."""
        known = {puzzle.id for puzzle in self.own_puzzles()}
        new = [puzzle for puzzle in puzzles if puzzle.id not in known]
        self._add(Progress(VERSION, own=new, searched=[game]))
        return len(new)

    def flush(self) -> None:
        if not self._unsaved:
            return
        try:
            with folder_lock(self._path.parent):
                try:
                    stored = read_versioned(self._path, Progress, VERSION)
                except BAD_DATA:
                    self._problems.add("puzzles_damaged", set_aside(self._path))
                    stored = Progress(VERSION)
                if stored.version > VERSION:
                    self._problems.add("puzzles_newer", self._path)
                else:
                    stored.take_in(self.progress)
                    stored.version = VERSION
                    write_json(self._path, stored)
        except OSError as error:
            self._problems.cannot_save(self._path, cause_of(error))
        else:
            self._unsaved = False
            self._problems.saved(self._path)

    def _add(self, news: Progress) -> None:
        self.progress.take_in(news)
        self._unsaved = True
        self.flush()
