"""Games into and out of the window: files, drops and the clipboard."""
