"""Cards that open over a screen."""
