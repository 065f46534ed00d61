"""Each game's own screens, in a folder of its own."""
