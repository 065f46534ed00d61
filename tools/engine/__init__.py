"""What makes the Gomoku engine's weights and openings."""
