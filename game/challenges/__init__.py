"""Games with a goal and stars: what they are, how a try is judged and kept, and the Journey."""
