"""Playing through a server: the messages, the client, the remote table and discovery."""
