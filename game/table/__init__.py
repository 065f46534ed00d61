"""Games in progress: who sits where, what they may do, and what they are shown."""
