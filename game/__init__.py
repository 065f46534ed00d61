"""Quadrille: a desktop arcade of squared-paper classics."""

__version__ = "1.0.0"
