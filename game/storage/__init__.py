"""What is kept on disk: settings, the library of games, and record files."""
