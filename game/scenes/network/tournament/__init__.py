"""A tournament on the server: its card in the lobby, its standings, its live boards and its podium."""
