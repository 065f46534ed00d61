"""What is on every screen: the scene stack, the menu bar and notices."""
