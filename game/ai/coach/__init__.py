"""The coach: proofs of forced wins, reviews of games, and puzzles."""
