"""The pure rules of each game."""
