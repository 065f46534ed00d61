"""Benchmarks, run as `python -m tools.bench NAME`."""
