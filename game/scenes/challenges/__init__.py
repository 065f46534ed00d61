"""Playing a challenge, and the screens that offer challenges."""
