"""Checks, benchmarks, and what makes the art and the music."""
