"""The sea in each medium."""
