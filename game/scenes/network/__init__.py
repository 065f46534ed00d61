"""Playing with friends: finding a server, its lobby and rooms, and chat."""
