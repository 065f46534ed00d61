"""The computer opponents of tic-tac-toe."""
