"""The server: its lobby, rooms, chat and console. It needs no screen."""
