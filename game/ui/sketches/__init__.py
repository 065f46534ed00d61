"""Sprites in pen and pencil. Each takes the values of the SVG file that it stands in for."""
