"""What the screens of every game share: setting up, playing and the result."""
