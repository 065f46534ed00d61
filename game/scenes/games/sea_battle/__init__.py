"""The screens of Sea Battle."""
