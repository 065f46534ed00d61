"""What builds the bundle, what runs in it, and its smoke test."""
