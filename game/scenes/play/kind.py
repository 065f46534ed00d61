"""Where release 1 had these names."""

from game.scenes.shell.kind import GameKind, Lesson

__all__ = ["GameKind", "Lesson"]
