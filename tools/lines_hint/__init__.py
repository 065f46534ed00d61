"""Fits the weights of the Color Lines hint from its own play."""
