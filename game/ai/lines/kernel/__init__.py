"""The compiled part of the hint. Importing its modules compiles them, or loads them from the cache.

A point is an index into a board with a wall around it. A move is `start * POINTS + goal`.
"""
