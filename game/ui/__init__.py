"""The drawing, input, sound and language kit that every screen is made from."""
