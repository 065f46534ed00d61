"""Leading a player through an opening rule."""
