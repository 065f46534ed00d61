"""Proving the Journey's stages, and measuring how hard they are."""
