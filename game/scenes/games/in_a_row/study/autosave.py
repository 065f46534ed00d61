"""Saving a study as it changes."""

from game.scenes.games.in_a_row.study.editor import Editor
from game.storage.formats import kept_study
from game.storage.studies import Studies

_SMALL = 2_000
"""A study of up to this many moves takes less than a frame to save."""
_PAUSE_SECONDS = 1.0
_LONGEST_UNSAVED = 15.0


class Autosave:
    """A study is stored from its first change. A large one is saved in a pause, so that no click waits."""

    def __init__(self, studies: Studies, editor: Editor, study_id: str | None) -> None:
        self._studies, self._editor, self.id = studies, editor, study_id
        self._saved = editor.revision
        self._is_small = next((False for n, _ in enumerate(editor.study.root.walk()) if n > _SMALL), True)
        self._unsaved_for = 0.0

    def update(self, dt: float, idle_for: float) -> None:
        if self._saved != self._editor.revision:
            self._unsaved_for += dt
            if self._is_small or idle_for > _PAUSE_SECONDS or self._unsaved_for > _LONGEST_UNSAVED:
                self.save()

    def save(self) -> None:
        entry = kept_study.save(self._studies, self.id, self._editor.study, self._editor.node)
        self.id, self._is_small = entry.id, entry.moves <= _SMALL
        self._saved, self._unsaved_for = self._editor.revision, 0

    def close(self) -> None:
        if self._saved != self._editor.revision:
            self.save()
        elif self.id:
            self._studies.bookmark(self.id, kept_study.bookmark(self._editor.study, self._editor.node))
