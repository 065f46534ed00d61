"""The three challenges of each day, and their calendar."""
