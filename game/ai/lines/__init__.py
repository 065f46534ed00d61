"""The hint and the puzzles of Color Lines. `player` brings in numpy and the compiled part only when asked."""
