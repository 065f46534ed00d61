"""Fleet puzzles: their board, their screen and their records."""
