"""The cast as teammates in Lines Together."""
