"""What the study board asks of a worker: the best moves, and proofs."""
