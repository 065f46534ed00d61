"""Quadrille: a desktop arcade of squared-paper classics."""

__version__ = "2.0.0"
