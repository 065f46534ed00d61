"""The screens of Color Lines."""
