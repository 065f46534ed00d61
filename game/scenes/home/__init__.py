"""The first screen."""

from game.scenes.home.scene import Home

__all__ = ["Home"]
