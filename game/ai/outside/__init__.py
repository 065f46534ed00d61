"""Other people's Gomoku engines, which speak the Gomocup protocol."""
