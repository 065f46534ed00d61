"""What every screen stands on: the stack, dialogs, notices and the player's data."""
