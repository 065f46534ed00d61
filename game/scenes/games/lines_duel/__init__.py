"""The screens of Lines Duel."""
