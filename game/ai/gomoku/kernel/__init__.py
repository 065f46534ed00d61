"""The compiled part of the engine and of the coach's prover.

Importing its modules compiles them, or loads them from the cache.
Side 0 moves first, and is the one that renju restricts. A point is an index into a padded board.
"""
