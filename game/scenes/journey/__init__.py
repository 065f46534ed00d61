"""The Journey: its notebook, and the way there from Home."""
