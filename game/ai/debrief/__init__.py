"""Judges the shots of a Sea Battle. Light to import: the odds themselves come from the worker."""
