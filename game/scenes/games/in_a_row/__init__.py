"""The screens of Gomoku and tic-tac-toe."""
