"""Lines Together: the team game of Color Lines, alone or in a room."""
