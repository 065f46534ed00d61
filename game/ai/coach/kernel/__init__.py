"""The compiled proof search. It plays on the Gomoku engine's board, and keeps its own memory."""
