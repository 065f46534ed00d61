"""Makes the Gomoku puzzles, and checks them."""
