"""The menu bar, its commands, and the dialogs that they open."""
