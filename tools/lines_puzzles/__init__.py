"""Makes and verifies the puzzles of Color Lines."""
