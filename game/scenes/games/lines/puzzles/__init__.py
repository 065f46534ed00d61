"""The puzzles of Color Lines: picking one, and solving it."""
