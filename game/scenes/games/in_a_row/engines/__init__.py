"""Outside engines: the player's list of them, and setting up a game with one."""
