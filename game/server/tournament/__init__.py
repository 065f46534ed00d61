"""Tournaments: the results, the pairing of a round, and the director who seats it."""
