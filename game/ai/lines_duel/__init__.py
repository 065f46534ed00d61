"""The computer player of Lines Duel."""
