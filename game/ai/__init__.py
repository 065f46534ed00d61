"""Computer players, and the worker process that runs them."""
