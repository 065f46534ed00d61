"""The coach's review of a game of Gomoku or tic-tac-toe."""
