"""Puzzles: find the forced win."""
