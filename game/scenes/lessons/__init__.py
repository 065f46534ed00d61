"""Gomoku's lessons: the list, and playing one."""
