"""Your games: the list, the results, and the replay of any game."""
